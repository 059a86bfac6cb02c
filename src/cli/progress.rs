//! The progress bar, which appears on a terminal once a run has lasted a while.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(super) struct Progress(Option<ProgressBar>);

impl Progress {
    /// A bar that fills at `length`, or a spinner if that is not known.
    pub fn new(length: impl FnOnce() -> Option<u64>) -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let length = length();
        let template = if length.is_some() {
            "{bar:32} {percent:>3}% {msg}, {eta} left"
        } else {
            "{spinner} {elapsed} {msg}"
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden())
            .with_style(style)
            .with_message("0 puzzles");
        let later = bar.clone();
        let show = move || {
            std::thread::sleep(DELAY);
            later.set_draw_target(ProgressDrawTarget::stderr());
            later.enable_steady_tick(Duration::from_millis(100));
        };
        Self(std::thread::Builder::new().spawn(show).ok().map(|_| bar))
    }

    pub fn advance(&self, position: u64, puzzles: u64) {
        if let Some(bar) = &self.0 {
            bar.set_position(position);
            bar.set_message(format!("{puzzles} puzzles"));
        }
    }

    /// Takes the bar off the screen while something else is written there.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}
