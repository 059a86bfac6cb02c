//! Candidates as variables, and the order in which they were found true or false.

use std::ops::Not;

/// A value that a cell may hold.
pub(super) type Candidate = u32;
/// How many guesses were in force.
pub(super) type Level = u32;
/// A clause's offset in the store of clauses.
pub(super) type ClauseId = u32;

/// A claim that a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(pub u32);

impl Literal {
    pub fn holds(candidate: Candidate) -> Self {
        Self(2 * candidate)
    }

    pub fn candidate(self) -> usize {
        self.index() / 2
    }

    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// A guess, or a fact at level 0.
    None,
    /// A rival candidate is true. The literal held here is its negation, and so is false.
    Rival(Literal),
    /// The clause's other literals are false.
    Clause(ClauseId),
}

pub(super) struct Trail {
    /// By literal. A candidate is open if neither of its two is true.
    truths: Vec<bool>,
    /// By candidate, while it is not open.
    pub origins: Vec<(Level, Reason)>,
    /// The true literals, in the order that they were asserted.
    pub literals: Vec<Literal>,
    /// The index of each guess in `literals`.
    guesses: Vec<usize>,
    /// How many of `literals` have been propagated.
    pub followed: usize,
}

impl Trail {
    pub fn new(candidates: usize) -> Self {
        Self {
            truths: vec![false; 2 * candidates],
            origins: vec![(0, Reason::None); candidates],
            literals: Vec::with_capacity(candidates),
            guesses: Vec::new(),
            followed: 0,
        }
    }

    pub fn is_true(&self, literal: Literal) -> bool {
        self.truths[literal.index()]
    }

    pub fn is_open(&self, literal: Literal) -> bool {
        !self.is_true(literal) && !self.is_true(!literal)
    }

    pub fn level(&self) -> Level {
        self.guesses.len() as Level
    }

    pub fn origin(&self, literal: Literal) -> (Level, Reason) {
        self.origins[literal.candidate()]
    }

    pub fn assert(&mut self, literal: Literal, reason: Reason) {
        self.truths[literal.index()] = true;
        self.origins[literal.candidate()] = (self.level(), reason);
        self.literals.push(literal);
    }

    pub fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len());
        self.assert(literal, Reason::None);
    }

    pub fn guesses(&self) -> impl Iterator<Item = Literal> {
        self.guesses.iter().map(|&at| self.literals[at])
    }

    /// Takes back all that came after `level`, and shows each literal to `undone`.
    pub fn back_to(&mut self, level: Level, mut undone: impl FnMut(Literal)) {
        let Some(&start) = self.guesses.get(level as usize) else {
            return;
        };
        for literal in self.literals.drain(start..) {
            self.truths[literal.index()] = false;
            undone(literal);
        }
        self.guesses.truncate(level as usize);
        self.followed = start;
    }
}
