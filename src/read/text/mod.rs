//! Text in any layout.
//!
//! The [`lexer`] makes words of each line. The [`finder`] takes grids on one line ([`runs`]), grids in
//! rows ([`grids`]) and [`statements`] as it meets them, and looks through the [`other_lines`] after.
//! Its finds go on a [`section`] at a time; sections share nothing, so a text may be [`cut`] between them.

mod arguments;
mod cages;
mod cells;
mod clues;
mod cut;
mod finder;
mod found_item;
mod grids;
mod html;
mod item;
mod label_maps;
mod labels;
mod leftovers;
mod lexer;
mod loose_cells;
mod numbers;
mod other_lines;
mod overlapping;
mod row;
mod runs;
mod section;
mod slices;
mod space_blanks;
mod statements;
mod style;
mod titles;

pub(crate) use arguments::{is_row, looks_like_puzzle};
pub(super) use cells::{BLANKS, plain_board};
pub(super) use cut::{cut, spans_lines};
pub(super) use finder::{Finder, read};
pub(super) use found_item::Before;
pub(super) use numbers::Part;
pub(super) use runs::is_mangled;
pub(crate) use statements::nearest_name;
pub(super) use statements::{is_meant, unknown_rule};
