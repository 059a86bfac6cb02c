//! The least of all equivalent grids, found row by row, keeping only the arrangements that tie.

use std::sync::LazyLock;

use super::arrangement::{Arrangement, Leaders, RowText};
use super::full;
use super::small::Small;
use super::view::{Rows, View};
use crate::grid::board::{ones, rules};
use crate::grid::{Board, Grid};

/// The minlex form of any grid: the least, in reading order and with blanks first, of all that it
/// can be rearranged and relabelled into. Two grids are equivalent just if their forms are equal.
///
/// ```
/// let grid: ninefold::Board = format!("{:.<81}", "7.5").parse()?;
/// assert_eq!(ninefold::canonical(&grid).to_string(), format!("{:.>81}", "12"));
/// # Ok::<(), ninefold::ParseBoardError>(())
/// ```
pub fn canonical(board: &Board) -> Board {
    Minlex::default().of(board)
}

/// Buffers for finding minlex forms, reusable from grid to grid.
#[derive(Default)]
pub(crate) struct Minlex {
    views: [View; 2],
    leaders: Leaders,
    /// The arrangements that tied for the least previous row.
    contenders: Vec<Arrangement>,
    /// For each contender: the most blanks that its next row can start with, and the rows that do.
    emptiest: Vec<(u32, Rows)>,
}

impl Minlex {
    /// The form of a grid's givens, if there is one for its size.
    pub fn of_grid(&mut self, grid: &Grid) -> Option<Grid> {
        static SMALL: LazyLock<[Small; 2]> = LazyLock::new(|| [Small::new(2, 2), Small::new(2, 3)]);
        if let Ok(numbers) = grid.numbers().try_into() {
            return Some(self.of(&Board::from_numbers(numbers)).into());
        }
        let small = match grid.shape().side() {
            4 => &SMALL[0],
            6 => &SMALL[1],
            _ => return None,
        };
        Some(small.minlex(grid.general()?)?.into())
    }

    pub fn of(&mut self, board: &Board) -> Board {
        View::load_both(&mut self.views, board);
        self.leaders.reset();
        let mut rows = [[0; 9]; 9];
        let known = if board.is_full() && rules::solves(board, board) {
            full::begin(&self.views, &mut self.leaders);
            [rows[0], rows[1]] = [cells(full::FIRST_ROW), cells(self.leaders.row)];
            2
        } else {
            let open = [Arrangement::open(false), Arrangement::open(true)];
            self.leaders.arrangements.extend(open);
            0
        };
        for (index, row) in rows.iter_mut().enumerate().skip(known) {
            *row = cells(self.add_row(index % 3 < 2 && known == 0));
        }
        Board::from_numbers(std::array::from_fn(|cell| rows.as_flattened()[cell]))
    }

    /// Finds the least next row. `counts_blanks` pays only if the grid has blanks and there is a choice of rows.
    #[inline(always)]
    fn add_row(&mut self, counts_blanks: bool) -> RowText {
        std::mem::swap(&mut self.contenders, &mut self.leaders.arrangements);
        self.leaders.reset();
        let mut most = 0;
        self.emptiest.clear();
        for contender in &self.contenders {
            let view = contender.view(&self.views);
            let (blanks, rows) = match counts_blanks {
                true => contender.emptiest_rows(view),
                false => (0, view.rows_after(contender.used_rows)),
            };
            most = most.max(blanks);
            self.emptiest.push((blanks, rows));
        }
        for (contender, &(blanks, rows)) in self.contenders.iter().zip(&self.emptiest) {
            for row in ones([if blanks == most { rows.into() } else { 0 }]) {
                contender.extend(contender.view(&self.views), row, &mut self.leaders);
            }
        }
        self.leaders.row
    }
}

#[inline(always)]
fn cells(text: RowText) -> [u8; 9] {
    std::array::from_fn(|column| (text >> (32 - 4 * column)) as u8 & 0xf)
}
