//! A grid as it stands or transposed, in the forms that the search for its minlex form asks for.

use crate::grid::Board;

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
            for (column, &number) in turned.rows.iter_mut().zip(cells) {
                column[row] = number;
            }
        }
        upright.index_rows();
        turned.index_rows();
    }

    #[inline(always)]
    fn index_rows(&mut self) {
        let mut clued_rows = [0; 16];
        for row in self.rows.iter().rev() {
            for (rows, &number) in clued_rows.iter_mut().zip(row) {
                *rows = 2 * *rows + Rows::from(number != 0);
            }
        }
        self.clued_rows = clued_rows;
        let repeat = |a: usize, b: usize| Rows::from(self.rows[a] == self.rows[b]) << b;
        let (mut near, mut far) = (0, 0);
        for top in [0, 3, 6] {
            near |= repeat(top, top + 1) | repeat(top + 1, top + 2);
            far |= repeat(top, top + 2);
        }
        self.repeats = [near, far];
    }

    /// The rows that may follow those in `used`. Of equal rows in a band, one stands for all.
    #[inline(always)]
    pub fn rows_after(&self, used: Rows) -> Rows {
        let bands_of = |rows: Rows| ((rows | rows >> 1 | rows >> 2) & 0o111) * 7;
        let rows = match bands_of(used) & !used {
            0 => ALL_ROWS & !used,
            rest_of_band => rest_of_band,
        };
        rows & !(rows << 1 & self.repeats[0] | rows << 2 & self.repeats[1])
    }
}
