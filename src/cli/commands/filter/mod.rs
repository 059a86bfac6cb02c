//! `ninefold filter`

mod seen;
mod tally;

use std::cell::RefCell;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Result, ensure};

use super::shared::equivalence::{canonical, refuse_equivalence};
use super::shared::positions::Proper;
use crate::cli::args::{DepthArgs, RecordArgs, TEXTS};
use crate::cli::choices::Choice;
use crate::cli::config::{Config, kind_of_file};
use crate::cli::messages::notes::Kind;
use crate::cli::messages::tell;
use crate::cli::pipeline::batch::{SharedInOrder, Stopped, lock};
use crate::cli::pipeline::{Case, Cases, ENGINE_CHUNK, Run, SLOW_CHUNK};
use crate::cli::ranges;
use crate::cli::status::Status;
use crate::grid::equivalence::Minlex;
use crate::solve::{Solvers, Undecided};
use crate::techniques::{
    self, Band, Effort, NO_CEILING, Rating, Ratings, Start, Technique, Threads,
};
use crate::write::reports::Verdict;
use crate::write::reports::puzzle::Unsolved;
use seen::{Fingerprint, Seen};
use tally::{Tally, Test};

#[derive(clap::Args)]
#[command(mut_arg("quick", |quick| quick.hide_short_help(true)))]
#[command(after_long_help = "\
Examples:
  ninefold filter puzzles.txt --verdict unique --clues 17-24
  ninefold filter train.csv --distinct --not-in test.csv -o clean.csv
  ninefold filter collection/ --difficulty hard,expert")]
pub(in crate::cli) struct Args {
    /// unique, multiple or unsolvable
    #[arg(long, value_name = "WORDS", value_delimiter = ',', hide_possible_values = true, value_parser = Verdict::parser())]
    verdict: Vec<Verdict>,
    /// A number of clues or a range, such as 17-24
    #[arg(long, value_name = "RANGE", value_parser = ranges::clues, allow_hyphen_values = true)]
    clues: Option<RangeInclusive<usize>>,
    /// easy, medium, hard, expert or extreme
    #[arg(long, value_name = "BANDS", value_delimiter = ',', hide_possible_values = true, value_parser = Band::parser())]
    difficulty: Vec<Band>,
    /// A rating or a range, such as 3.0-4.4
    #[arg(long, value_name = "RANGE", value_parser = ranges::ratings, allow_hyphen_values = true)]
    rating: Option<RangeInclusive<Rating>>,
    /// Drop a puzzle that is equivalent to an earlier one
    #[arg(long)]
    distinct: bool,
    /// Drop those that are equivalent to any in FILE
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    not_in: Vec<OsString>,
    /// Print the rest instead
    #[arg(short = 'v', long)]
    invert: bool,
    #[command(flatten)]
    depth: DepthArgs,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

/// What is known of a record so far.
#[derive(Clone, Copy, Default)]
struct Finding {
    failed: Option<Test>,
    verdict: Option<Verdict>,
    fingerprint: Option<Fingerprint>,
}

struct Filter<'a> {
    args: &'a Args,
    config: &'a Config,
    threads: Threads,
    needs_nested_chains: bool,
    excluded: Seen,
    earlier: SharedInOrder<Seen>,
    tally: Mutex<Tally>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let config = &keeping_records_whole(config.clone());
        let (excluded, status) = self.excluded(config)?;
        let filter = Filter {
            args: self,
            config,
            threads: Threads::new(config.output.threads()),
            needs_nested_chains: self.needs_nested_chains(),
            excluded,
            earlier: SharedInOrder::new(Seen::new()),
            tally: Mutex::default(),
        };
        let run = Run::new(config, &[]).selecting(&self.not_in);
        let notes = run.each_chunk(
            if self.rates() {
                4 * SLOW_CHUNK
            } else {
                ENGINE_CHUNK
            },
            |cases| filter.run(cases),
        )?;

