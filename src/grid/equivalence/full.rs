//! The first two rows of a solved grid.
//!
//! Any row in any order of the columns gives `123456789`, so the first row decides nothing. But the
//! second can always start `45`, and then 6 or 7, which leaves a dozen orders for most pairs of rows.

use super::arrangement::{Arrangement, Labels, Leaders, RowText, Stack};
use super::orders::ORDERS;
use super::view::{ByColumn, View};

pub(super) const FIRST_ROW: RowText = 0x1_2345_6789;

/// Offers every arrangement of two rows that may have the least second row.
pub(super) fn begin(views: &[View; 2], leaders: &mut Leaders) {
    for (view, is_transposed) in views.iter().zip([false, true]) {
        for (first, second) in [0, 3, 6]
            .into_iter()
            .flat_map(|band| ORDERS.map(|[a, b, _]| (band + a, band + b)))
        {
            let [top, below] = [first, second].map(|row| &view.rows[usize::from(row)]);
            let mut column_of = [0; 16];
            (0..9)
                .for_each(|column| column_of[usize::from(top[usize::from(column)] & 0xf)] = column);
            let above = std::array::from_fn(|column| column_of[usize::from(below[column] & 0xf)]);
            each_order(&above, |columns| {
                let mut labels_by_column = [0; 16];
                columns
                    .as_flattened()
                    .iter()
                    .zip(1..)
                    .for_each(|(&column, label)| {
                        labels_by_column[usize::from(column & 0xf)] = label
                    });
                let label = |column: &u8| {
                    labels_by_column[usize::from(above[usize::from(column & 0xf)] & 0xf)]
                };
                let text = columns
                    .as_flattened()
                    .iter()
                    .fold(0, |text, column| text << 4 | label(column));
                if text <= leaders.row {
                    let (stacks, mut labels) = (columns.map(Stack::of), Labels::default());
                    labels.text(&stacks, top);
                    leaders.offer(
                        text,
                        Arrangement {
                            stacks,
                            labels,
                            is_transposed,
                            used_rows: 1 << first | 1 << second,
                            ties: 0,
                            stack_ties: 0,
                        },
                    );
                }
            });
        }
    }
}

/// Offers the column orders that may give the least second row. For each column, `above` is the column in which
/// the top row has the second row's digit.
#[inline(always)]
fn each_order(above: &ByColumn<u8>, mut offer: impl FnMut([[u8; 3]; 3])) {
    let within = |stack: u8, [a, b, c]: [u8; 3]| [3 * stack + a, 3 * stack + b, 3 * stack + c];
    for stack in 0..3 {
        for order in ORDERS {
            let left = within(stack, order);
            let [four, five, next] = Stack::of(left).pick(above);
            if four / 3 != five / 3 {
                continue;
            }
            // The columns of a stack add up to three times the middle one.
            let (middle, last) = (
                [four, five, 9 * (four / 3) + 3 - four - five],
                3 - stack - four / 3,
            );
            let orders = match next == middle[2] {
                true => &ORDERS[..],
                false => &ORDERS[2 * usize::from(next % 3)..][..2],
            };
            orders
                .iter()
                .for_each(|&order| offer([left, middle, within(last, order)]));
        }
    }
}
