//! Results to text. Each of the [`reports`] says what it has to show; each format, how.

#[cfg(feature = "cli")]
mod column;
#[cfg(feature = "cli")]
mod csv;
#[cfg(feature = "cli")]
pub(crate) mod fpuzzles;
#[cfg(feature = "text")]
mod frame;
#[cfg(feature = "cli")]
mod json;
mod notation;
#[cfg(feature = "cli")]
mod picture;
#[cfg(feature = "cli")]
mod printer;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
pub(crate) mod reports;
#[cfg(feature = "cli")]
mod selection;
#[cfg(feature = "cli")]
mod step_grid;
#[cfg(feature = "cli")]
mod template;
#[cfg(feature = "text")]
pub(crate) mod text;
#[cfg(feature = "text")]
pub(crate) mod text_grid;

#[cfg(feature = "cli")]
pub(crate) use {
    column::{Column, Field},
    picture::{Book, BookOptions, Paper, lacks as pdf_lacks},
    printer::{Format, Printer},
    report::{Figure, Origin, Report, Row, Subject},
    reports::Verdict,
    selection::{Name, Selection},
    template::Template,
};
#[cfg(feature = "text")]
pub(crate) use {
    notation::Blank,
    text::{Text, printable},
    text_grid::{Canvas, Paint},
};
