//! The progress bar, which appears on a terminal once a run has lasted a while.
//!
//! The usual crate for this links the maths library, and loading that is a tenth of a short run.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::cli::batch::lock;
use crate::grid::english::counted;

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
        let puzzles = counted(self.puzzles, "puzzle");
        let count = format!("{puzzles} after {} s", elapsed.as_secs());
        let room = |used: usize| width.saturating_sub(count.len() + used + 1);
        let text = match (self.searches.first(), self.length) {
            (Some((origin, began)), _) if began.elapsed() > DELAY => {
                let taken = format!(" has taken {} s", began.elapsed().as_secs());
                let origin = end_within(origin, room(taken.len() + 2));
                format!("{count}; {origin}{taken}")
            }
            _ if !self.remark.is_empty() => format!("{count}; {}", self.remark),
            (_, Some(length @ 1..)) => {
                let percent = (100 * self.position / length).min(100) as usize;
                let cells = room(" 100%  ".len()).min(WIDEST_BAR);
                let full = "█".repeat((cells * percent).div_ceil(100));
                format!("{full:░<cells$} {percent:>3}%  {count}")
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

/// The bar's owner. Dropping it takes the bar away.
#[derive(Default, derive_more::Deref)]
pub struct Progress(Watch);

impl Progress {
    /// A bar that fills at `length`, or only a count if that is not known.
    pub fn new(length: impl FnOnce() -> Option<u64>) -> Self {
        if !io::stderr().is_terminal()
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
        {
            return Self::default();
        }
        let (bar, started) = (Arc::<Mutex<Bar>>::default(), Instant::now());
        lock(&bar).length = length();
        let progress = Self(Watch(Some(Arc::clone(&bar))));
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
        progress
    }

    pub fn advance(&self, position: u64, puzzles: u64) {
        if let Some(mut bar) = self.0.bar() {
            (bar.position, bar.puzzles) = (position, puzzles);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(mut bar) = self.0.bar() {
            bar.is_finished = true;
            bar.erase();
        }
    }
}

/// A handle that tells the bar, if there is one, what is going on.
#[derive(Clone, Default)]
pub struct Watch(Option<Arc<Mutex<Bar>>>);

impl Watch {
    fn bar(&self) -> Option<MutexGuard<'_, Bar>> {
        self.0.as_deref().map(lock)
    }

    /// Takes the bar off the screen until the result is dropped, so that something else can be written there.
    pub fn pause(&self) -> impl Sized {
        let mut bar = self.bar()?;
        bar.erase();
        Some(bar)
    }

    pub fn remark(&self, remark: impl FnOnce() -> String) {
        if let Some(mut bar) = self.bar() {
            bar.remark = remark();
        }
    }

    /// Counts the puzzle at `origin` as being searched for as long as `value` is held.
    pub fn hold<T>(&self, origin: impl FnOnce() -> String, value: T) -> Watched<T> {
        let search = self.bar().map(|mut bar| {
            let search = (origin(), Instant::now());
            bar.searches.push(search.clone());
            (self.clone(), search)
        });
        Watched(value, search)
    }
}

/// A value in use for a search that the bar knows of.
#[derive(derive_more::Deref)]
pub struct Watched<T>(#[deref] T, Option<(Watch, (String, Instant))>);

impl<T> Drop for Watched<T> {
    fn drop(&mut self) {
        if let Some((Watch(Some(bar)), search)) = &self.1 {
            lock(bar).searches.retain(|other| other != search);
        }
    }
}

#[test]
fn the_bar_is_narrower_than_any_terminal() {
    let mut bar = Bar::default();
    (bar.length, bar.position, bar.puzzles) = (Some(10), 5, 1234);
    let text = |bar: &Bar, width| bar.text(Duration::from_secs(2), width);
    assert_eq!(text(&bar, 34), "██░░  50%  1234 puzzles after 2 s");
    bar.searches = vec![("a/long/way/down.txt:7".into(), Instant::now() - 2 * DELAY)];
    assert!(text(&bar, 49).starts_with("1234 puzzles after 2 s; down.txt:7 has taken "));
    assert!((1..100).all(|width| text(&bar, width).chars().count() < width));
}
