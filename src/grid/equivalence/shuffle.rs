//! Random equivalents.

use crate::grid::{Board, Grid, Puzzle, Random, Shape, Value};

const LONGEST: usize = *Shape::SIDES.end();

/// One way to rearrange a grid and relabel its digits, which keeps the rules of standard Sudoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shuffle {
    side: usize,
    /// Cell (r, c) is copied from the cell with index `rows[r] + columns[c]`.
    rows: [u16; LONGEST],
    columns: [u16; LONGEST],
    /// The new label of each digit. A blank (0) stays a blank.
    labels: [Value; LONGEST + 1],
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
    Shuffle::for_record(Shape::STANDARD, seed, 0)
}

impl Shuffle {
    /// Each record of a run has shuffles of its own, so that threads need not take turns.
    pub(crate) fn for_record(shape: Shape, seed: u64, index: u64) -> impl Iterator<Item = Self> {
        let mut random = Random::new(seed, index);
        std::iter::repeat_with(move || Self::random(shape, &mut random))
    }

    fn random(shape: Shape, random: &mut Random) -> Self {
        let side = shape.side();
        let mut directions = [(side, shape.box_height()), (1, shape.box_width())];
        // Transposing would turn oblong boxes on end.
        if shape.box_height() == shape.box_width() {
            random.shuffled(&mut directions);
        }
        let [rows, columns] = directions.map(|(stride, thickness)| {
            let mut bands: [usize; LONGEST] = std::array::from_fn(|band| band);
            let mut lines = [0; LONGEST];
            let bands = random.shuffled(&mut bands[..side / thickness]);
            for (lines, band) in lines.chunks_mut(thickness).zip(bands) {
                for (start, line) in lines.iter_mut().zip(*band * thickness..) {
                    *start = (stride * line) as u16;
                }
                random.shuffled(lines);
            }
            lines
        });
        let mut labels = std::array::from_fn(|number| number as Value);
        random.shuffled(&mut labels[1..=side]);
        Self {
            side,
            rows,
            columns,
            labels,
        }
    }

    fn cell(&self, numbers: &[Value], side: usize, cell: usize) -> Value {
        let source = self.rows[cell / side] + self.columns[cell % side];
        self.labels[usize::from(numbers[usize::from(source)])]
    }

    /// `board`, rearranged and relabelled.
    pub fn apply(&self, board: &Board) -> Board {
        let numbers = std::array::from_fn(|cell| self.cell(board.numbers(), 9, cell));
        Board::from_numbers(numbers)
    }

    /// The givens of a grid, rearranged and relabelled, if it has the size that this is for.
    pub(crate) fn of(&self, grid: &Grid) -> Option<Grid> {
        let (numbers, side) = (grid.numbers(), self.side);
        (grid.shape().side() == side).then(|| match grid {
            Grid::Standard(board) => self.apply(board).into(),
            _ => {
                let givens = (0..numbers.len()).map(|cell| self.cell(numbers, side, cell));
                Puzzle::of_givens(grid.shape(), grid.symbols(), givens.collect()).into()
            }
        })
    }
}
