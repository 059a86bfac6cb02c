//! Chains as forums write them: `=` is a strong link, and `-` a weak one.

use super::Teller;
use crate::grid::Place;
use crate::techniques::cell_set::CellSet;
use crate::techniques::deduction::{Deduction, Reason};
use crate::techniques::geometry::{Geometry, UnitKind};
use crate::techniques::inference::{Because, Candidate, Inference, is_linear};

impl<G: Geometry> Teller<'_, G> {
    /// A step as `(1)r1c6=r5c6-r5c9=r3c9 => r1c7<>1`. `None` if it is not a chain, or its links branch and join.
    pub fn eureka(&self, step: &Deduction<G::Cells>) -> Option<String> {
        let each = |separator: &str| {
            Vec::from_iter(
                step.reason
                    .chains()
                    .iter()
                    .map(|chain| self.notation(chain)),
            )
            .join(separator)
        };
        let chains = match &step.reason {
            Reason::Either(_) => each("; "),
            Reason::Loop(chain) => {
                format!("{}-{}", self.notation(chain), self.notation(&chain[..1]))
            }
            Reason::Cases(Some(_), chains)
                if chains
                    .iter()
                    .all(|chain| is_linear(self.position.grid, chain)) =>
            {
                each(" || ")
            }
            _ => return None,
        };
        let result = |own: &Candidate, sign| {
            format!("{}{sign}{}", self.cell(own.cell), self.digit(own.digit))
        };
        let placed = step.placement.iter().map(|placed| result(placed, "="));
        let results = placed.chain(step.eliminations.iter().map(|victim| result(victim, "<>")));
        Some(format!(
            "{chains} => {}",
            Vec::from_iter(results).join(", ")
        ))
    }

    /// The digits of one cell or one set share their brackets, and a lone digit is not repeated.
    fn notation(&self, chain: &[Inference<G::Cells>]) -> String {
        let sign = |link: &Inference<_>| if link.holds { '=' } else { '-' };
        let set_of = |at: usize| match chain.get(at)?.because {
            Because::Needed(set) => Some(set.cells),
            _ => None,
        };
        let (mut text, mut at, mut current) = (String::new(), 0, None);
        while let Some(link) = chain.get(at) {
            let is_in_same_cell = |next: &&Inference<_>| {
                next.group.cells == link.group.cells && set_of(at + 2).is_none()
            };
            let partner = chain
                .get(at + 1)
                .filter(|next| set_of(at + 1).is_some() || is_in_same_cell(next));
            let digit = self.digit(link.group.digit);
            text.extend((at > 0).then(|| sign(link)));
            match partner {
                Some(next) => {
                    text += &format!("({digit}{}{})", sign(next), self.digit(next.group.digit))
                }
                None if current != Some(link.group.digit) => text += &format!("({digit})"),
                None => {}
            }
            text += &self.short_name(set_of(at + 1).unwrap_or(link.group.cells));
            (at, current) = (
                at + 1 + usize::from(partner.is_some()),
                partner.is_none().then_some(link.group.digit),
            );
        }
        text
    }

    /// Names cells as `r1c23`, `r45c6`, or by their places in a box, `b1p159`. Where that would be unclear, it lists them.
    fn short_name(&self, cells: G::Cells) -> String {
        let (grid, places) = (self.position.grid, Vec::from_iter(self.each_cell(cells)));
        let numbers = |line: fn(&Place) -> u8| {
            String::from_iter(places.iter().map(|place| (line(place) + 1).to_string()))
        };
        match grid
            .units_holding(cells)
            .next()
            .filter(|_| grid.cell_count() <= 81)
            .map(|unit| (unit, grid.kind(unit)))
        {
            Some((_, UnitKind::Row)) => {
                format!("r{}c{}", places[0].row + 1, numbers(|place| place.column))
            }
            Some((_, UnitKind::Column)) => {
                format!("r{}c{}", numbers(|place| place.row), places[0].column + 1)
            }
            Some((unit, _)) if self.unit(unit).starts_with("box") => {
                let own = grid
                    .cells(unit)
                    .iter()
                    .zip('1'..)
                    .filter(|&(&cell, _)| cells.contains(cell));
                format!(
                    "{}p{}",
                    self.unit(unit).replace("ox ", ""),
                    String::from_iter(own.map(|(_, place)| place))
                )
            }
            _ => Vec::from_iter(places.iter().map(Place::to_string)).join(","),
        }
    }
}
