//! Propagation: removing candidates that no solution can use.

use crate::grid::board::{Board, Candidates, Cell, DigitSet, Unit, matching};

/// The candidates of a unit's nine cells.
type Domains = [DigitSet; 9];

/// Where propagation found that there is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeadEnd {
    /// The cell has no candidate left.
    Cell(Cell),
    /// The unit cannot hold all nine digits.
    Unit(Unit),
}

pub(super) type Propagated<T = Candidates> = Result<T, DeadEnd>;

/// The candidates that the clues leave, after naked singles.
pub(super) fn place_clues(puzzle: &Board) -> Propagated {
    let mut candidates = Candidates::ALL;
    for (cell, digit) in puzzle.clues() {
        narrow(&mut candidates, cell, digit.into())?;
    }
    Ok(candidates)
}

/// Keeps only the digits `allowed` in `cell`, and follows naked singles to a fixed point: a cell
/// left with one candidate takes that digit from its 20 peers.
pub(super) fn narrow(candidates: &mut Candidates, cell: Cell, allowed: DigitSet) -> Propagated<()> {
    let left = candidates[cell] & allowed;
    if left.is_empty() {
        return Err(DeadEnd::Cell(cell));
    }
    if left != candidates[cell] {
        candidates.set(cell, left);
        if !left.has_several() {
            for &peer in cell.peers() {
                if candidates[peer].intersects(left) {
                    narrow(candidates, peer, DigitSet::ALL - left)?;
                }
            }
        }
    }
    Ok(())
}

/// How much is deduced before each guess. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Propagation {
    /// Naked singles, like CLP(FD)'s `all_different`.
    #[default]
    Naked,
    /// Naked and hidden singles.
    Hidden,
    /// All that follows within any one unit, like CLP(FD)'s `all_distinct`.
    AllDistinct,
}

impl Propagation {
    /// What this level alone leaves of `puzzle`, or `None` if it shows that there is no solution.
    ///
    /// ```
    /// use ninefold::{Board, Cell, Propagation};
    ///
    /// let puzzle: Board = format!("{:.<81}", "1234567").parse()?;
    /// let left = Propagation::Naked.candidates(&puzzle).unwrap();
    /// assert_eq!(left[Cell::new(1, 9).unwrap()].to_string(), "89");
    /// # Ok::<(), ninefold::ParseBoardError>(())
    /// ```
    pub fn candidates(self, puzzle: &Board) -> Option<Candidates> {
        self.start(&Candidates::of(puzzle)).ok()
    }

    pub(super) fn start(self, marks: &Candidates) -> Propagated {
        let mut candidates = Candidates::ALL;
        Cell::all().try_for_each(|cell| narrow(&mut candidates, cell, marks[cell]))?;
        self.settle(candidates, Candidates::ALL)
    }

    /// Applies this level's rule to each unit that differs from `seen`, until none does.
    pub(super) fn settle(self, mut now: Candidates, mut seen: Candidates) -> Propagated {
        let rule = match self {
            Self::Naked => return Ok(now),
            Self::Hidden => hidden_singles,
            Self::AllDistinct => all_distinct,
        };
        while now != seen {
            let before = std::mem::replace(&mut seen, now);
            for unit in Unit::all() {
                let domains = unit.cells().map(|cell| now[cell]);
                if domains != unit.cells().map(|cell| before[cell]) {
                    let allowed = rule(domains).ok_or(DeadEnd::Unit(unit))?;
                    for (&cell, allowed) in unit.cells().iter().zip(allowed) {
                        narrow(&mut now, cell, allowed)?;
                    }
                }
            }
        }
        Ok(now)
    }
}

/// A digit with one place in a unit goes there. `None` if the unit cannot hold every digit.
fn hidden_singles(mut domains: Domains) -> Option<Domains> {
    let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
    for domain in domains {
        twice = twice | once & domain;
        once = once | domain;
    }
    for domain in &mut domains {
        let only_here = *domain - twice;
        if !only_here.is_empty() {
            *domain = only_here.single()?.into();
        }
    }
    (once == DigitSet::ALL).then_some(domains)
}

/// Keeps the candidates that are part of some way to fill the unit; `None` if there is no way.
fn all_distinct(domains: Domains) -> Option<Domains> {
    let mut bits = domains.map(|digits| digits.bits().into());
    matching::keep_supported(&mut bits)?;
    Some(bits.map(|bits| DigitSet::from_bits(bits as u16)))
}
