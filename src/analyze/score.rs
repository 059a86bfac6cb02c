//! The figures by which a set of answers is reported.

use std::collections::BTreeMap;
use std::iter::zip;

use crate::grid::{Grid, Value};

/// The counts from which the figures follow.
#[derive(Clone, Default)]
pub(crate) struct Score {
    pub answers: u64,
    pub correct: u64,
    /// The wrong answers that hold no full grid.
    pub malformed: u64,
    blanks: u64,
    filled_rightly: u64,
    /// How many of the puzzles without ids have fared in each way.
    samples: BTreeMap<Samples, u64>,
    /// The puzzles that have ids, and so may get more samples.
    by_id: BTreeMap<String, Samples>,
}

/// How many samples a puzzle has, and how many of them are correct.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, derive_more::AddAssign)]
struct Samples(usize, usize);

fn share(part: f64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part / whole as f64)
}

impl Score {
    /// Counts a puzzle with its samples, each a grid or `None`. With no sample it has one malformed answer.
    /// A wrong grid's cells are compared with the nearest of `solutions`.
    pub fn add(
        &mut self,
        puzzle: &Grid,
        id: Option<String>,
        samples: &[Option<&Grid>],
        solutions: &[Vec<Value>],
    ) {
        let (clues, mut correct) = (puzzle.numbers(), 0);
        let blanks = clues.len() - puzzle.clues();
        for answer in if samples.is_empty() { &[None] } else { samples } {
            let answer = answer.filter(|answer| answer.numbers().len() == clues.len());
            let is_correct = answer.is_some_and(|answer| puzzle.judge(answer).is_ok());
            let agreeing = |solution: &Vec<Value>| {
                let cells = zip(answer.map_or(&[][..], Grid::numbers), solution).zip(clues);
                let right = cells.filter(|&((own, right), &clue)| own == right && clue == 0);
                right.count()
            };
            let right = match is_correct {
                true => blanks,
                false => solutions.iter().map(agreeing).max().unwrap_or(0),
            };
            correct += usize::from(is_correct);
            self.answers += 1;
            self.malformed += u64::from(!answer.is_some_and(Grid::is_full));
            self.blanks += blanks as u64;
            self.filled_rightly += right as u64;
        }
        self.correct += correct as u64;
        let samples = Samples(samples.len(), correct);
        match id {
            Some(id) => *self.by_id.entry(id).or_default() += samples,
            None => *self.samples.entry(samples).or_default() += 1,
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.answers += other.answers;
        self.correct += other.correct;
        self.malformed += other.malformed;
        self.blanks += other.blanks;
        self.filled_rightly += other.filled_rightly;
        for (kind, puzzles) in other.samples {
            *self.samples.entry(kind).or_default() += puzzles;
        }
        for (id, samples) in other.by_id {
            *self.by_id.entry(id).or_default() += samples;
        }
    }

    pub fn puzzles(&self) -> u64 {
        self.samples.values().sum::<u64>() + self.by_id.len() as u64
    }

    pub fn accuracy(&self) -> Option<f64> {
        share(self.correct as f64, self.answers)
    }

    pub fn cell_accuracy(&self) -> Option<f64> {
        share(self.filled_rightly as f64, self.blanks)
    }

    /// For each k from 1 to the fewest samples that a puzzle has, the odds that k of them include a correct one.
    /// Of n samples with c correct that is 1 − C(n − c, k) / C(n, k), as in Chen et al. (2021).
    pub fn pass_at(&self) -> Vec<f64> {
        let (mut all, total) = (self.samples.clone(), self.puzzles());
        for &samples in self.by_id.values() {
            *all.entry(samples).or_default() += 1;
        }
        let fewest = all.keys().map(|samples| samples.0).find(|&n| n > 0);
        let mut passes = vec![0.0; fewest.unwrap_or(usize::from(total > 0))];
        for (Samples(n, c), puzzles) in all.into_iter().filter(|(own, _)| own.1 > 0) {
            let mut none_correct = 1.0;
            for (drawn, pass) in passes.iter_mut().enumerate() {
                none_correct *= (n - c).saturating_sub(drawn) as f64 / (n - drawn) as f64;
                *pass += puzzles as f64 * (1.0 - none_correct);
            }
        }
        Vec::from_iter(passes.iter().flat_map(|&pass| share(pass, total)))
    }
}
