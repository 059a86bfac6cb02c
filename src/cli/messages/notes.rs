//! What a run has to say beside its results: messages, counts and the exit status.

use super::tell;
use crate::cli::status::Status;
use crate::write::reports::Verdict;

/// How many messages of one kind are shown; the rest are counted.
const SHOWN: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cli) enum Kind {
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

const KINDS: [(Kind, &str); 11] = [
    (Kind::UnreadableRecord, "unreadable"),
    (Kind::UnreadableFile, "could not be read"),
    (Kind::SkippedFile, "skipped"),
    (Kind::Unsolvable, "with no solution"),
    (Kind::Multiple, "with several solutions"),
    (Kind::LimitReached, "reached the limit"),
    (Kind::Undecided, "undecided"),
    (Kind::Unsupported, "unsupported"),
    (Kind::Remark, "notes on the input"),
    (Kind::LostColumns, "with columns left out"),
    (Kind::Change, "lists of changes"),
];

/// The notes of one chunk, or of the run so far.
#[derive(Default)]
pub(in crate::cli) struct Notes {
    pub status: Status,
    pub records: u64,
    verdicts: [u64; Verdict::ALL.len()],
    counts: [u64; KINDS.len()],
    messages: Vec<(Kind, String)>,
}

impl Notes {
    pub fn add(&mut self, kind: Kind, message: impl FnOnce() -> String) {
        if matches!(
            kind,
            Kind::UnreadableRecord
                | Kind::UnreadableFile
                | Kind::Undecided
                | Kind::Unsupported
                | Kind::LostColumns
        ) {
            self.status = Status::Error;
        }
        self.counts[kind as usize] += 1;
        if self.counts[kind as usize] <= SHOWN {
            self.messages.push((kind, message()));
        }
    }

    #[inline]
    pub fn tally(&mut self, verdict: Verdict) {
        self.verdicts[verdict as usize] += 1;
    }

    /// Records that the answer about some puzzle was no.
    pub fn deny(&mut self) {
        self.status = self.status.max(Status::Negative);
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
        totals
            .zip(later.verdicts.into_iter().chain(later.counts))
            .for_each(|(total, more)| *total += more);
        let shown = later.messages.into_iter().filter(|&(kind, _)| {
            seen[kind as usize] += 1;
            seen[kind as usize] <= SHOWN
        });
        shown.map(|(_, message)| message).collect()
    }

    /// A line for the messages that were not shown, if there were any.
    pub fn unshown(&self) -> Option<String> {
        let more = KINDS
            .iter()
            .zip(self.counts)
            .filter(|&(_, count)| count > SHOWN);
        let parts: Vec<String> = more
            .map(|((_, what), count)| format!("{} more {what}", count - SHOWN))
            .collect();
        (!parts.is_empty()).then(|| format!("ninefold: not shown: {}", parts.join(", ")))
    }

    /// `98 unique`, `2 unsolvable`, …
    pub fn verdicts(&self) -> impl Iterator<Item = String> {
        let met = Verdict::ALL
            .into_iter()
            .filter(|&verdict| self.with_verdict(verdict) > 0);
        met.map(|verdict| format!("{} {}", self.with_verdict(verdict), verdict.word()))
    }
}
