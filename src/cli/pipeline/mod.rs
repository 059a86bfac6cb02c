//! The pipeline of a command that reads records: split, parse, run, write.

mod answer_file;
mod case;
mod cases;
mod chunk;
mod chunk_size;
mod kept_columns;
mod lookahead;
mod parser;
mod replies;
mod sink;

use std::cell::LazyCell;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail, ensure};

use super::batch::{self, Flush, lock};
use super::config::Config;
use super::destination::{Destination, Tree, refuse_missing_inputs, refuse_overwriting};
use super::messages::{Notes, Progress, Watch, Watched, invite_typing};
use super::sources::Source;
use crate::read::Options;
use crate::solve::{Deadline, Solvers};
use crate::write::{Column, Format, Printer, Text};
pub use answer_file::AnswerFile;
pub use case::{Case, Flow};
pub use cases::Cases;
use chunk::{Block, Chunk, Cutter};
use chunk_size::ChunkSize;
pub use chunk_size::{ENGINE_CHUNK, SLOW_CHUNK};
pub use kept_columns::Puzzles;
use kept_columns::{Kept, Model, Request};
use lookahead::Lookahead;
use parser::Parser;
pub use replies::Replies;
pub use sink::{Results, Sink};

/// What a run prints.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// A result for each record.
    Report,
    /// Some of the records themselves. The field lists the command's other inputs, which are already read.
    Select(&'a [OsString]),
    /// What this function writes once all records are done.
    Summary(&'a dyn Fn(&Printer) -> Result<Text>),
    /// Nothing. The run only reads the inputs listed here, in place of the command's.
    Aside(&'a [OsString]),
}

/// A run over records, which a command adjusts before it calls [`Run::each_chunk`].
pub struct Run<'a> {
    config: &'a Config,
    /// The columns of `csv` and `json`.
    pub columns: Vec<Column>,
    /// Whether a blank line sets the results apart in `line` format.
    pub in_paragraphs: bool,
    /// Whether even a terminal gets bare lines, unless another format is asked for.
    pub in_lines: bool,
    pub puzzles: Puzzles,
    pub purpose: Purpose<'a>,
    pub reading: Options,
    pub answers: Option<AnswerFile>,
}

type Work<'a> = &'a (dyn Fn(&mut Cases) -> Flow + Sync);

/// What is the same for every chunk of a run.
struct Context<'a> {
    config: &'a Config,
    printer: Printer,
    has_several_sources: bool,
    /// Whether the records come from a pipe. How many have arrived is then a matter of timing,
    /// which must not show in the results.
    is_streamed: bool,
    /// Whether a person is typing or pasting the records.
    is_typed: bool,
    splits_by_source: bool,
    /// Whether every record gets a result, even if that is only `unreadable`.
    lines_up: bool,
    /// Set if the input's own columns are wanted.
    request: Option<Request>,
    lookahead: Lookahead,
    watch: Watch,
}

impl Context<'_> {
    /// The solvers, with the time limit running. Until they are dropped, the progress bar may name `origin`.
    fn search(&self, origin: impl FnOnce() -> String) -> Watched<Solvers> {
        let (engine, deadline) = (self.config.engine, Deadline::after(self.config.timeout));
        self.watch.hold(origin, Solvers { engine, deadline })
    }
}

impl<'a> Run<'a> {
    /// `columns` come after `source`, `line` and `puzzle`.
    pub fn new(config: &'a Config, columns: &[Column]) -> Self {
        Self {
            config,
            columns: [&[Column::Source, Column::Line, Column::Puzzle], columns].concat(),
            in_paragraphs: false,
            in_lines: false,
            puzzles: Puzzles::AsRead,
            purpose: Purpose::Report,
            reading: config.reading.clone(),
            answers: None,
        }
    }

