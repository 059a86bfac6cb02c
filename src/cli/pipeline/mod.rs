//! The pipeline of a command that reads records: split, parse, run, write.

mod answer_file;
pub(super) mod batch;
mod case;
mod cases;
mod chunk;
mod chunk_size;
mod context;
mod kept_columns;
mod lookahead;
mod parser;
mod replies;
mod sink;
mod typed;

use std::cell::LazyCell;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, ensure};
use same_file::Handle;

use super::config::Config;
use super::destination::{Destination, Tree, refuse_missing_inputs, refuse_overwriting};
use super::messages::notes::Notes;
use super::messages::progress::Progress;
use super::sources::Source;
use crate::read::{KeptMarks, Options, Wanted};
use crate::write::text::Text;
use crate::write::{Column, Format, Printer};
pub(super) use answer_file::AnswerFile;
use batch::Stopped;
pub(super) use case::Case;
pub(super) use cases::Cases;
use chunk::{Chunk, Cutter};
use chunk_size::ChunkSize;
pub(super) use chunk_size::{ENGINE_CHUNK, SLOW_CHUNK};
use context::RunContext;
pub(super) use kept_columns::Puzzles;
use kept_columns::Request;
use parser::Parser;
pub(super) use replies::Replies;
pub(super) use sink::{Results, Sink};

