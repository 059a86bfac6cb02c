//! `ninefold filter`

mod seen;

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Mutex;

use anyhow::ensure;

use super::prelude::*;
use super::shared::chain_depth::Depth;
use super::shared::equivalence::{canonical, refuse_equivalence};
use super::shared::positions::Proper;
use crate::cli::args::DepthArgs;
use crate::cli::batch::{SharedInOrder, lock};
use crate::cli::config::kind_of_file;
use crate::cli::pipeline::Purpose;
use crate::grid::{Grid, Minlex, Puzzle};
use crate::solve::Solvers;
use crate::techniques::{Band, HIGHEST, NO_CEILING, Rating, Start, Technique};
use crate::write::reports::puzzle::Unsolved;
use seen::{Fingerprint, Seen};

#[derive(clap::Args)]
#[command(mut_arg("quick", |quick| quick.hide_short_help(true).display_order(100)))]
#[command(after_long_help = "\
Examples:
  ninefold filter puzzles.txt --verdict unique --clues 17-24
  ninefold filter train.csv --distinct --not-in test.csv -o clean.csv
  ninefold filter collection/ --difficulty hard,expert")]
pub struct Args {
    /// unique, multiple or unsolvable
    #[arg(long, value_name = "WORDS", value_delimiter = ',', hide_possible_values = true, value_parser = values::one_of(&[Verdict::Unique, Verdict::Multiple, Verdict::Unsolvable]))]
    verdict: Vec<Verdict>,
    /// A number of clues or a range, such as 17-24
    #[arg(long, value_name = "RANGE", value_parser = values::clues, allow_hyphen_values = true)]
    clues: Option<RangeInclusive<usize>>,
    /// easy, medium, hard, expert or extreme
    #[arg(long, value_name = "BANDS", value_delimiter = ',')]
    #[arg(hide_possible_values = true, ignore_case = true)]
    difficulty: Vec<Band>,
    /// A rating or a range, such as 3.0-4.4
    #[arg(long, value_name = "RANGE", value_parser = values::ratings, allow_hyphen_values = true)]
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

/// The tests, in the order in which they are tried: the cheapest first.
#[derive(Clone, Copy)]
enum Test {
    Clues,
    Verdict,
    NotIn,
    Distinct,
    Unrated,
    Rating,
}

/// The words for those that failed each test, and last for those that failed none.
const OUTCOMES: [&str; 7] = [
    "with too few or too many clues",
    "with another verdict",
    "in --not-in",
    "equivalent to an earlier one",
    "with no rating, since not unique",
    "too easy or too hard",
    "that passed the tests",
];
const PASSED: usize = OUTCOMES.len() - 1;

/// How many puzzles had each of the outcomes.
type Tally = [u64; OUTCOMES.len()];

/// What is known of a record so far.
#[derive(Clone, Copy, Default)]
struct Finding {
    failed: Option<Test>,
    is_unique: bool,
    fingerprint: Option<Fingerprint>,
}

struct Filter<'a> {
    args: &'a Args,
    copies_records: bool,
    depth: Depth,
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
            copies_records: config.output.format.is_none(),
            depth: Depth::new(!self.needs_nested_chains(), config),
            excluded,
            earlier: SharedInOrder::default(),
            tally: Mutex::default(),
        };
        let mut run = Run::new(config, &[]);
        run.purpose = Purpose::Select(&self.not_in);
        let size = match self.rates() {
            true => 4 * SLOW_CHUNK,
            false => ENGINE_CHUNK,
        };
        let notes = run.each_chunk(size, &|cases| filter.run(cases))?;

        let outcomes = Vec::from_iter(lock(&filter.tally).iter().copied().zip(OUTCOMES));
        let (kept, dropped) = match outcomes.split_at(PASSED) {
            (failed, passed) if self.invert => (failed, passed),
            (failed, passed) => (passed, failed),
        };
        let kept: u64 = kept.iter().map(|(count, _)| count).sum();
        let (mut text, mut lead) = (format!("kept {kept} of {}", notes.records), "; dropped");
        for (count, reason) in [dropped, &notes.failures()].concat() {
            if count > 0 {
                text += &format!("{lead} {count} {reason}");
                lead = ",";
            }
        }
        tell(&text);
        let denial = (kept == 0).then_some(Status::Negative);
        Ok(status.max(notes.status).max(denial.unwrap_or_default()))
    }

    /// The puzzles of `--not-in`, and the exit status from reading them.
    fn excluded(&self, config: &Config) -> Result<(Seen, Status)> {
        if self.not_in.is_empty() {
            return Ok(Default::default());
        }
        let (mut run, seen) = (Run::new(config, &[]), Mutex::new(Seen::default()));
        run.purpose = Purpose::Aside(&self.not_in);
        let notes = run.each_chunk(ENGINE_CHUNK, &|cases| {
            let (grids, minlex) = (cases.grids().flatten(), &mut Minlex::default());
            // A puzzle with no canonical form is equivalent to none that has one.
            let fingerprints = Vec::from_iter(grids.filter_map(|grid| fingerprint(grid, minlex)));
            let mut seen = lock(&seen);
            fingerprints.iter().for_each(|&own| _ = seen.insert(own));
            cases.each(|_| Ok(()))
        })?;
        let has_puzzles = notes.records > notes.with_verdict(Verdict::Unreadable);
        ensure!(
            has_puzzles && !notes.has(Kind::UNREADABLE_FILE),
            "nothing is filtered, since --not-in could not be read"
        );
        Ok((std::mem::take(&mut *lock(&seen)), notes.status))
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
        self.clues.iter().all(|wanted| wanted.contains(&clues))
    }

    fn admits_tenths(&self, tenths: u8) -> bool {
        let rating = Rating::from_tenths(tenths);
        self.rating.iter().all(|wanted| wanted.contains(&rating))
            && (self.difficulty.is_empty() || self.difficulty.contains(&rating.band()))
    }

    /// Whether every rating from `least` up is wanted, or none is. `None` if only some are.
    fn admits_from(&self, least: Rating) -> Option<bool> {
        let is_wanted = self.admits_tenths(least.tenths());
        let is_alike = |tenths| self.admits_tenths(tenths) == is_wanted;
        let mut beyond = least.tenths()..=HIGHEST.tenths();
        beyond.all(is_alike).then_some(is_wanted)
    }

    fn needs_nested_chains(&self) -> bool {
        !self.depth.quick && self.admits_from(Technique::Trial.base()).is_none()
    }
}

