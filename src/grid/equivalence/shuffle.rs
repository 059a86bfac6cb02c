//! Random equivalents.

use crate::grid::board::Board;
use crate::grid::random::Random;

/// One way to rearrange a grid and relabel its digits, which keeps the rules of standard Sudoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shuffle {
    /// Cell (r, c) is copied from the cell with index `rows[r] + columns[c]`.
    rows: [usize; 9],
    columns: [usize; 9],
    /// The new label of each digit. A blank (0) stays a blank.
    labels: [u8; 10],
}

/// An endless sequence of uniformly random shuffles. A seed gives the same ones on every machine and in every
/// release.
///
/// ```
/// let puzzle: ninefold::Board =
///     "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let solution = ninefold::solve(&puzzle).unwrap();
/// for shuffle in ninefold::shuffles(7).take(3) {
///     let disguised = shuffle.apply(&puzzle);
///     assert_eq!(ninefold::solve(&disguised), Some(shuffle.apply(&solution)));
///     assert_eq!(ninefold::canonical(&disguised), ninefold::canonical(&puzzle));
/// }
/// # Ok::<(), ninefold::ParseBoardError>(())
/// ```
pub fn shuffles(seed: u64) -> impl Iterator<Item = Shuffle> {
    Shuffle::for_record(seed, 0)
}

impl Shuffle {
    /// Each record of a run has shuffles of its own, so that threads need not take turns.
    pub(crate) fn for_record(seed: u64, index: u64) -> impl Iterator<Item = Self> {
        let mut random = Random::new(seed, index);
        std::iter::repeat_with(move || Self::random(&mut random))
    }

    fn random(random: &mut Random) -> Self {
        let [rows, columns] = random.shuffled([9, 1]).map(|stride| {
            let lines = random
                .shuffled([0, 3, 6])
                .map(|first| random.shuffled([first, first + 1, first + 2]));
            std::array::from_fn(|line| stride * lines[line / 3][line % 3])
        });
        let mut labels = std::array::from_fn(|number| number as u8);
        random.shuffled(&mut labels[1..]);
        Self {
            rows,
            columns,
            labels,
        }
    }

    /// `board`, rearranged and relabelled.
    pub fn apply(&self, board: &Board) -> Board {
        Board::from_numbers(std::array::from_fn(|cell| {
            self.labels[usize::from(board.numbers()[self.rows[cell / 9] + self.columns[cell % 9]])]
        }))
    }
}
