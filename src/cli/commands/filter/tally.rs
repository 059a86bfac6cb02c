//! How many puzzles failed each test.

/// The filter's tests, in the order in which they are tried: the cheapest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Test {
    Clues,
    Verdict,
    NotIn,
    Distinct,
    Unrated,
    Rating,
}

const FAILURES: [&str; 6] = [
    "with too few or too many clues",
    "with another verdict",
    "in --not-in",
    "equivalent to an earlier one",
    "with no rating, since not unique",
    "too easy or too hard",
];

#[derive(Default)]
pub(super) struct Tally {
    passed: u64,
    failed: [u64; FAILURES.len()],
}

impl Tally {
    pub fn count(&mut self, failed: Option<Test>) {
        *failed.map_or(&mut self.passed, |test| &mut self.failed[test as usize]) += 1;
    }

    pub fn absorb(&mut self, other: &Self) {
        self.passed += other.passed;
        self.failed
            .iter_mut()
            .zip(other.failed)
            .for_each(|(total, more)| *total += more);
    }

    pub fn kept(&self, is_inverted: bool) -> u64 {
        if is_inverted {
            self.failed.iter().sum()
        } else {
            self.passed
        }
    }

    /// How many puzzles were dropped for each reason.
    pub fn dropped(&self, is_inverted: bool) -> Vec<(u64, &'static str)> {
        match is_inverted {
            true => vec![(self.passed, "that passed the tests")],
            false => self.failed.into_iter().zip(FAILURES).collect(),
        }
    }
}
