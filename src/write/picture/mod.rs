//! The formats to print, `svg`, `html` and `pdf`, which share one drawing of a puzzle.

mod book;
mod drawing;
mod figure;
mod helvetica;
mod html;
mod page;
mod pdf;
mod pen;
mod rule_styles;
mod sheet;
mod svg;

pub(crate) use book::{Book, BookOptions};
pub(crate) use helvetica::lacks;
pub(crate) use page::Paper;
