//! `ninefold completions` and `ninefold man`, both made from the definitions of the commands.

use std::io::{self, Write};

use anyhow::Result;
use clap_mangen::Man as Page;

use crate::cli::Status;

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold completions bash > ~/.local/share/bash-completion/completions/ninefold
  ninefold completions fish > ~/.config/fish/completions/ninefold.fish")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold man | man -l -")]
pub struct Man {}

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
        top.render_title(&mut roff)?;
        top.render_name_section(&mut roff)?;
        top.render_synopsis_section(&mut roff)?;
        top.render_extra_section(&mut roff)?;
        for command in cli.get_subcommands() {
            // The manual page would otherwise omit the options that short help hides.
            let in_full = command.clone().mut_args(|own| own.hide_short_help(false));
            let (page, mut section) = (Page::new(in_full), Vec::new());
            page.render_synopsis_section(&mut section)?;
            page.render_description_section(&mut section)?;
            page.render_options_section(&mut section)?;
            page.render_extra_section(&mut section)?;
            let section = String::from_utf8(section)?.replace("\n.SH ", "\n.SS ");
            write!(roff, ".SH {}\n{section}", command.get_name().to_uppercase())?;
        }
        let roff = String::from_utf8(roff)?.replace(" EXTRA\n", " USAGE\n");
        io::stdout().write_all(roff.as_bytes())?;
        Ok(Status::Success)
    }
}
