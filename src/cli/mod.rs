//! The command line: the only code that prints, or decides an exit status.

mod args;
mod choices;
mod commands;
mod config;
mod destination;
mod messages;
mod pipeline;
mod ranges;
mod sources;
mod status;

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::process::ExitCode;

use anyhow::bail;
use clap::{CommandFactory, Parser, Subcommand};

use crate::write::text::printable;
use commands::{Cli, Command};
use messages::tell;
use status::{CutShort, Status};

/// Runs the program. This is not part of the library's interface.
pub fn main() -> ExitCode {
    // On Windows, escapes must be turned on and wildcards expanded. Elsewhere these do nothing.
    anstyle_query::windows::enable_ansi_colors();
    let status = parse(wild::args_os().collect())
        .and_then(Command::run)
        .unwrap_or_else(|error| {
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
            {
                return error
                    .downcast_ref()
                    .map_or(Status::Success, |&CutShort(status)| status);
            }
            tell(&format!("ninefold: {}", printable(&format!("{error:#}"))));
            Status::Error
        });
    ExitCode::from(status as u8)
}

/// The command to run: `solve`, unless the first argument that is no option names another.
fn parse(mut arguments: Vec<OsString>) -> anyhow::Result<Command> {
    arguments
        .get(1)
        .map_or(Ok(()), |first| refuse_mistyped(first))?;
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
fn refuse_mistyped(argument: &OsStr) -> anyhow::Result<()> {
    let is_word =
        |word: &&str| word.chars().all(char::is_alphabetic) && !Command::has_subcommand(word);
    let Some(word) = argument
        .to_str()
        .filter(is_word)
        .filter(|word| !Path::new(word).exists())
    else {
        return Ok(());
    };
    let cli = Cli::command();
    let scores = cli.get_subcommands().map(|command| {
        (
            strsim::jaro(command.get_name(), &word.to_lowercase()),
            command.get_name(),
        )
    });
    match scores.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((0.75.., name)) => {
            bail!("'{word}' is neither a command nor a file; did you mean 'ninefold {name}'?")
        }
        _ => Ok(()),
    }
}
