//! A grid as it stands or transposed, in the forms that the search for its minlex form asks for.

use crate::grid::board::Board;

/// Bit *i* stands for row *i*.
pub(super) type Rows = u16;
const ALL_ROWS: Rows = 0x1ff;

/// Something for each of nine columns, padded so that no four-bit index is out of bounds.
pub(super) type ByColumn<T> = [T; 16];

#[derive(Default)]
pub(super) struct View {
    pub rows: [ByColumn<u8>; 9],
    /// The rows in which a column has a clue.
    pub clued_rows: ByColumn<Rows>,
    /// The rows that equal the row one above in their band, and the rows that equal the row two above.
    repeats: [Rows; 2],
}

impl View {
    /// Fills the two views with `board` and its transpose.
    #[inline(always)]
    pub fn load_both([upright, turned]: &mut [Self; 2], board: &Board) {
        for (row, cells) in board.numbers().as_chunks::<9>().0.iter().enumerate() {
            upright.rows[row][..9].copy_from_slice(cells);
            turned
                .rows
                .iter_mut()
                .zip(cells)
                .for_each(|(column, &number)| column[row] = number);
        }
        upright.index_rows();
        turned.index_rows();
    }

    #[inline(always)]
    fn index_rows(&mut self) {
        let mut clued_rows = [0; 16];
        for row in self.rows.iter().rev() {
            clued_rows
                .iter_mut()
                .zip(row)
                .for_each(|(rows, &number)| *rows = 2 * *rows + Rows::from(number != 0));
        }
        self.clued_rows = clued_rows;
        self.repeats = [0, 3, 6].into_iter().fold([0, 0], |[near, far], first| {
            let are_equal = |a: usize, b: usize| {
                Rows::from(self.rows[first + a] == self.rows[first + b]) << (first + b)
            };
            [
                near | are_equal(0, 1) | are_equal(1, 2),
                far | are_equal(0, 2),
            ]
        });
    }

    /// The rows that may follow those in `used`. Of equal rows in a band, one stands for all.
    #[inline(always)]
    pub fn rows_after(&self, used: Rows) -> Rows {
        let bands_of = |rows: Rows| ((rows | rows >> 1 | rows >> 2) & 0o111) * 7;
        let rest_of_band = bands_of(used) & !used;
        let rows = if rest_of_band == 0 {
            ALL_ROWS & !used
        } else {
            rest_of_band
        };
        rows & !(rows << 1 & self.repeats[0] | rows << 2 & self.repeats[1])
    }
}
