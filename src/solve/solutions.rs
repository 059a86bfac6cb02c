//! Solutions, listed lazily.

use std::iter::FusedIterator;

use super::search::{Node, Search, Stats};
use super::strategy::{Selection, Strategy};
use super::{Deadline, Propagation, general};
use crate::grid::{Board, Candidates};

/// Dead ends without a solution after which a guarded search prunes the subtrees that hold none.
const PATIENCE: u64 = 32;

/// An iterator over a puzzle's solutions, in constant memory.
///
/// It comes from [`solutions`] or [`Strategy::solutions`].
#[derive(Clone, Debug)]
pub struct Solutions {
    search: Search,
    /// Whether the general solver may cut off subtrees that hold no solution.
    guarded: bool,
}

/// Every solution of `puzzle`, smallest in reading order first. No grid hangs it.
///
/// ```
/// let first: Vec<_> = ninefold::solutions(&ninefold::Board::EMPTY).take(2).collect();
/// assert!(first[0].to_string().starts_with("123456789456"));
/// assert!(first[0] < first[1]);
/// ```
pub fn solutions(puzzle: &Board) -> Solutions {
    let strategy = Strategy {
        propagation: Propagation::Hidden,
        selection: Selection::Leftmost,
        ..Strategy::default()
    };
    Solutions {
        search: Search::new(Candidates::of(puzzle), strategy),
        guarded: true,
    }
}

impl Strategy {
    /// Every solution of `puzzle`, in the order that this strategy meets them, however long it takes.
    pub fn solutions(self, puzzle: &Board) -> Solutions {
        self.solutions_within(Candidates::of(puzzle))
    }

    pub(crate) fn solutions_within(self, marks: Candidates) -> Solutions {
        Solutions {
            search: Search::new(marks, self),
            guarded: false,
        }
    }
}

impl Solutions {
    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.search.stats
    }

    /// The next solution. `watch` sees every node on the way, and may end the search with an error.
    pub(crate) fn next_watched<E>(
        &mut self,
        mut watch: impl FnMut(&Search, &Node) -> Result<(), E>,
    ) -> Result<Option<Board>, E> {
        let mut dead_ends = 0;
        while let Some(node) = self.search.visit() {
            watch(&self.search, &node)?;
            match node {
                Node::Solved(end) => return Ok(Some(end.settled())),
                Node::Dead(_) => dead_ends += 1,
                Node::Open(_) => {}
            }
            if self.guarded && dead_ends == PATIENCE {
                self.search.prune(is_hopeless);
                dead_ends = 0;
            }
        }
        Ok(None)
    }
}

fn is_hopeless(marks: &Candidates) -> bool {
    general::Solutions::new(&(*marks).into(), Deadline::NEVER).count_to(1) == Ok(0)
}

impl Iterator for Solutions {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let Ok(solution) = self.next_watched(|_, _| Ok::<_, std::convert::Infallible>(()));
        solution
    }
}

impl FusedIterator for Solutions {}
