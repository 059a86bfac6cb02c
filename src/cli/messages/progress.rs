//! The progress bar, which appears on a terminal once a run has lasted a while.
//!
//! The usual crate for this links the maths library, and loading that is a tenth of a short run.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::cli::pipeline::batch::lock;

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
const WIDEST_BAR: usize = 30;
const ERASE_LINE: &str = "\r\x1b[K";

#[derive(Default)]
struct Bar {
    length: Option<u64>,
    position: u64,
    puzzles: u64,
    /// The searches under way, oldest first: where each puzzle is, and when it began.
    searches: Vec<(String, Instant)>,
    /// Shown in place of the bar, if not empty.
    remark: String,
    is_shown: bool,
    is_on_screen: bool,
    is_finished: bool,
}

impl Bar {
    fn draw(&mut self, elapsed: Duration) {
        let width =
            terminal_size::terminal_size_of(io::stderr()).map_or(80, |(width, _)| width.0.into());
        let line = ERASE_LINE.to_owned() + &self.text(elapsed, width);
        self.is_on_screen = io::stderr().write_all(line.as_bytes()).is_ok();
    }

    /// The bar's text, kept narrower than the terminal, since a line that wraps could not be erased.
    fn text(&self, elapsed: Duration, width: usize) -> String {
        let count = format!("{} puzzles after {} s", self.puzzles, elapsed.as_secs());
        let room = |used: usize| width.saturating_sub(count.len() + used + 1);
        let slow = self
            .searches
            .first()
            .filter(|(_, began)| began.elapsed() > DELAY);
        let text = match (slow, self.length) {
            (Some((origin, began)), _) => {
                let taken = format!(" has taken {} s", began.elapsed().as_secs());
                format!(
                    "{count}; {}{taken}",
                    end_within(origin, room(taken.len() + 2))
                )
            }
            _ if !self.remark.is_empty() => format!("{count}; {}", self.remark),
            (None, Some(length @ 1..)) => {
                let percent = (100 * self.position / length).min(100) as usize;
                let cells = room(" 100%  ".len()).min(WIDEST_BAR);
                let full = (cells * percent).div_ceil(100);
                format!(
                    "{}{} {percent:>3}%  {count}",
                    "█".repeat(full),
                    "░".repeat(cells - full)
                )
            }
            _ => count.clone(),
        };
        text.chars().take(width.saturating_sub(1)).collect()
    }

    fn erase(&mut self) {
        if std::mem::take(&mut self.is_on_screen) {
            let _ = io::stderr().write_all(ERASE_LINE.as_bytes());
        }
    }
}

/// As much of the end of a text as fits in so many columns.
fn end_within(text: &str, columns: usize) -> &str {
    let mut ends = text.char_indices().map(|(start, _)| &text[start..]);
    ends.find(|end| unicode_width::UnicodeWidthStr::width(*end) <= columns)
        .unwrap_or_default()
}

#[derive(Default)]
pub(in crate::cli) struct Progress(Arc<Mutex<Bar>>);

impl Progress {
    /// A bar that fills at `length`, or only a count if that is not known.
    pub fn new(length: impl FnOnce() -> Option<u64>) -> Self {
        let progress = Self::default();
        if io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
        {
            let (bar, started) = (Arc::clone(&progress.0), Instant::now());
            *lock(&bar) = Bar {
                length: length(),
                is_shown: true,
                ..Bar::default()
            };
            // With no thread to spare, the run does without a bar.
            let _ = std::thread::Builder::new().spawn(move || {
                std::thread::sleep(DELAY);
                while let mut bar = lock(&bar)
                    && !bar.is_finished
                {
                    bar.draw(started.elapsed());
                    drop(bar);
                    std::thread::sleep(TICK);
                }
            });
        }
        progress
    }

    pub fn watch(&self) -> Watch {
        Watch(lock(&self.0).is_shown.then(|| Arc::clone(&self.0)))
    }

    pub fn advance(&self, position: u64, puzzles: u64) {
        let mut bar = lock(&self.0);
        (bar.position, bar.puzzles) = (position, puzzles);
    }

    /// Takes the bar off the screen, and keeps it off while something else is written there.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        let mut bar = lock(&self.0);
        bar.erase();
        write()
    }
}

/// A handle that tells the bar, if there is one, which puzzles are being searched.
#[derive(Default)]
pub(in crate::cli) struct Watch(Option<Arc<Mutex<Bar>>>);

impl Watch {
    pub fn remark(&self, remark: impl FnOnce() -> String) {
        if let Some(bar) = &self.0 {
            lock(bar).remark = remark();
        }
    }

    pub fn during<T>(&self, origin: impl FnOnce() -> String, search: impl FnOnce() -> T) -> T {
        let Some(bar) = &self.0 else { return search() };
        let entry = (origin(), Instant::now());
        lock(bar).searches.push(entry.clone());
        let found = search();
        lock(bar).searches.retain(|other| *other != entry);
        found
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let mut bar = lock(&self.0);
        bar.is_finished = true;
        bar.erase();
    }
}

#[test]
fn the_bar_is_narrower_than_any_terminal() {
    let mut bar = Bar {
        length: Some(10),
        position: 5,
        puzzles: 1234,
        ..Bar::default()
    };
    let text = |bar: &Bar, width| bar.text(Duration::from_secs(2), width);
    assert_eq!(text(&bar, 34), "██░░  50%  1234 puzzles after 2 s");
    bar.searches
        .push(("a/long/way/down.txt:7".into(), Instant::now() - 2 * DELAY));
    assert!(text(&bar, 49).starts_with("1234 puzzles after 2 s; down.txt:7 has taken "));
    assert!((1..100).all(|width| text(&bar, width).chars().count() < width));
}
