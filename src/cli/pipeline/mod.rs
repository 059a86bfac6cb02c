//! A command's arguments, checked and turned into a pipeline: cut, decode, work, deliver.

mod answer_file;
mod case;
mod cases;
mod chunk;
mod chunk_size;
mod decoder;
mod searches;
mod setting;
mod sink;

use std::cell::LazyCell;
use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, ensure};
use same_file::Handle;

use super::args::{RecordArgs, TimeoutArg};
use super::destination::{Destination, Tree, refuse_overwriting};
use super::messages::notes::Notes;
use super::messages::progress::Progress;
use super::sources::Source;
use crate::batch::{self, Stopped};
use crate::input::{Options, Wanted};
use crate::output::{Column, Printer};
pub(super) use answer_file::AnswerFile;
pub(super) use case::Case;
pub(super) use cases::Cases;
use chunk::{Chunk, Cutter};
use chunk_size::ChunkSize;
pub(super) use chunk_size::{ENGINE_CHUNK, SLOW_CHUNK};
use decoder::Decoder;
use setting::Setting;
pub(super) use sink::{Results, Sink};

/// A run over records.
pub(super) struct Run<'a, const FORMATS: usize> {
    args: &'a RecordArgs<FORMATS>,
    columns: Vec<Column>,
    in_paragraphs: bool,
    options: Options,
    answers: Option<AnswerFile>,
    timeout: Option<Duration>,
}

impl<'a, const FORMATS: usize> Run<'a, FORMATS> {
    /// `columns` are those of `csv` and `json`, after `source`, `line` and `puzzle`.
    pub fn new(args: &'a RecordArgs<FORMATS>, columns: &[Column]) -> Self {
        Self {
            args,
            columns: [&[Column::Source, Column::Line, Column::Puzzle], columns].concat(),
            in_paragraphs: false,
            options: Options {
                column: args.column.clone(),
                rules: args.rules.clone().into(),
                // They know only standard puzzles.
                takes_shortcuts: args.rules.is_empty(),
                ..Options::default()
            },
            answers: None,
            timeout: None,
        }
    }

    /// Whether a blank line sets the results apart in `line` format.
    pub fn in_paragraphs(self, in_paragraphs: bool) -> Self {
        Self {
            in_paragraphs,
            ..self
        }
    }

    pub fn with_timeout(self, arg: &TimeoutArg) -> Self {
        Self {
            timeout: arg.timeout,
            ..self
        }
    }

    pub fn keeping_marks(mut self, keeps_marks: bool) -> Self {
        self.options.keeps_marks = keeps_marks;
        self
    }

    /// Gives each record an answer: the next in `file`, or else its own, from `column` if given.
    pub fn with_answers(mut self, file: Option<AnswerFile>, column: Option<String>) -> Self {
        if file.is_none() {
            (self.options.wanted, self.options.answer_column) = (Wanted::Pairs, column);
        }
        Self {
            answers: file,
            ..self
        }
    }

    /// Calls `work` on each chunk of about `size` records, on as many threads as are wanted.
    pub fn each_chunk(
        self,
        size: usize,
        work: impl Fn(&mut Cases) -> Result<(), Stopped> + Sync,
    ) -> Result<Notes> {
        let sources = self.sources()?;
        let options = Options {
            terms: self.args.terms()?,
            ..self.options.clone()
        };
        let (mut setting, destination) = self.destination(&sources)?;
        let length = LazyCell::new(|| Source::length_of(&sources));
        let mut sink = Sink::new(destination, progress(&sources, || *length));
        setting.watch = sink.progress.watch();
        let chunk_size = ChunkSize::new(size, sources.len(), || *length);
        let threads = LazyLock::new(|| setting.threads());
        let own_output = Handle::stdout()
            .ok()
            .filter(|out| out.as_file().metadata().is_ok_and(|file| file.is_file()));
        let mut cutter = Cutter::new(sources, own_output);
        let decoder = Decoder::new(options, self.answers);
        batch::run(
            || *threads,
            |(chunk, _): &mut (Chunk, Results)| {
                let bytes =
                    chunk_size.next(cutter.bytes_read(), decoder.bytes_a_record(), || *threads);
                cutter.cut(chunk, bytes, size)
            },
            |(chunk, results), turn| {
                decoder.decode(chunk);
                work(&mut Cases {
                    setting: &setting,
                    chunk,
                    results,
                    turn,
                })
            },
            |(chunk, results), sink| {
                sink.deliver(results)?;
                sink.progress.advance(chunk.bytes, sink.notes.records);
                Ok(())
            },
            &mut sink,
        );
        sink.notes.require_records();
        let notes = sink.finish()?;
        decoder.into_answers().map_or(Ok(()), AnswerFile::finish)?;
        Ok(notes)
    }

    fn sources(&self) -> Result<Vec<Source>> {
        let mut sources = Source::list(&self.args.inputs, self.args.out_dir.as_deref());
        if sources.is_empty() {
            sources.push(Source::Stdin);
        }
        let from_stdin = self
            .with_answer_file(&sources)
            .filter(|source| matches!(source, Source::Stdin));
        ensure!(
            from_stdin.count() <= 1,
            "standard input can be read only once"
        );
        Ok(sources)
    }

    fn with_answer_file(&'a self, sources: &'a [Source]) -> impl Iterator<Item = &'a Source> {
        sources
            .iter()
            .chain(self.answers.iter().map(|file| &file.source))
    }

    /// How the results are shown and where they go, unless that would destroy an input.
    fn destination(&self, sources: &[Source]) -> Result<(Setting, Destination)> {
        let RecordArgs {
            output, out_dir, ..
        } = self.args;
        let printer = Printer {
            with_source: self.args.with_source,
            in_paragraphs: self.in_paragraphs,
            ..output.printer(self.columns.clone(), out_dir.is_some())?
        };
        let tree = out_dir
            .as_deref()
            .map(|directory| Tree::new(directory, printer.format_at(0), sources))
            .transpose()?;
        let targets = output
            .file()
            .into_iter()
            .chain(tree.iter().flat_map(Tree::targets));
        refuse_overwriting(targets, self.with_answer_file(sources))?;
        let destination = Destination::new(output.file(), tree, &printer)?;
        let setting = Setting {
            has_several_sources: sources.len() > 1,
            is_streamed: matches!(sources, [Source::Stdin]) && !io::stdout().is_terminal(),
            splits_by_source: out_dir.is_some(),
            jobs: output.jobs,
            scouts: Default::default(),
            timeout: self.timeout,
            watch: Default::default(),
            printer,
        };
        Ok((setting, destination))
    }
}

fn progress(sources: &[Source], length: impl FnOnce() -> Option<u64>) -> Progress {
    // A spinner would get in the way of someone who is typing.
    if sources.iter().any(|source| matches!(source, Source::Stdin)) && io::stdin().is_terminal() {
        return Progress::default();
    }
    Progress::new(length)
}