fn fingerprint(grid: &Grid, minlex: &mut Minlex) -> Option<Fingerprint> {
    canonical(grid, minlex).map(|form| Fingerprint::of(&form))
}

/// If `-o` implies a format, records are copied when all inputs are of that kind, or else keep their columns.
fn keeping_records_whole(mut config: Config) -> Config {
    let kind = config.output.file.as_deref().and_then(kind_of_file);
    let is_alike = |input: &Path| {
        // The objects of a JSON document, unlike those of JSON Lines, have no lines of their own to copy.
        let extension = input.extension().unwrap_or_default();
        kind_of_file(input) == kind && !extension.eq_ignore_ascii_case("json")
    };
    if config.output.is_format_from_extension && config.fields.is_none() {
        match !config.inputs.is_empty() && config.inputs.iter().map(Path::new).all(is_alike) {
            true => config.output.format = None,
            false => config.fields = Some(Vec::new()),
        }
    }
    config
}

impl Finding {
    /// Records the result of a test, unless an earlier one has failed.
    fn require(&mut self, test: Test, passes: bool) {
        self.failed = self.failed.or((!passes).then_some(test));
    }

    fn judge(&mut self, verdict: Verdict, args: &Args) {
        self.is_unique = verdict == Verdict::Unique;
        let is_wanted = args.verdict.is_empty() || args.verdict.contains(&verdict);
        self.require(Test::Verdict, is_wanted);
    }
}

