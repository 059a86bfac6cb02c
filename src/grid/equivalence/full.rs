//! The first two rows of a solved grid.
//!
//! Any row in any order of the columns gives `123456789`, so the first row decides nothing. But the
//! second can always start `45`, and then 6 or 7, which leaves a dozen orders for most pairs of rows.
//! Its fourth digit then rules out most of those.

use super::arrangement::{Arrangement, Labels, Leaders, RowText, Stack};
use super::orders::ORDERS;
use super::view::{ByColumn, View};

pub(super) const FIRST_ROW: RowText = 0x1_2345_6789;

/// Offers every arrangement of two rows that may have the least second row.
pub(super) fn begin(views: &[View; 2], leaders: &mut Leaders) {
    for (view, is_transposed) in views.iter().zip([false, true]) {
        for first in 0..9 {
            let (top, mut column_of) = (&view.rows[first], [0; 16]);
            for column in 0..9 {
                column_of[usize::from(top[column] & 0xf)] = column as u8;
            }
            for second in [1, 2].map(|step| first / 3 * 3 + (first + step) % 3) {
                let (below, mut above) = (&view.rows[second], [0; 16]);
                for column in 0..9 {
                    above[column] = column_of[usize::from(below[column] & 0xf)];
                }
                each_order(&above, leaders.row, |stacks| {
                    let mut labels = Labels::default();
                    labels.text(&stacks, top);
                    let text = labels.text(&stacks, below);
                    let arrangement = Arrangement {
                        stacks,
                        labels,
                        is_transposed,
                        used_rows: 1 << first | 1 << second,
                        ties: 0,
                        stack_ties: 0,
                    };
                    leaders.offer(text, arrangement);
                });
            }
        }
    }
}

/// Offers the column orders that may give a second row no greater than `least`. For each column, `above` is the column in
/// which the top row has the second row's digit.
#[inline(always)]
fn each_order(above: &ByColumn<u8>, least: RowText, mut offer: impl FnMut([Stack; 3])) {
    let within = |stack: u8, order: [u8; 3]| Stack::of(order.map(|place| 3 * stack + place));
    for stack in 0..3 {
        // A row's three digits in a stack stand above in one other stack, or else two of them do.
        let columns = within(stack, ORDERS[0]).pick(above);
        let [a, b, c] = columns.map(|column| column / 3);
        let is_pure = a == b && b == c;
        let odd_one = usize::from(a == c) + 2 * usize::from(a == b);
        let lefts: &[_] = if is_pure { &ORDERS } else { &LAST_IS[odd_one] };
        for &order in lefts {
            let left = within(stack, order);
            let [four, five, next] = left.pick(above);
            // The columns of a stack add up to three times the middle one.
            let middle = Stack::of([four, five, 9 * (four / 3) + 3 - four - five]);
            let last = 3 - stack - four / 3;
            let under = middle.pick(above);
            if is_pure {
                offer([left, middle, Stack::of(under)]);
            } else if 0x4571 <= least >> 20
                && (under[0] == 3 * stack + order[0] || 0x4571 < least >> 20)
            {
                for &order in &ORDERS[2 * usize::from(next % 3)..][..2] {
                    offer([left, middle, within(last, order)]);
                }
            }
        }
    }
}

/// The orders that end with each of three things.
const LAST_IS: [[[u8; 3]; 2]; 3] = [
    [[1, 2, 0], [2, 1, 0]],
    [[0, 2, 1], [2, 0, 1]],
    [[0, 1, 2], [1, 0, 2]],
];
