//! Results to text. Each of the [`reports`] says what it has to show; each format, how.

#[cfg(feature = "cli")]
mod column;
#[cfg(feature = "cli")]
mod csv;
pub(crate) mod drawing;
#[cfg(feature = "cli")]
mod json;
mod paint;
#[cfg(feature = "cli")]
mod picture;
mod plan;
#[cfg(feature = "cli")]
mod printer;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
pub(crate) mod reports;
#[cfg(feature = "cli")]
mod selection;
#[cfg(feature = "cli")]
mod stencil;
#[cfg(feature = "cli")]
mod step_grid;
pub(crate) mod text;
mod walls;

#[cfg(feature = "cli")]
pub(crate) use {
    column::{Column, Field},
    paint::Paint,
    picture::{Binder, Binding},
    printer::{Format, Printer},
    report::{Figure, Origin, Report, Row, Subject},
    selection::{Name, Selection},
    stencil::Stencil,
};