    /// Calls `work` on each chunk of about `size` records, on as many threads as are wanted.
    pub fn each_chunk(mut self, size: usize, work: Work) -> Result<Notes> {
        let (sources, mut context, destination) = self.prepare()?;
        let length = LazyCell::new(|| Source::length_of(&sources));
        let progress = if context.is_typed {
            invite_typing();
            Progress::default()
        } else {
            Progress::new(|| *length)
        };
        context.watch = Watch::clone(&progress);
        self.reading.keeps_columns |= context.request.is_some();
        let mut sink = Sink::new(destination, progress);
        // Asking very many files for their sizes costs more than it gains.
        let chunk_size = ChunkSize::new(size, (sources.len() <= 1000).then(|| *length).flatten());
        let mut cutter = Cutter::new(sources);
        let parser = Parser::new(self.reading, self.answers);
        let threads = LazyLock::new(|| context.config.output.threads());
        let is_busy = AtomicBool::new(false);

        let workers = || if is_busy.load(Relaxed) { *threads } else { 1 };
        let mut fill = |chunk: &mut Chunk| {
            let bytes_a_record = parser.bytes_a_record.load(Relaxed);
            let bytes = chunk_size.next(cutter.bytes_read(), bytes_a_record, || *threads);
            let has_more = cutter.cut(chunk, bytes, size, &parser.options);
            is_busy.store(!cutter.is_trickling, Relaxed);
            has_more
        };
        let process = |chunk: &mut Chunk, results: &mut Results, flush: Flush<Results>| {
            parser.parse(chunk, &context);
            // Work is cut short only once the sink has failed, and the sink keeps the reason.
            _ = work(&mut Cases {
                context: &context,
                chunk,
                results,
                flush,
            });
            results.position = Some(chunk.bytes);
        };
        batch::run(&workers, &mut fill, &process, &mut |out| sink.deliver(out));

        sink.notes.require_records();
        // Verdicts on answers that are out of step must not replace a file.
        if let Some(Err(error)) = lock(&parser.answers).take().map(AnswerFile::finish) {
            sink.conclude(Err(error));
        }
        if let Purpose::Summary(summary) = self.purpose {
            sink.conclude(summary(&context.printer));
        }
        sink.finish()
    }

    /// Decides what is read, how results are shown and where they go. Fails if writing would destroy an input.
    fn prepare(&self) -> Result<(Vec<Source>, Context<'a>, Destination)> {
        let config = self.config;
        let (mut file, mut out_dir) = (config.output.file.as_deref(), config.out_dir.as_deref());
        let (inputs, others): (&[_], &[_]) = match self.purpose {
            Purpose::Report | Purpose::Summary(_) => (&config.inputs, &[]),
            Purpose::Select(others) => (&config.inputs, others),
            Purpose::Aside(inputs) => (inputs, &[]),
        };
        let (mut sources, others) = (Source::list(inputs, out_dir), Source::list(others, None));
        if sources.is_empty() {
            sources.push(Source::Stdin);
        }
        let answers = self.answers.iter().map(|file| &file.source);
        let all_sources = sources.iter().chain(&others).chain(answers);
        let from_stdin = all_sources.clone().filter(|one| one.is_stdin()).count();
        ensure!(from_stdin <= 1, "standard input can be read only once");
        let is_apart = |one: &&Source| sources.len() > 1 && one.is_only_rules();
        if let Some(name) = sources.iter().find(is_apart).map(Source::name) {
            bail!(
                "{name} has only rules; put them in quotes with their puzzle, or use --rules. If they are a puzzle of their own, start with @size 9"
            );
        }

        let mut printer = config.output.printer(&self.columns, out_dir.is_some());
        (printer.with_source, printer.in_paragraphs) = (config.with_source, self.in_paragraphs);
        let mut fields = config.fields.clone();
        match self.purpose {
            Purpose::Report if !self.in_lines => {}
            Purpose::Report | Purpose::Select(_) => _ = printer.format.get_or_insert(Format::Line),
            Purpose::Summary(_) => (printer.columns, fields) = (None, None),
            Purpose::Aside(_) => {
                printer.format = Some(Format::Line);
                (file, out_dir, fields) = (None, None, None);
            }
        }
        printer.columns.take_if(|_| fields.is_some());

        let tree = out_dir.map(|directory| Tree::new(directory, printer.format_at(0), &sources));
        let tree = tree.transpose()?;
        let targets = tree.iter().flat_map(|tree| &tree.targets);
        refuse_overwriting(targets.map(AsRef::as_ref).chain(file), all_sources)?;
        refuse_missing_inputs(file, &sources)?;
        let destination = Destination::new(file, tree, &printer)?;
        let context = Context {
            config,
            printer,
            has_several_sources: sources.len() > 1,
            is_streamed: matches!(sources[..], [Source::Stdin]) && !io::stdout().is_terminal(),
            is_typed: sources.iter().any(Source::is_stdin) && io::stdin().is_terminal(),
            splits_by_source: out_dir.is_some(),
            lines_up: matches!(self.purpose, Purpose::Report),
            request: fields.map(|fields| Request {
                fields,
                own: self.columns.clone(),
                has_header: config.output.format == Some(Format::Csv),
                puzzles: self.puzzles,
            }),
            lookahead: Lookahead::default(),
            watch: Watch::default(),
        };
        Ok((sources, context, destination))
    }
}
