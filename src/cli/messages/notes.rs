//! What a run has to say beside its results: messages, counts and the exit status.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::iter::zip;
use std::time::Duration;

use clap::ValueEnum;

use super::tell;
use crate::cli::Status;
use crate::grid::english::join;
use crate::write::Verdict;

/// How many messages of one kind are shown; the rest are counted.
const SHOWN: u64 = 10;

/// A kind of message: the exit status that it brings, and the words after a count of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind(Status, &'static str);

impl Kind {
    pub const UNREADABLE_FILE: Self = Self(Status::Error, "could not be read");
    pub const LOST_COLUMNS: Self = Self(Status::Error, "with columns left out");
    pub const SKIPPED_FILE: Self = Self(Status::Success, "skipped");
    pub const UNSOLVABLE: Self = Self(Status::Success, "with no solution");
    pub const MULTIPLE: Self = Self(Status::Success, "with several solutions");
    pub const LIMIT_REACHED: Self = Self(Status::Success, "reached the limit");
    pub const REMARK: Self = Self(Status::Success, "notes on the input");
    pub const CHANGE: Self = Self(Status::Success, "lists of changes");

    /// That of a record which is unreadable, undecided or unsupported.
    pub fn of_failure(verdict: Verdict) -> Self {
        Self(Status::Error, verdict.word())
    }
}

/// The notes of one chunk, or of the run so far.
#[derive(Default)]
pub struct Notes {
    pub status: Status,
    pub records: u64,
    verdicts: [u64; Verdict::WORDS.len()],
    counts: BTreeMap<Kind, u64>,
    messages: Vec<(Kind, String)>,
}

impl Notes {
    pub fn add(&mut self, kind: Kind, place: impl Display, message: impl FnOnce() -> String) {
        self.status = self.status.max(kind.0);
        let count = self.counts.entry(kind).or_default();
        *count += 1;
        if *count <= SHOWN {
            let message = format!("{place}: {}", message());
            self.messages.push((kind, message));
        }
    }

    /// Counts a verdict. If it `denies`, the answer about its puzzle was no.
    pub fn tally(&mut self, verdict: Verdict, denies: bool) {
        self.verdicts[verdict as usize] += 1;
        if denies {
            self.status = self.status.max(Status::Negative);
        }
    }

    /// Makes it an error that every file was skipped.
    pub fn require_records(&mut self) {
        if self.records == 0 && self.status != Status::Error && self.has(Kind::SKIPPED_FILE) {
            tell("ninefold: no puzzle found");
            self.status = Status::Error;
        }
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.counts.contains_key(&kind)
    }

    pub fn with_verdict(&self, verdict: Verdict) -> u64 {
        self.verdicts[verdict as usize]
    }

    /// Merges in later notes, and returns those of their messages that are to be shown.
    pub fn absorb(&mut self, later: Self) -> Vec<String> {
        self.status = self.status.max(later.status);
        self.records += later.records;
        zip(&mut self.verdicts, later.verdicts).for_each(|(total, more)| *total += more);
        let mut seen = self.counts.clone();
        for (kind, more) in later.counts {
            *self.counts.entry(kind).or_default() += more;
        }
        let shown = later.messages.into_iter().filter(|&(kind, _)| {
            *seen.entry(kind).or_default() += 1;
            seen[&kind] <= SHOWN
        });
        shown.map(|(_, message)| message).collect()
    }

    /// Counts the messages that were not shown, if there were any.
    pub fn tell_unshown(&self) {
        let unshown = self.counts.iter().rev().filter(|own| *own.1 > SHOWN);
        let more = unshown.map(|(kind, count)| format!("{} more {}", count - SHOWN, kind.1));
        if more.clone().next().is_some() {
            tell(&format!("ninefold: not shown: {}", join(more, ", ")));
        }
    }

    /// Those of `verdicts` that were met: how often, and the word for each.
    fn met(&self, verdicts: &[Verdict]) -> Vec<(u64, &'static str)> {
        let count = |&verdict| (self.with_verdict(verdict), verdict.word());
        Vec::from_iter(verdicts.iter().map(count).filter(|&(count, _)| count > 0))
    }

    /// How many records got no answer, for each reason that was met.
    pub fn failures(&self) -> Vec<(u64, &'static str)> {
        use Verdict::{Undecided, Unreadable, Unsupported};
        self.met(&[Unreadable, Unsupported, Undecided])
    }

    /// `100 puzzles: 98 unique, 2 unsolvable in 0.010 s (10000 a second)`
    pub fn summary(&self, elapsed: Duration) -> String {
        let mut text = format!("{} puzzles", self.records);
        for (place, (count, word)) in self.met(Verdict::value_variants()).into_iter().enumerate() {
            text += &format!("{} {count} {word}", if place == 0 { ':' } else { ',' });
        }
        let seconds = elapsed.as_secs_f64();
        let speed = self.records as f64 / seconds;
        format!("{text} in {seconds:.3} s ({speed:.0} a second)")
    }
}
