//! Results to text. Each of the [`reports`] says what it has to show; each format, how.

mod column;
mod csv;
pub(crate) mod drawing;
mod json;
mod paint;
mod picture;
mod plan;
mod printer;
mod report;
pub(crate) mod reports;
mod selection;
mod stencil;
mod step_grid;
pub(crate) mod text;
mod walls;

pub(crate) use column::{Column, Field};
pub(crate) use paint::Paint;
pub(crate) use picture::{Binder, Binding};
pub(crate) use printer::{Format, Printer};
pub(crate) use report::{Figure, Origin, Report, Row, Subject};
pub(crate) use selection::{Name, Selection};
pub(crate) use stencil::Stencil;
