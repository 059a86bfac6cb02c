//! The commands, a file each.

mod candidates;
mod check;
mod convert;
mod count;
mod explain;
mod filter;
mod generate;
mod hint;
mod manual;
mod minimize;
mod prelude;
mod rate;
mod shared;
mod solve;
mod verify;

use std::io::{self, IsTerminal};

use clap::{CommandFactory, Parser, Subcommand};

use prelude::{Config, RecordArgs, Result, Status};

/// The top-level help. It lists no options, since they belong to `solve` and appear in its help.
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
    /// A puzzle with several solutions gets one, and a warning. For standard 9×9 it is the smallest.
    /// Exits 1 if any puzzle has no solution.
    Solve(solve::Args),
    /// Check that puzzles have one solution, and find typos
    ///
    /// Prints unique, multiple, unsolvable or unreadable. Exits 1 unless all are unique.
    Check(check::Args),
    /// Score answers against their puzzles
    ///
    /// Takes records that hold a puzzle and an answer, or the answers from a second file.
    /// Any valid solution is correct. A grid alone is checked against the rules.
    /// Exits 1 if any answer is wrong.
    Verify(verify::Args),
    /// Count solutions
    ///
    /// Prints the number, or N+ once the limit is reached. Any count is a success.
    Count(count::Args),
    /// Show the candidates that propagation alone leaves
    ///
    /// Exits 1 if that is enough to show that a puzzle has no solution.
    Candidates(candidates::Args),
    /// Show the way to the next digit
    ///
    /// The position may be a puzzle, or pencil marks as forums and 'ninefold candidates' print them.
    /// Exits 1 if it has a mistake, or if the puzzle does not have exactly one solution.
    Hint(hint::Args),
    /// Explain a whole solution, step by step
    ///
    /// Exits 1 if a puzzle does not have exactly one solution.
    Explain(explain::Args),
    /// Rate difficulty
    ///
    /// Prints the rating, the band and the hardest technique.
    /// The rating is on Sudoku Explainer's scale, for standard puzzles alone.
    /// Exits 1 if a puzzle does not have exactly one solution.
    Rate(rate::Args),
    /// Generate puzzles, or a book of them
    ///
    /// Each has exactly one solution.
    /// Exits 1, keeping what was found, if the difficulty or the number of clues proves too rare.
    Generate(generate::Args),
    /// Make a draft proper, with no clue to spare
    ///
    /// Adds a few clues if it has several solutions, then removes all that can go. Its rules stay.
    /// Exits 1 if a draft has no solution.
    Minimize(minimize::Args),
    /// Print puzzles unsolved: as text, pictures or links
    Convert(convert::Args),
    /// Keep the puzzles that pass some tests
    ///
    /// Lines and rows of tables are printed as they stood, and other records as lines.
    /// Exits 1 if none is kept.
    Filter(filter::Args),
    /// Print completions for a shell
    Completions(manual::Completions),
    /// Print the manual page
    Man(manual::Man),
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Solve(args) => args.run(&config("solve", &args.records)?),
            Self::Check(args) => args.run(&config("check", &args.records)?),
            Self::Verify(args) => args.run(&config("verify", &args.records)?),
            Self::Count(args) => args.run(&config("count", &args.records)?),
            Self::Candidates(args) => args.run(&config("candidates", &args.records)?),
            Self::Hint(args) => args.run(&config("hint", &args.records)?),
            Self::Explain(args) => args.run(&config("explain", &args.records)?),
            Self::Rate(args) => args.run(&config("rate", &args.records)?),
            Self::Minimize(args) => args.run(&config("minimize", &args.records)?),
            Self::Convert(args) => args.run(&config("convert", &args.records)?),
            Self::Filter(args) => args.run(&config("filter", &args.records)?),
            Self::Generate(args) => args.run(),
            Self::Completions(args) => args.run(Cli::command()),
            Self::Man(args) => args.run(Cli::command()),
        }
    }
}

/// The settings of a command that reads records.
fn config<const FORMATS: usize>(name: &str, args: &RecordArgs<FORMATS>) -> Result<Config> {
    // With no input named and nothing piped in, waiting would look like a hang.
    if args.inputs.is_empty() && io::stdin().is_terminal() {
        let mut cli = Cli::command();
        cli.build();
        match cli.find_subcommand_mut(name) {
            Some(command) if name != "solve" => command.print_help()?,
            _ => cli.print_help()?,
        }
        std::process::exit(0);
    }
    args.check()
}
