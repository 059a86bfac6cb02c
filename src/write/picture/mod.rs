//! The formats to print, `svg` and `html`, which share one drawing of a puzzle.

mod book;
mod drawing;
mod html;
mod page_item;
mod pen;
mod rule_styles;
mod svg;

pub(crate) use book::{Book, BookOptions};
pub(super) use page_item::write_items;