/// What a run prints.
#[derive(Clone, Copy)]
enum Purpose<'a> {
    /// A result for each record.
    Report,
    /// Some of the records themselves. The field lists the command's other inputs, which are already read.
    Select(&'a [OsString]),
    /// What this function writes once all records are done.
    Summary(&'a dyn Fn(&Printer) -> Result<Text>),
    /// Nothing. The run only reads the inputs listed here, in place of the command's.
    Aside(&'a [OsString]),
}

/// A run over records.
pub(super) struct Run<'a> {
    config: &'a Config,
    columns: Vec<Column>,
    in_paragraphs: bool,
    in_lines: bool,
    puzzles: Puzzles,
    purpose: Purpose<'a>,
    options: Options,
    answers: Option<AnswerFile>,
}

impl<'a> Run<'a> {
    /// `columns` are those of `csv` and `json`, after `source`, `line` and `puzzle`.
    pub fn new(config: &'a Config, columns: &[Column]) -> Self {
        Self {
            config,
            columns: [&[Column::Source, Column::Line, Column::Puzzle], columns].concat(),
            in_paragraphs: false,
            in_lines: false,
            puzzles: Puzzles::AsRead,
            purpose: Purpose::Report,
            options: config.reading.clone(),
            answers: None,
        }
    }

    /// Whether a blank line sets the results apart in `line` format.
    pub fn in_paragraphs(self, in_paragraphs: bool) -> Self {
        Self {
            in_paragraphs,
            ..self
        }
    }

    /// Whether even a terminal gets bare lines, unless another format is asked for.
    pub fn in_lines(self, in_lines: bool) -> Self {
        Self { in_lines, ..self }
    }

    pub fn about(self, puzzles: Puzzles) -> Self {
        Self { puzzles, ..self }
    }

    /// Makes the run print only some records, perhaps verbatim. `others` are the command's other inputs.
    pub fn selecting(self, others: &'a [OsString]) -> Self {
        Self {
            purpose: Purpose::Select(others),
            ..self
        }
    }

    /// Makes the run read `inputs` in place of the command's, and print only messages.
    pub fn aside(self, inputs: &'a [OsString]) -> Self {
        Self {
            purpose: Purpose::Aside(inputs),
            ..self
        }
    }

    /// Whether the digits that a player has added to a puzzle are part of it, where a layout tells them apart.
    pub fn keeping_progress(mut self, keeps_progress: bool) -> Self {
        self.options.keeps_progress = keeps_progress;
        self
    }

    pub fn keeping_marks(mut self, marks: KeptMarks) -> Self {
        self.options.marks = marks;
        self
    }

    /// Gives each record its own answer, from `column` if given. `wanted` says how that is chosen.
    pub fn with_own_answers(mut self, wanted: Wanted, column: Option<String>) -> Self {
        (self.options.wanted, self.options.answer_column) = (wanted, column);
        self
    }

    /// Gives each record its answers from a file, if there is one.
    pub fn with_answers(self, answers: Option<AnswerFile>) -> Self {
        Self { answers, ..self }
    }

    /// Whether the command asks for each record's own fields.
    pub fn needing_fields(mut self, needs_fields: bool) -> Self {
        self.options.keeps_columns = needs_fields;
        self
    }

    /// Makes the run print only what `summary` writes at its end.
    pub fn summed_up(self, summary: &'a dyn Fn(&Printer) -> Result<Text>) -> Self {
        Self {
            purpose: Purpose::Summary(summary),
            ..self
        }
    }

    /// Calls `work` on each chunk of about `size` records, on as many threads as are wanted.
    pub fn each_chunk(
        self,
        size: usize,
        work: impl Fn(&mut Cases) -> Result<(), Stopped> + Sync,
    ) -> Result<Notes> {
        self.run(size, &work)
    }

    /// `work` is a trait object, so that this function is compiled once and not for each command.
    fn run(
        self,
        size: usize,
        work: &(dyn Fn(&mut Cases) -> Result<(), Stopped> + Sync),
    ) -> Result<Notes> {
        let (sources, others) = self.sources()?;
        let (mut context, destination) = self.destination(&sources, &others)?;
        let options = Options {
            keeps_columns: self.options.keeps_columns || context.request.is_some(),
            ..self.options.clone()
        };
        if context.is_typed {
            typed::invite();
        }
        let length = LazyCell::new(|| Source::length_of(&sources));
        // A progress bar would get in the way of someone who is typing.
        let progress = if context.is_typed {
            Progress::default()
        } else {
            Progress::new(|| *length)
        };
        let mut sink = Sink::new(destination, progress);
        context.watch = sink.progress.watch();
        let chunk_size = ChunkSize::new(size, sources.len(), || *length);
        let threads = LazyLock::new(|| context.threads());
        let own_output = Handle::stdout()
            .ok()
            .filter(|out| out.as_file().metadata().is_ok_and(|file| file.is_file()));
        let mut cutter = Cutter::new(sources, own_output);
        let parser = Parser::new(options, self.answers);
        let is_trickling = AtomicBool::new(true);
        batch::run(
            || {
                if is_trickling.load(Relaxed) {
                    1
                } else {
                    *threads
                }
            },
            |(chunk, _): &mut (Chunk, Results)| {
                let bytes =
                    chunk_size.next(cutter.bytes_read(), parser.bytes_a_record(), || *threads);
                let has_more = cutter.cut(chunk, bytes, size, &parser.options);
                is_trickling.store(cutter.is_trickling, Relaxed);
                has_more
            },
            |(chunk, results), turn| {
                parser.parse(chunk, &context);
                work(&mut Cases {
                    context: &context,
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
        // Verdicts on answers that are out of step must not replace a file.
        if let Some(Err(error)) = parser.into_answers().map(AnswerFile::finish) {
            sink.fail(error);
        }
        if let Purpose::Summary(summary) = self.purpose {
            sink.conclude(summary(&context.printer));
        }
        sink.finish()
    }

    /// The sources that this run reads, and the command's other sources.
    fn sources(&self) -> Result<(Vec<Source>, Vec<Source>)> {
        let (inputs, others) = match self.purpose {
            Purpose::Report | Purpose::Summary(_) => (&self.config.inputs[..], &[][..]),
            Purpose::Select(others) => (&self.config.inputs[..], others),
            Purpose::Aside(inputs) => (inputs, &[][..]),
        };
        let mut sources = Source::list(inputs, self.config.out_dir.as_deref());
        if sources.is_empty() {
            sources.push(Source::Stdin);
        }
        let others = Source::list(others, None);
        let from_stdin = self
            .all_sources(&sources, &others)
            .filter(|source| matches!(source, Source::Stdin));
        ensure!(
            from_stdin.count() <= 1,
            "standard input can be read only once"
        );
        Ok((sources, others))
    }

    fn all_sources(
        &'a self,
        sources: &'a [Source],
        others: &'a [Source],
    ) -> impl Iterator<Item = &'a Source> {
        sources
            .iter()
            .chain(others)
            .chain(self.answers.iter().map(|file| &file.source))
    }

    fn request(&self) -> Option<Request> {
        Some(Request {
            fields: self
                .config
                .fields
                .clone()
                .filter(|_| matches!(self.purpose, Purpose::Report | Purpose::Select(_)))?,
            own: self.columns.clone(),
            has_header: self.config.output.format == Some(Format::Csv),
            puzzles: self.puzzles,
        })
    }

    /// Decides how the results are shown and where they go. Fails if writing there would destroy an input.
    fn destination(
        &self,
        sources: &[Source],
        others: &[Source],
    ) -> Result<(RunContext, Destination)> {
        let (output, request) = (&self.config.output, self.request());
        let (file, out_dir) = match self.purpose {
            Purpose::Aside(_) => (None, None),
            _ => (output.file.as_deref(), self.config.out_dir.as_deref()),
        };
        let plain = output.printer(&self.columns, out_dir.is_some());
        let printer = Printer {
            format: match self.purpose {
                Purpose::Report if !self.in_lines => plain.format,
                Purpose::Summary(_) => plain.format,
                Purpose::Report | Purpose::Select(_) => plain.format.or(Some(Format::Line)),
                Purpose::Aside(_) => Some(Format::Line),
            },
            columns: plain
                .columns
                .filter(|_| request.is_none() && !matches!(self.purpose, Purpose::Summary(_))),
            with_source: self.config.with_source,
            in_paragraphs: self.in_paragraphs,
            ..plain
        };
        let tree = out_dir
            .map(|directory| Tree::new(directory, printer.format_at(0), sources))
            .transpose()?;
        let targets = file.into_iter().chain(tree.iter().flat_map(Tree::targets));
        refuse_overwriting(targets, self.all_sources(sources, others))?;
        refuse_missing_inputs(file, sources)?;
        let destination = Destination::new(file, tree, &printer)?;
        let context = RunContext {
            has_several_sources: sources.len() > 1,
            is_streamed: matches!(sources, [Source::Stdin]) && !io::stdout().is_terminal(),
            is_typed: sources.iter().any(|source| matches!(source, Source::Stdin))
                && io::stdin().is_terminal(),
            splits_by_source: out_dir.is_some(),
            lines_up: matches!(self.purpose, Purpose::Report),
            request,
            config: self.config.clone(),
            lookahead: Default::default(),
            watch: Default::default(),
            printer,
        };
        Ok((context, destination))
    }
}
