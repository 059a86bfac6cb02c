//! Chains as forums write them: `=` is a strong link, and `-` a weak one.

use super::Teller;
use crate::grid::english::join;
use crate::techniques::prelude::*;

impl<G: Geometry> Teller<'_, G> {
    /// A step as `(1)r1c6=r5c6-r5c9=r3c9 => r1c7<>1`. `None` if it is not a chain, or its links branch and join.
    pub fn eureka(&self, step: &Deduction<G>) -> Option<String> {
        let is_plain = |chain: &Chain<G>| is_linear(self.position.grid, chain);
        let each = step.reason.chains().iter().map(|own| self.notation(own));
        let chains = match &step.reason {
            Reason::Either(_) => join(each, "; "),
            Reason::Loop(chain) => join(each.chain([self.notation(&chain[..1])]), "-"),
            Reason::Cases(Some(_), chains) if chains.iter().all(is_plain) => join(each, " || "),
            _ => return None,
        };
        let result = |&Candidate { cell, digit }, sign| {
            format!("{}{sign}{}", self.cell(cell), self.digit(digit))
        };
        let placed = step.placement.iter().map(|placed| result(placed, "="));
        let results = placed.chain(step.eliminations.iter().map(|victim| result(victim, "<>")));
        Some(format!("{chains} => {}", join(results, ", ")))
    }

    /// The digits of one cell or one set share their brackets, and a lone digit is not repeated.
    fn notation(&self, chain: &Links<G>) -> String {
        let sign = |link: &Inference<_>| if link.holds { '=' } else { '-' };
        let set_of = |at: usize| match chain.get(at)?.because {
            Because::Needed(set) => Some(set.cells),
            _ => None,
        };
        let (mut text, mut at, mut current) = (String::new(), 0, None);
        while let Some(link @ Inference { group, .. }) = chain.get(at) {
            let (set, digit) = (set_of(at + 1), self.digit(group.digit));
            let partner = chain.get(at + 1).filter(|next| {
                set.is_some() || next.group.cells == group.cells && set_of(at + 2).is_none()
            });
            text.extend((at > 0).then(|| sign(link)));
            if let Some(next) = partner {
                text += &format!("({digit}{}{})", sign(next), self.digit(next.group.digit));
            } else if current != Some(group.digit) {
                text += &format!("({digit})");
            }
            text += &self.short_name(set.unwrap_or(group.cells));
            at += 1 + usize::from(partner.is_some());
            current = partner.is_none().then_some(group.digit);
        }
        text
    }

    /// Names cells as `r1c23`, `r45c6`, or by their places in a box, `b1p159`. Where that would be unclear, it lists them.
    fn short_name(&self, cells: G::Cells) -> String {
        let grid = self.position.grid;
        let rows = Vec::from_iter(self.each_cell(cells).map(|place| place.row + 1));
        let columns = Vec::from_iter(self.each_cell(cells).map(|place| place.column + 1));
        let unit = grid.units_holding(cells).find(|_| grid.cell_count() <= 81);
        match unit.map(|unit| (unit, grid.kind(unit), grid.box_number(unit))) {
            Some((_, UnitKind::Row, _)) => format!("r{}c{}", rows[0], join(&columns, "")),
            Some((_, UnitKind::Column, _)) => format!("r{}c{}", join(&rows, ""), columns[0]),
            Some((unit, _, Some(number))) => {
                let own = mask_where(grid.cells(unit), |cell| cells.contains(cell));
                format!("b{number}p{}", join(members(own << 1), ""))
            }
            _ => join(self.each_cell(cells), ","),
        }
    }
}
