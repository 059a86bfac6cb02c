//! The commands, a file each.

mod candidates;
mod check;
mod convert;
mod count;
mod depth;
mod explain;
mod filter;
mod generate;
mod grids;
mod hint;
mod manual;
mod minimize;
mod positions;
mod rate;
mod solve;
mod verify;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use clap::{CommandFactory, Parser, Subcommand};

use crate::cli::status::Status;

/// The options are those of `solve`, and are listed there.
const TEMPLATE: &str = "{about}\n\n{usage-heading} {usage}\n\nCommands:\n{subcommands}{after-help}";

const BRIEF: &str = "\
Try 'ninefold puzzle.sdk', or 'ninefold -' to paste a puzzle.
See also 'ninefold COMMAND -h', --help and --version.";

const EXAMPLES: &str = "\
Examples:
  ninefold puzzle.sdk               solve a file, in almost any layout
  ninefold puzzles/ -o solved.txt   solve a directory
  ninefold -                        paste a puzzle
  ninefold check newspaper.txt      find the typo in one
  ninefold solve --help             see the options of a command

Exit status:
  0  success
  1  a negative answer about some puzzle
  2  unreadable input, a timeout, bad usage or an I/O error";

/// Solve, check, rate, explain and generate Sudoku puzzles
#[derive(Parser)]
#[command(name = "ninefold", version, args_conflicts_with_subcommands = true)]
#[command(override_usage = "ninefold [COMMAND] [OPTIONS] [INPUT]...", help_template = TEMPLATE, after_help = BRIEF, after_long_help = EXAMPLES)]
#[command(about = "Solve, check, rate, explain and generate Sudoku puzzles", long_about = None)]
#[command(mut_args = |option| option.hide(true))]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: solve::Args,
}

#[derive(Subcommand)]
// Building only the command that is run shortens start-up.
#[command(defer = true)]
pub(super) enum Command {
    /// Solve puzzles (the default command)
    ///
    /// A puzzle with several solutions gets one, for 9×9 the smallest, and a warning.
    /// Exits 1 if any puzzle has no solution.
    #[command(verbatim_doc_comment)]
    Solve(solve::Args),
    /// Check that puzzles have one solution, and find typos
    ///
    /// Prints unique, multiple, unsolvable or unreadable. Exits 1 unless all are unique.
    #[command(verbatim_doc_comment)]
    Check(check::Args),
    /// Score answers against their puzzles
    ///
    /// Takes records that hold a puzzle and an answer, or the answers from a second file.
    /// Any valid solution is correct. A grid alone is checked against the rules.
    /// Exits 1 if any answer is wrong.
    #[command(verbatim_doc_comment)]
    Verify(verify::Args),
    /// Count solutions
    ///
    /// Prints the number, or N+ once the limit is reached. Any count is a success.
    #[command(verbatim_doc_comment)]
    Count(count::Args),
    /// Show the candidates that propagation alone leaves
    ///
    /// Exits 1 if that is enough to show that a puzzle has no solution.
    #[command(verbatim_doc_comment)]
    Candidates(candidates::Args),
    /// Show the next digit that a person can place
    ///
    /// The position may be a puzzle, or pencil marks as forums and 'ninefold candidates' print them.
    /// Exits 1 if it has a mistake, or if the puzzle does not have exactly one solution.
    #[command(verbatim_doc_comment)]
    Hint(hint::Args),
    /// Explain a whole solution, step by step
    ///
    /// Exits 1 if a puzzle does not have exactly one solution.
    #[command(verbatim_doc_comment)]
    Explain(explain::Args),
    /// Rate difficulty on Sudoku Explainer's scale
    ///
    /// Prints the rating, the band and the hardest technique.
    /// Exits 1 if a puzzle does not have exactly one solution.
    #[command(verbatim_doc_comment)]
    Rate(rate::Args),
    /// Generate puzzles, or a book of them
    ///
    /// Each has exactly one solution.
    /// Exits 1, keeping what was found, if the difficulty or the number of clues proves too rare.
    #[command(verbatim_doc_comment)]
    Generate(generate::Args),
    /// Make a draft proper, with no clue to spare
    ///
    /// Adds a few clues if it has several solutions, then removes all that can go.
    /// Exits 1 if a draft has no solution.
    #[command(verbatim_doc_comment)]
    Minimize(minimize::Args),
    /// Print puzzles unsolved: as read, canonical or shuffled
    Convert(convert::Args),
    /// Keep the puzzles that pass some tests
    ///
    /// Lines and rows of tables are printed as they stood, and other records as lines.
    /// Exits 1 if none is kept.
    #[command(verbatim_doc_comment)]
    Filter(filter::Args),
    /// Print completions for a shell
    Completions(manual::Completions),
    /// Print the manual page
    Man(manual::Man),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        // With no input named and nothing piped in, waiting would look like a hang.
        if let Some((name, [])) = self.inputs()
            && io::stdin().is_terminal()
        {
            return brief_help(Some(name).filter(|&name| name != "solve"));
        }
        match self {
            Self::Solve(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Count(args) => args.run(),
            Self::Candidates(args) => args.run(),
            Self::Hint(args) => args.run(),
            Self::Explain(args) => args.run(),
            Self::Rate(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Minimize(args) => args.run(),
            Self::Convert(args) => args.run(),
            Self::Filter(args) => args.run(),
            Self::Completions(args) => args.run(Cli::command()),
            Self::Man(args) => args.run(Cli::command()),
        }
    }

    /// The name and the inputs of a command that reads records.
    fn inputs(&self) -> Option<(&str, &[OsString])> {
        Some(match self {
            Self::Solve(args) => ("solve", &args.records.inputs),
            Self::Check(args) => ("check", &args.common.records.inputs),
            Self::Verify(args) => ("verify", &args.records.inputs),
            Self::Count(args) => ("count", &args.common.records.inputs),
            Self::Candidates(args) => ("candidates", &args.records.inputs),
            Self::Hint(args) => ("hint", &args.common.records.inputs),
            Self::Explain(args) => ("explain", &args.common.records.inputs),
            Self::Rate(args) => ("rate", &args.common.records.inputs),
            Self::Minimize(args) => ("minimize", &args.common.records.inputs),
            Self::Convert(args) => ("convert", &args.records.inputs),
            Self::Filter(args) => ("filter", &args.common.records.inputs),
            Self::Generate(_) | Self::Completions(_) | Self::Man(_) => return None,
        })
    }
}

fn brief_help(command: Option<&str>) -> anyhow::Result<Status> {
    let mut cli = Cli::command();
    cli.build();
    match command.and_then(|name| cli.find_subcommand_mut(name)) {
        Some(command) => command.print_help()?,
        None => cli.print_help()?,
    }
    Ok(Status::Success)
}
