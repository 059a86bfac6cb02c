//! Why an answer is wrong, in words.

use crate::grid::check::{Clash, Violation};
use crate::grid::english::{counted, list};
use crate::grid::{Board, Place, Puzzle, Symbols};

/// Why an answer does not solve its puzzle. It displays as the first fault that was found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct WrongAnswer {
    pub(crate) reason: String,
    pub(crate) places: Vec<Place>,
}

/// Confirms that `answer` keeps the clues of `puzzle` and the rules. Any valid solution does.
///
/// ```
/// use ninefold::Board;
///
/// let full = ninefold::solve(&Board::EMPTY).unwrap();
/// assert!(ninefold::verify(&Board::EMPTY, &full).is_ok());
///
/// let wrong = ninefold::verify(&format!("{:.<81}", "9").parse()?, &full).unwrap_err();
/// assert_eq!(wrong.to_string(), "the clue 9 at r1c1 is changed to 1");
/// assert!(wrong.cells().eq([(1, 1)]));
/// # Ok::<(), ninefold::ParseBoardError>(())
/// ```
pub fn verify(puzzle: &Board, answer: &Board) -> Result<(), WrongAnswer> {
    Puzzle::from(*puzzle).verify(&(*answer).into())
}

impl Puzzle {
    /// [`verify`](crate::verify()), for any size and rules.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "@size 4 @thermo r1c1-r1c4".parse()?;
    /// assert!(puzzle.verify(&puzzle.solve().unwrap()).is_ok());
    /// assert!(puzzle.verify(&"3421213412434312".parse()?).is_err());
    /// # Ok::<(), ninefold::PuzzleError>(())
    /// ```
    pub fn verify(&self, answer: &Self) -> Result<(), WrongAnswer> {
        self.judge(answer)
            .map_err(|violation| WrongAnswer::new(&violation, self))
    }
}

impl WrongAnswer {
    /// The row and the column, counted from 1, of each cell that shows the fault.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.places.iter().copied().map(Place::row_and_column)
    }

    pub(crate) fn new(violation: &Violation, puzzle: &Puzzle) -> Self {
        let symbols = puzzle.symbols;
        let (reason, places) = match *violation {
            Violation::OtherSize(shape) => {
                let own = puzzle.shape.size_in_words().replace("board", "a board");
                let (found, own) = (shape.size_in_words(), own.trim_end_matches(" grid"));
                let text = format!("malformed answer: found a {found}, expected {own}");
                (text, Vec::new())
            }
            Violation::NotAllowed(place, allowed, found) => {
                let (found, marks) = (symbols.of(found), symbols.group(allowed));
                let text = match allowed.single() {
                    Some(_) => format!("the clue {marks} at {place} is changed to {found}"),
                    None => {
                        format!("the {found} at {place} is not among its pencil marks ({marks})")
                    }
                };
                (text, vec![place])
            }
            Violation::Repeated(clash) => (clash_text(&clash, symbols), clash.places.into()),
            Violation::Broken(ref rule) => (
                format!("it breaks the rule {rule} ({})", rule.words(puzzle.side())),
                rule.groups.concat(),
            ),
            Violation::Empty(ref places) => {
                let (count, cells) = (counted(places.len() as u64, "cell"), list(places));
                (format!("{count} left empty: {cells}"), places.clone())
            }
        };
        Self { reason, places }
    }
}

pub(crate) fn clash_text(clash: &Clash, symbols: Symbols) -> String {
    let (value, places) = (symbols.of(clash.value), list(clash.places));
    format!("{value} appears twice in {} ({places})", clash.house)
}