        let tally = lock(&filter.tally);
        let unjudged = [
            Verdict::Unreadable,
            Verdict::Unsupported,
            Verdict::Undecided,
        ]
        .map(|verdict| (notes.with_verdict(verdict), verdict.word()));
        let dropped = tally
            .dropped(self.invert)
            .into_iter()
            .chain(unjudged)
            .filter(|&(count, _)| count > 0);
        let (kept, reasons) = (
            tally.kept(self.invert),
            Vec::from_iter(dropped.map(|(count, reason)| format!("{count} {reason}"))),
        );
        let lead = if reasons.is_empty() { "" } else { "; dropped " };
        tell(&format!(
            "kept {kept} of {}{lead}{}",
            notes.records,
            reasons.join(", ")
        ));
        Ok(notes.status.max(status).max(if kept == 0 {
            Status::Negative
        } else {
            Status::Success
        }))
    }

    /// The puzzles of `--not-in`, and the exit status from reading them.
    fn excluded(&self, config: &Config) -> Result<(Seen, Status)> {
        if self.not_in.is_empty() {
            return Ok((Seen::new(), Status::Success));
        }
        let seen = Mutex::new(Seen::new());
        let notes =
            Run::new(config, &[])
                .aside(&self.not_in)
                .each_chunk(ENGINE_CHUNK, |cases| {
                    let mut minlex = Minlex::default();
                    // A puzzle with no canonical form is equivalent to none that has one.
                    let forms = cases
                        .grids()
                        .flatten()
                        .filter_map(|grid| canonical(grid, &mut minlex));
                    let fingerprints = Vec::from_iter(forms.map(|form| Fingerprint::of(&form)));
                    lock(&seen).extend(fingerprints);
                    cases.each(|_| Ok(()))
                })?;
        ensure!(
            !notes.has(Kind::UnreadableFile)
                && notes.records > notes.with_verdict(Verdict::Unreadable),
            "nothing is filtered, since --not-in could not be read"
        );
        Ok((
            std::mem::replace(&mut *lock(&seen), Seen::new()),
            notes.status,
        ))
    }

    fn rates(&self) -> bool {
        self.rating.is_some() || !self.difficulty.is_empty()
    }

    fn solves(&self) -> bool {
        self.rates() || !self.verdict.is_empty()
    }

    fn compares(&self) -> bool {
        self.distinct || !self.not_in.is_empty()
    }

    fn admits_clues(&self, clues: usize) -> bool {
        self.clues
            .as_ref()
            .is_none_or(|wanted| wanted.contains(&clues))
    }

    /// Whether nested chains are allowed, and the filter accepts only some of the ratings that need them.
    fn needs_nested_chains(&self) -> bool {
        let least = Technique::Trial.base();
        let mut beyond = (least.tenths()..=techniques::HIGHEST.tenths()).map(Rating::from_tenths);
        !self.depth.quick
            && beyond.any(|rating| self.admits_rating(rating) != self.admits_rating(least))
    }

    fn admits_rating(&self, rating: Rating) -> bool {
        self.rating
            .as_ref()
            .is_none_or(|wanted| wanted.contains(&rating))
            && (self.difficulty.is_empty() || self.difficulty.contains(&rating.band()))
    }
}

/// If `-o` implies a format, records are copied when all inputs are of that kind, or else keep their columns.
fn keeping_records_whole(mut config: Config) -> Config {
    let kind = config.output.file.as_deref().and_then(kind_of_file);
    // The objects of a JSON document, unlike those of JSON Lines, have no lines of their own to copy.
    let is_document = |input: &Path| {
        input
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    };
    let is_alike =
        |input: &OsString| kind_of_file(input.as_ref()) == kind && !is_document(input.as_ref());
    if config.output.is_format_from_extension && config.fields.is_none() {
        match !config.inputs.is_empty() && config.inputs.iter().all(is_alike) {
            true => config.output.format = None,
            false => config.fields = Some(Vec::new()),
        }
    }
    config
}

impl Finding {
    fn require(&mut self, test: Test, passes: impl FnOnce() -> bool) {
        self.failed = self.failed.or_else(|| (!passes()).then_some(test));
    }

    fn judge(&mut self, verdict: Verdict, args: &Args) {
        self.verdict = Some(verdict);
        self.require(Test::Verdict, || {
            args.verdict.is_empty() || args.verdict.contains(&verdict)
        });
    }
}

