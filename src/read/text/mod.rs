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
mod space_blanks;
mod statements;
mod style;
mod titles;

pub(crate) use arguments::{is_row, looks_like_puzzle};
pub(super) use cells::{BLANKS, plain_board};
pub(super) use cut::{cut, spans_lines};
pub(super) use finder::Finder;
pub(super) use found_item::Before;
pub(super) use numbers::Part;
pub(super) use runs::is_mangled;
pub(crate) use statements::nearest_name;
pub(super) use statements::{is_meant, unknown_rule};

use super::{Cause, Context, Fault, Options, Purpose, offset};
use cells::Cells;
use found_item::Find;
use item::{Areas, Item, Items, Search};
use lexer::{Line, Word};
use loose_cells::Loose;
use row::{Kind, Row, Rows};
use statements::Stated;
use titles::Title;

/// Adds all that a text holds.
pub(super) fn read(text: &str, purpose: Purpose, context: &mut Context) {
    let mut finder = Finder::new(text, Before::default());
    let outer = std::mem::replace(&mut context.purpose, purpose);
    while finder.read_on(context) {}
    context.purpose = outer;
}

/// Whether a text has a grid, sound or damaged.
pub(super) fn has_entries(text: &str, options: &Options) -> bool {
    let mut context = Context::new(options);
    read(text, Purpose::Any, &mut context);
    !context.entries.is_empty()
}

/// A fault that points at a part of the text.
fn fault_at(cause: Cause, text: &str, part: &str) -> Box<Fault> {
    cause.shown(text, offset(text, part))
}

fn count_if<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> usize {
    items.into_iter().map(|item| usize::from(test(item))).sum()
}
