//! What a run has to say beside its results: messages, counts and the exit status.

use std::fmt::Display;
use std::time::Duration;

use clap::ValueEnum;

use super::tell;
use crate::cli::Status;
use crate::write::Verdict;

/// How many messages of one kind are shown; the rest are counted.
const SHOWN: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    UnreadableRecord,
    UnreadableFile,
    SkippedFile,
    Unsolvable,
    Multiple,
    LimitReached,
    Undecided,
    Unsupported,
    Remark,
    LostColumns,
    Change,
}

impl Kind {
    pub fn of_failure(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Undecided => Self::Undecided,
            Verdict::Unsupported => Self::Unsupported,
            _ => Self::UnreadableRecord,
        }
    }
}

/// For each kind in turn, the words after a count of such messages, and the exit status that they bring.
const KINDS: [(&str, Status); 11] = [
    ("unreadable", Status::Error),
    ("could not be read", Status::Error),
    ("skipped", Status::Success),
    ("with no solution", Status::Success),
    ("with several solutions", Status::Success),
    ("reached the limit", Status::Success),
    ("undecided", Status::Error),
    ("unsupported", Status::Error),
    ("notes on the input", Status::Success),
    ("with columns left out", Status::Error),
    ("lists of changes", Status::Success),
];

/// The notes of one chunk, or of the run so far.
#[derive(Default)]
pub struct Notes {
    pub status: Status,
    pub records: u64,
    verdicts: [u64; Verdict::WORDS.len()],
    counts: [u64; KINDS.len()],
    messages: Vec<(Kind, String)>,
}

impl Notes {
    pub fn add(&mut self, kind: Kind, place: impl Display, message: impl FnOnce() -> String) {
        self.status = self.status.max(KINDS[kind as usize].1);
        self.counts[kind as usize] += 1;
        if self.counts[kind as usize] <= SHOWN {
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
        if self.records == 0 && self.status != Status::Error && self.has(Kind::SkippedFile) {
            tell("ninefold: no puzzle found");
            self.status = Status::Error;
        }
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.counts[kind as usize] > 0
    }

    pub fn with_verdict(&self, verdict: Verdict) -> u64 {
        self.verdicts[verdict as usize]
    }

    /// Merges in later notes, and returns those of their messages that are to be shown.
    pub fn absorb(&mut self, later: Self) -> Vec<String> {
        let mut seen = self.counts;
        self.status = self.status.max(later.status);
        self.records += later.records;
        let totals = self.verdicts.iter_mut().chain(&mut self.counts);
        for (total, more) in totals.zip(later.verdicts.into_iter().chain(later.counts)) {
            *total += more;
        }
        let shown = later.messages.into_iter().filter(|&(kind, _)| {
            seen[kind as usize] += 1;
            seen[kind as usize] <= SHOWN
        });
        shown.map(|(_, message)| message).collect()
    }

    /// Counts the messages that were not shown, if there were any.
    pub fn tell_unshown(&self) {
        let counts = self.counts.into_iter().zip(KINDS);
        let more = counts.filter(|&(count, _)| count > SHOWN);
        let more =
            Vec::from_iter(more.map(|(count, (what, _))| format!("{} more {what}", count - SHOWN)));
        if !more.is_empty() {
            tell(&format!("ninefold: not shown: {}", more.join(", ")));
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
