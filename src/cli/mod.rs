//! The command line: the only code that prints, or decides an exit status.

mod args;
mod commands;
mod companion;
mod destination;
mod notes;
mod page;
mod progress;
mod replace;
mod run;
mod sink;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::bail;
use clap::{CommandFactory, Parser};

use crate::output::text::printable;
use commands::{Cli, Command};

/// How a run ended. The highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Success = 0,
    /// The answer about some puzzle was no.
    Negative = 1,
    /// Unreadable input, bad usage or an I/O error.
    Error = 2,
}

/// Runs the program. This is not part of the library's interface.
pub fn main() -> ExitCode {
    let status = parse(std::env::args_os().collect())
        .and_then(Command::run)
        .unwrap_or_else(|error| {
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
            {
                return Status::Success;
            }
            tell(&format!("ninefold: {}", printable(&format!("{error:#}"))));
            Status::Error
        });
    ExitCode::from(status as u8)
}

/// Writes a line to standard error. If even that fails, there is nobody to tell.
fn tell(message: &str) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// The command to run: `solve`, unless the first argument that is no option names another.
fn parse(mut arguments: Vec<OsString>) -> anyhow::Result<Command> {
    let cli = Cli::parse_from(&arguments);
    if let Some(command) = cli.command {
        return Ok(command);
    }
    let first = cli
        .solve
        .inputs
        .inputs
        .first()
        .filter(|_| !arguments.iter().any(|argument| argument == "--"));
    if let Some(word) = first
        .and_then(|first| first.to_str())
        .filter(|word| word.chars().all(char::is_alphabetic))
    {
        let commands = Cli::command();
        let likeness = |name: &&str| (1000.0 * strsim::jaro(name, &word.to_lowercase())) as u32;
        match commands
            .get_subcommands()
            .map(clap::Command::get_name)
            .max_by_key(likeness)
        {
            Some(name) if name == word => {
                let at = arguments
                    .iter()
                    .skip(1)
                    .position(|argument| argument == word)
                    .unwrap_or(0);
                arguments[1..=at + 1].rotate_right(1);
                return parse(arguments);
            }
            Some(name) if likeness(&name) > 750 && !Path::new(word).exists() => {
                bail!("'{word}' is neither a command nor a file; did you mean 'ninefold {name}'?")
            }
            _ => {}
        }
    }
    Ok(Command::Solve(cli.solve))
}
