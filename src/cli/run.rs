//! A command's arguments, checked and turned into a pipeline.

use std::cell::LazyCell;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use same_file::Handle;

use super::args::{InputArgs, OutputArgs};
use super::companion::Companion;
use super::destination::{Destination, Tree, refuse_overwriting};
use super::notes::Notes;
use super::page::{Page, Setting};
use super::progress::Progress;
use super::share::Shares;
use super::sink::{Parcel, Sink};
use crate::batch::{self, Stopped};
use crate::input::{Chunk, Input, Options, Source};
use crate::output::{Column, Layout};

/// A run over records.
pub(super) struct Run<'a, const HTML: bool> {
    inputs: &'a InputArgs,
    output: &'a OutputArgs<HTML>,
    columns: Vec<Column>,
    in_paragraphs: bool,
    wants_answers: bool,
    companion: Option<Companion>,
}

impl<'a, const HTML: bool> Run<'a, HTML> {
    /// `columns` are those of `csv` and `json`, after `source`, `line` and `puzzle`.
    pub fn new(inputs: &'a InputArgs, output: &'a OutputArgs<HTML>, columns: &[Column]) -> Self {
        let columns = [&["source", "line", "puzzle"], columns].concat();
        Self {
            inputs,
            output,
            columns,
            in_paragraphs: false,
            wants_answers: false,
            companion: None,
        }
    }

    /// Whether a blank line sets the results apart in `line` format.
    pub fn in_paragraphs(self, in_paragraphs: bool) -> Self {
        Self {
            in_paragraphs,
            ..self
        }
    }

    /// Gives each record an answer: the next of the `companion`, or else its own.
    pub fn with_answers(self, companion: Option<Companion>) -> Self {
        Self {
            wants_answers: companion.is_none(),
            companion,
            ..self
        }
    }

    /// Calls `work` on each chunk of up to about `size` records, on as many threads as are wanted.
    pub fn each_chunk(
        mut self,
        size: usize,
        work: impl Fn(&mut Page) -> Result<(), Stopped> + Sync,
    ) -> Result<Notes> {
        let (inputs, output) = (self.inputs, self.output);
        let sources = self.sources()?;
        let layout = Layout {
            with_source: inputs.with_source,
            ..output.layout(self.columns, inputs.out_dir.is_some())?
        };
        let tree = inputs
            .out_dir
            .as_deref()
            .map(|directory| Tree::new(directory, layout.format_at(0), &sources))
            .transpose()?;
        let targets = output
            .file()
            .into_iter()
            .chain(tree.iter().flat_map(Tree::targets));
        refuse_overwriting(
            targets,
            sources
                .iter()
                .chain(self.companion.iter().map(|companion| &companion.source)),
        )?;
        let setting = Setting {
            has_several_sources: sources.len() > 1,
            is_streamed: matches!(sources[..], [Source::Stdin]) && !io::stdout().is_terminal(),
            splits_by_source: tree.is_some(),
            in_paragraphs: self.in_paragraphs,
            layout,
        };
        let length = LazyCell::new(|| Source::length_of(&sources));
        let mut sink = Sink::new(
            Destination::new(output.file(), tree, &setting.layout)?,
            progress(&sources, || *length),
        );

        let own_output = Handle::stdout()
            .ok()
            .filter(|out| out.as_file().metadata().is_ok_and(|file| file.is_file()));
        let shares = Shares::new(size, sources.len(), || *length);
        let threads = LazyLock::new(|| output.threads());
        let mut input = Input::new(
            sources,
            Options::new(inputs.column.clone(), self.wants_answers),
            own_output,
        );
        batch::run(
            || *threads,
            |(chunk, _): &mut (Chunk, Parcel)| {
                input.read(chunk, shares.next(input.bytes_read(), || *threads));
                self.companion
                    .iter_mut()
                    .for_each(|companion| companion.accompany(&mut chunk.records));
                !chunk.is_last
            },
            |(chunk, parcel), turn| {
                work(&mut Page {
                    setting: &setting,
                    chunk,
                    parcel,
                    turn,
                })
            },
            |(chunk, parcel), sink| {
                sink.deliver(parcel)?;
                sink.progress.advance(chunk.bytes, sink.notes.records);
                Ok(())
            },
            &mut sink,
        );
        sink.notes.require_records();
        let notes = sink.finish()?;
        self.companion.map_or(Ok(()), Companion::finish)?;
        Ok(notes)
    }

    fn sources(&self) -> Result<Vec<Source>> {
        let skip: Option<&Path> = self.inputs.out_dir.as_deref();
        let list = |(index, argument): (usize, &OsString)| Source::list(argument, index + 1, skip);
        let mut sources: Vec<Source> = self
            .inputs
            .inputs
            .iter()
            .enumerate()
            .flat_map(list)
            .collect();
        if sources.is_empty() {
            sources.push(Source::Stdin);
        }
        let companion = self.companion.iter().map(|companion| &companion.source);
        let from_stdin = sources
            .iter()
            .chain(companion)
            .filter(|source| matches!(source, Source::Stdin))
            .count();
        ensure!(from_stdin <= 1, "standard input can be read only once");
        Ok(sources)
    }
}

fn progress(sources: &[Source], length: impl FnOnce() -> Option<u64>) -> Progress {
    // A spinner would get in the way of someone who is typing.
    if sources.iter().any(|source| matches!(source, Source::Stdin)) && io::stdin().is_terminal() {
        return Progress::default();
    }
    Progress::new(length)
}
