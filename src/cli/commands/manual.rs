//! `ninefold completions` and `ninefold man`, both made from the definitions of the commands.

use std::io::{self, Write};

use anyhow::Result;
use clap_mangen::Man as Page;

use crate::cli::status::Status;

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold completions bash > ~/.local/share/bash-completion/completions/ninefold
  ninefold completions fish > ~/.config/fish/completions/ninefold.fish")]
pub(in crate::cli) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold man | man -l -")]
pub(in crate::cli) struct Man {}

impl Completions {
    pub(super) fn run(&self, mut cli: clap::Command) -> Result<Status> {
        // `generate` panics if it cannot write, so it is given memory to write to.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "ninefold", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Success)
    }
}

impl Man {
    /// One page, with a section for each command.
    pub(super) fn run(&self, cli: clap::Command) -> Result<Status> {
        let mut cli = cli.disable_help_subcommand(true);
        cli.build();
        let (top, mut roff) = (Page::new(cli.clone()), Vec::new());
        let parts = [
            Page::render_title,
            Page::render_name_section,
            Page::render_synopsis_section,
            Page::render_extra_section,
        ];
        parts
            .iter()
            .try_for_each(|render| render(&top, &mut roff))?;
        for command in cli.get_subcommands() {
            // The manual page would otherwise omit the options that short help hides.
            let command = command
                .clone()
                .mut_args(|option| option.hide_short_help(false));
            let (page, mut section) = (Page::new(command.clone()), Vec::new());
            let parts = [
                Page::render_synopsis_section,
                Page::render_description_section,
                Page::render_options_section,
                Page::render_extra_section,
            ];
            parts
                .iter()
                .try_for_each(|render| render(&page, &mut section))?;
            writeln!(roff, ".SH {}", command.get_name().to_uppercase())?;
            roff.extend(
                String::from_utf8(section)?
                    .replace("\n.SH ", "\n.SS ")
                    .bytes(),
            );
        }
        io::stdout().write_all(
            String::from_utf8(roff)?
                .replace(" EXTRA\n", " USAGE\n")
                .as_bytes(),
        )?;
        Ok(Status::Success)
    }
}
