//! The progress bar, which appears on a terminal once a run has lasted a while.
//!
//! The usual crate for this links the maths library, and loading that is a tenth of a short run.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::batch::lock;

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
const WIDTH: u64 = 30;
const LONGEST_ORIGIN: usize = 30;
const ERASE_LINE: &str = "\r\x1b[K";

#[derive(Default)]
struct Bar {
    length: Option<u64>,
    position: u64,
    puzzles: u64,
    /// The searches under way, oldest first: where each puzzle is, and when it began.
    searches: Vec<(String, Instant)>,
    is_shown: bool,
    is_on_screen: bool,
    is_finished: bool,
}

impl Bar {
    fn draw(&mut self, elapsed: Duration) {
        let slow = self
            .searches
            .first()
            .filter(|(_, began)| began.elapsed() > DELAY)
            .map(|(origin, began)| {
                // A line that wraps could not be erased.
                let start = origin
                    .char_indices()
                    .nth_back(LONGEST_ORIGIN)
                    .map_or(0, |(start, _)| start);
                format!(
                    "; {} has taken {} s",
                    &origin[start..],
                    began.elapsed().as_secs()
                )
            });
        let bar = self
            .length
            .filter(|&length| length > 0 && slow.is_none())
            .map(|length| {
                let percent = (100 * self.position / length).min(100);
                let cells = (0..WIDTH).map(|cell| {
                    if 100 * cell < WIDTH * percent {
                        '█'
                    } else {
                        '░'
                    }
                });
                format!("{} {percent:>3}%  ", cells.collect::<String>())
            });
        let line = format!(
            "{ERASE_LINE}{}{} puzzles after {} s{}",
            bar.unwrap_or_default(),
            self.puzzles,
            elapsed.as_secs(),
            slow.unwrap_or_default()
        );
        self.is_on_screen = io::stderr().write_all(line.as_bytes()).is_ok();
    }

    fn erase(&mut self) {
        if std::mem::take(&mut self.is_on_screen) {
            let _ = io::stderr().write_all(ERASE_LINE.as_bytes());
        }
    }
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

/// The means to tell the bar, if there is one, which puzzles are being searched.
#[derive(Default)]
pub(in crate::cli) struct Watch(Option<Arc<Mutex<Bar>>>);

impl Watch {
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