impl Filter<'_> {
    fn run(&self, cases: &mut Cases) -> Flow {
        let (args, findings, mut tally) = (self.args, self.first_tests(cases), Tally::default());
        let search = |puzzle: &Puzzle, solvers: Solvers| {
            let clues = puzzle.givens().iter().filter(|&&given| given != 0).count();
            if !args.solves() || !args.admits_clues(clues) {
                return Ok(None);
            }
            Ok(Some(Verdict::from(&solvers.classify(puzzle)?)))
        };
        let reported = cases.each_with(std::iter::repeat(None), search, |case, verdict| {
            let mut finding = findings[case.place()];
            if let Some(verdict) = verdict {
                finding.judge(verdict, args);
            }
            self.report(case, finding, &mut tally)
        });
        for (total, more) in lock(&self.tally).iter_mut().zip(tally) {
            *total += more;
        }
        reported
    }

    /// Runs the tests that are best done on a whole chunk at once.
    fn first_tests(&self, cases: &Cases) -> Vec<Finding> {
        let args = self.args;
        let mut findings = vec![Finding::default(); cases.grids().count()];
        let records = cases.grids().zip(&mut findings);
        let mut open = Vec::from_iter(records.filter_map(|(grid, finding)| Some((grid?, finding))));
        open.retain_mut(|(grid, finding)| {
            finding.require(Test::Clues, args.admits_clues(grid.clues()));
            finding.failed.is_none()
        });
        if args.solves() {
            let boards = open.iter().filter_map(|(grid, _)| grid.board());
            let outcomes = cases.engine().classify(boards);
            let standard = open.iter_mut().filter(|(grid, _)| grid.board().is_some());
            for ((_, finding), outcome) in standard.zip(&outcomes) {
                finding.judge(outcome.into(), args);
            }
            open.retain(|(_, finding)| finding.failed.is_none());
        }
        let mut minlex = Minlex::default();
        for (grid, finding) in open.into_iter().filter(|_| args.compares()) {
            finding.fingerprint = fingerprint(grid, &mut minlex);
            if let Some(own) = finding.fingerprint {
                finding.require(Test::NotIn, !self.excluded.contains(own));
            }
        }
        if args.distinct {
            cases.in_turn(&self.earlier, |earlier| {
                for finding in &mut findings {
                    if let (None, Some(own)) = (finding.failed, finding.fingerprint) {
                        finding.require(Test::Distinct, earlier.insert(own));
                    }
                }
            });
        }
        findings
    }

    fn report(&self, case: &mut Case, mut finding: Finding, tally: &mut Tally) -> Flow {
        let (args, grid) = (self.args, case.grid);
        if finding.failed.is_none() && args.compares() && finding.fingerprint.is_none() {
            return refuse_equivalence(case);
        }
        if finding.failed.is_none() && args.rates() {
            if args.rating.is_some() && !grid.has_standard_rules() {
                return case.refuse_other_kind("--rating is for standard 9×9 Sudoku");
            } else if !finding.is_unique {
                finding.failed = Some(Test::Unrated);
            } else if let Some(passes) = self.is_rated_as_wanted(grid, *case.search())? {
                finding.require(Test::Rating, passes);
            } else {
                let cause =
                    "its rating has only a lower bound, so it may or may not be in the range";
                return case.fail(Verdict::Undecided, cause);
            }
        }
        tally[finding.failed.map_or(PASSED, |test| test as usize)] += 1;
        let is_kept = finding.failed.is_some() == args.invert;
        if is_kept && !(self.copies_records && case.print_verbatim()) {
            case.print(&Unsolved::bare(grid))?;
            case.set_apart();
        }
        Ok(())
    }

    /// `None` if the rating is only a lower bound, and the true one may or may not be wanted.
    fn is_rated_as_wanted(&self, grid: &Grid, solvers: Solvers) -> Flow<Option<bool>> {
        let (args, mut start) = (self.args, Start::of(grid));
        start.deadline = solvers.deadline;
        if let Some(puzzle) = grid.general().filter(|puzzle| puzzle.has_marks())
            && let Ok(proper) = Proper::of(puzzle, solvers)?
        {
            start = proper.start(grid, solvers.deadline);
        }
        let highest = (0..=u8::MAX).rfind(|&tenths| args.admits_tenths(tenths));
        let ceiling = match Rating::from_tenths(highest.unwrap_or(0)) {
            highest if highest < Technique::Trial.base() => highest,
            _ => NO_CEILING,
        };
        let ratings = start.rate(ceiling, self.depth.effort(solvers.deadline))?;
        Ok(match ratings.map(|ratings| ratings.difficulty) {
            Some(found) if found.is_lower_bound() => args.admits_from(found.rating),
            Some(found) => Some(args.admits_tenths(found.rating.tenths())),
            None => Some(false),
        })
    }
}
