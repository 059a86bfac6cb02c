//! Lists of triples in brackets.

use super::level::Level;
use super::nest::{Nest, Spot};
use crate::input::damage;
use crate::input::decode::clues::{Axis, Listing};
use crate::input::fault::Cause;
use crate::input::frame::context::Context;
use crate::input::roles::{Claim, Part};

impl Nest {
    /// Reads the triples of a closed level if they are a whole list, and otherwise passes them out.
    pub(super) fn close_listing(&mut self, closed: &mut Level, spot: Spot, cx: &Context) {
        let axis = |axis| closed.axes.iter().any(|named| named.0 == axis);
        if let Ok(triple) = <[(Axis, u8); 3]>::try_from(&closed.axes[..]) {
            return self.top().listing().push(
                triple.map(|(axis, number)| (Some(axis), number)),
                closed.line,
            );
        }
        if axis(Axis::Row) || axis(Axis::Column) {
            self.top().listing().spoil(|| spot.fault(Cause::NoClue));
        }
        let Some(mut listing) = closed.listing.take() else {
            return;
        };
        if !listing.has_clues() {
            // What is wrong in one entry is wrong with the list.
            return self
                .top()
                .listing
                .iter_mut()
                .for_each(|outer| outer.spoil(|| spot.fault(Cause::NoClue)));
        }
        if closed.cells.count + closed.rows.count > 0 || closed.cell.is_some() || closed.is_broken {
            listing.spoil(|| spot.fault(Cause::NoClue));
        }
        let is_outermost = self.levels.last().is_none_or(|outer| outer.key.is_some());
        let is_in_list = self
            .levels
            .iter()
            .any(|outer| outer.key.is_none() && outer.has_grid_parts() || outer.cells.count == 3);
        if is_outermost || listing.entries() >= damage::TRIPLES && !is_in_list {
            self.follows_listing = self.levels.is_empty() && listing.entries() > 1;
            self.add_listing(*listing, cx);
        } else {
            self.top().listing().append(*listing);
        }
    }

    /// With a bracket out of place, there is no telling where a list of triples ends.
    pub fn spoil_listings(&mut self, spot: Spot) {
        self.levels
            .iter_mut()
            .for_each(|level| level.listing().spoil(|| spot.fault(Cause::Syntax)));
    }

    fn add_listing(&mut self, listing: Listing, cx: &Context) {
        let line = listing.line;
        let grid = listing.read(cx.options.shape, cx.setting());
        self.parts.extend(grid.map(|grid| Part {
            claim: Claim::Triples,
            ..Part::new(line, grid)
        }));
    }
}
