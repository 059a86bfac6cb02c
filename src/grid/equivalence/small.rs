//! The minlex form of a 4×4 or a 6×6, which has few enough rearrangements to try them all.
//! The tests try all those of a 9×9 in the same way.

use crate::grid::{Puzzle, Shape, Symbols, Value};

/// Every order of the lines that keeps each band of this thickness together.
fn line_orders(side: usize, thickness: usize) -> Vec<Vec<usize>> {
    let mut orders: Vec<Vec<usize>> = vec![Vec::new()];
    for place in 0..side {
        for order in std::mem::take(&mut orders) {
            for line in (0..side).filter(|line| !order.contains(line)) {
                if place % thickness == 0 || line / thickness == order[place - 1] / thickness {
                    orders.push([&order[..], &[line]].concat());
                }
            }
        }
    }
    orders
}

/// The rearrangements of one size.
pub(super) struct Small {
    rows: Vec<Vec<usize>>,
    columns: Vec<Vec<usize>>,
}

impl Small {
    /// The boxes must be no taller than wide, and have at most nine cells.
    pub fn new(box_height: usize, box_width: usize) -> Self {
        Self {
            rows: line_orders(box_height * box_width, box_height),
            columns: line_orders(box_height * box_width, box_width),
        }
    }

    /// The form has the usual boxes and digits, so upright boxes are laid flat.
    pub fn minlex(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        let (side, own) = (puzzle.side(), puzzle.shape);
        let upright = (own.box_height() <= own.box_width()).then_some((side, 1));
        let transposed = (own.box_height() >= own.box_width()).then_some((1, side));
        let mut least = vec![Value::MAX; side * side];
        for (down, across) in upright.into_iter().chain(transposed) {
            for rows in &self.rows {
                'order: for columns in &self.columns {
                    let (mut labels, mut count, mut is_less) = ([0; 10], 0, false);
                    for (row, least) in rows.iter().zip(least.chunks_mut(side)) {
                        for (column, least) in columns.iter().zip(least) {
                            let given = usize::from(puzzle.givens()[down * row + across * column]);
                            if given > 0 && labels[given] == 0 {
                                count += 1;
                                labels[given] = count;
                            }
                            if !is_less && labels[given] > *least {
                                continue 'order;
                            }
                            is_less |= labels[given] < *least;
                            *least = labels[given];
                        }
                    }
                }
            }
        }
        let shape = Shape::of_side(side)?;
        Some(Puzzle::of_givens(shape, Symbols::numbers(side), least))
    }
}