impl Filter<'_> {
    fn run(&self, cases: &mut Cases) -> Result<(), Stopped> {
        let (args, engine, findings) = (self.args, self.config.engine, self.first_tests(cases));
        let tally = RefCell::new(Tally::default());
        let report = |case: &mut Case, verdict: Option<Verdict>| {
            let mut finding = findings[case.place()];
            verdict
                .into_iter()
                .for_each(|verdict| finding.judge(verdict, args));
            self.report(case, finding, &mut tally.borrow_mut())
        };
        let reported = cases.each_by_kind(
            std::iter::repeat(None),
            report,
            |puzzle, deadline| {
                let is_needed = args.solves()
                    && args
                        .admits_clues(puzzle.givens().iter().filter(|&&given| given != 0).count());
                is_needed
                    .then(|| Ok((&Solvers { engine, deadline }.classify(puzzle)?).into()))
                    .transpose()
            },
            |case, _, verdict| report(case, verdict),
        );
        lock(&self.tally).absorb(&tally.borrow());
        reported
    }

    /// Runs the tests that are best done on a whole chunk at once.
    fn first_tests(&self, cases: &Cases) -> Vec<Finding> {
        let (args, grids) = (self.args, Vec::from_iter(cases.grids()));
        let mut findings = vec![Finding::default(); grids.len()];
        let mut open = Vec::from_iter(
            grids
                .into_iter()
                .zip(&mut findings)
                .filter_map(|(grid, finding)| Some((grid?, finding))),
        );
        open.iter_mut().for_each(|(grid, finding)| {
            finding.require(Test::Clues, || args.admits_clues(grid.clues()))
        });
        open.retain(|(_, finding)| finding.failed.is_none());
        if args.solves() {
            let outcomes = self
                .config
                .engine
                .classify(open.iter().filter_map(|(grid, _)| grid.board()));
            let standard = open.iter_mut().filter(|(grid, _)| grid.board().is_some());
            standard
                .zip(&outcomes)
                .for_each(|((_, finding), outcome)| finding.judge(outcome.into(), args));
            open.retain(|(_, finding)| finding.failed.is_none());
        }
        let mut minlex = Minlex::default();
        for (grid, finding) in open.into_iter().filter(|_| args.compares()) {
            let fingerprint = canonical(grid, &mut minlex).map(|form| Fingerprint::of(&form));
            finding.fingerprint = fingerprint;
            finding.require(Test::NotIn, || {
                fingerprint.is_none_or(|own| !self.excluded.contains(own))
            });
        }
        if args.distinct {
            cases.in_turn(&self.earlier, |earlier| {
                for finding in &mut findings {
                    let fingerprint = finding.fingerprint;
                    finding.require(Test::Distinct, || {
                        fingerprint.is_none_or(|own| earlier.insert(own))
                    });
                }
            });
        }
        findings
    }

    fn report(
        &self,
        case: &mut Case,
        mut finding: Finding,
        tally: &mut Tally,
    ) -> Result<(), Stopped> {
        let (args, grid) = (self.args, case.grid);
        if finding.failed.is_none() && args.compares() && finding.fingerprint.is_none() {
            return refuse_equivalence(case);
        }
        if finding.failed.is_none() && args.rates() {
            if args.rating.is_some() && !grid.has_standard_rules() {
                return case.refuse_other_kind("--rating is for standard 9×9 Sudoku");
            }
            let is_unique = finding.verdict == Some(Verdict::Unique);
            finding.require(Test::Unrated, || is_unique);
            if finding.failed.is_none() {
                let rate = |_: &mut Case, deadline| {
                    let mut start = Start {
                        deadline,
                        ..Start::of(grid)
                    };
                    if let Some(puzzle) = grid.general().filter(|puzzle| puzzle.has_marks())
                        && let Ok(proper) = Proper::of(puzzle, self.config.solvers(deadline))?
                    {
                        start = proper.start(grid, deadline);
                    }
                    self.is_rated_as_wanted(
                        start,
                        self.needs_nested_chains.then_some(Effort {
                            threads: &self.threads,
                            deadline,
                        }),
                    )
                };
                let passes = match case.search(rate) {
                    Ok(Some(passes)) => passes,
                    Ok(None) => return case.refuse_undecided(
                        "its rating has only a lower bound, so it may or may not be in the range"
                            .into(),
                    ),
                    Err(Undecided) => return case.give_up(),
                };
                finding.require(Test::Rating, || passes);
            }
        }
        tally.count(finding.failed);
        if finding.failed.is_some() != args.invert {
            return Ok(());
        }
        if self.config.output.format.is_some() || !case.print_as_it_stood() {
            case.print(&Unsolved::bare(grid))?;
            case.set_apart();
        }
        Ok(())
    }

    /// `None` if the rating is only a lower bound, and the true one may or may not be wanted.
    fn is_rated_as_wanted(
        &self,
        start: Start,
        effort: Option<Effort>,
    ) -> Result<Option<bool>, Undecided> {
        let admits = |tenths: u8| self.args.admits_rating(Rating::from_tenths(tenths));
        let highest =
            Rating::from_tenths((0..=u8::MAX).rfind(|&tenths| admits(tenths)).unwrap_or(0));
        let ceiling = if highest < Technique::Trial.base() {
            highest
        } else {
            NO_CEILING
        };
        let Some(Ratings { difficulty, .. }) = start.rate(ceiling, effort)? else {
            return Ok(Some(false));
        };
        let least = difficulty.rating.tenths();
        let greatest = if difficulty.is_lower_bound() {
            techniques::HIGHEST.tenths()
        } else {
            least
        };
        Ok((least..=greatest)
            .all(|tenths| admits(tenths) == admits(least))
            .then(|| admits(least)))
    }
}
