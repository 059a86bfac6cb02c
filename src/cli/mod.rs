//! The command line: the only code that prints, or decides an exit status.

mod args;
mod batch;
mod commands;
mod config;
mod destination;
mod messages;
mod pipeline;
mod sources;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use anyhow::bail;
use clap::{CommandFactory, Parser, Subcommand};

use crate::write::printable;
use commands::{Cli, Command};
use messages::tell;

/// How a run ended. The highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Success = 0,
    /// The answer about some puzzle was no.
    Negative = 1,
    /// Unreadable input, a puzzle left without an answer, bad usage or an I/O error.
    Error = 2,
}

/// The status that a run had reached when it could write no more.
#[derive(Debug, thiserror::Error)]
#[error("stopped")]
struct CutShort(pub Status);

/// Runs the program. This is not part of the library's interface.
pub fn main() -> ExitCode {
    // On Windows, escapes must be turned on and wildcards expanded. Elsewhere these do nothing.
    anstyle_query::windows::enable_ansi_colors();
    let status = parse(wild::args_os().collect()).and_then(Command::run);
    ExitCode::from(status.unwrap_or_else(report) as u8)
}

/// Tells what ended the run, unless that was only a closed pipe.
fn report(error: anyhow::Error) -> Status {
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        let reached = error.downcast_ref::<CutShort>();
        return reached.map_or(Status::Success, |reached| reached.0);
    }
    tell(&format!("ninefold: {}", printable(&format!("{error:#}"))));
    Status::Error
}

/// The command to run: `solve`, unless the first argument that is no option names another.
fn parse(mut arguments: Vec<OsString>) -> anyhow::Result<Command> {
    if let Some(word) = arguments.get(1).and_then(|first| first.to_str()) {
        refuse_mistyped(word)?;
    }
    let is_first_input = |at: usize| {
        Cli::try_parse_from(&arguments[..=at])
            .is_ok_and(|cli| cli.command.is_none() && cli.solve.records.inputs.len() == 1)
    };
    let mut places = (2..arguments.len()).take_while(|&at| arguments[at - 1] != "--");
    let is_name = |at: usize| arguments[at].to_str().is_some_and(Command::has_subcommand);
    if let Some(at) =
        places.find(|&at| is_name(at) && is_first_input(at) && !is_first_input(at - 1))
    {
        arguments[1..=at].rotate_right(1);
    }
    let cli = Cli::parse_from(&arguments);
    Ok(cli.command.unwrap_or(Command::Solve(cli.solve)))
}

/// Fails if a word that names no command and no file is much like a command's name.
fn refuse_mistyped(word: &str) -> anyhow::Result<()> {
    let is_word = word.chars().all(char::is_alphabetic);
    if !is_word || Command::has_subcommand(word) || Path::new(word).exists() {
        return Ok(());
    }
    let (cli, lower) = (Cli::command(), word.to_lowercase());
    let names = cli.get_subcommands().map(|command| command.get_name());
    let scores = names.map(|name| (strsim::jaro(name, &lower), name));
    if let Some((0.75.., name)) = scores.max_by(|a, b| a.0.total_cmp(&b.0)) {
        bail!("'{word}' is neither a command nor a file; did you mean 'ninefold {name}'?");
    }
    Ok(())
}
