//! Chains as forums write them: `=` is a strong link, and `-` a weak one.

use crate::grid::board::{CellSet, Digit};
use crate::techniques::inference::{Because, Inference, is_linear};
use crate::techniques::position::units_holding;
use crate::techniques::step::{Reason, Step};

/// A step as `(1)r1c6=r5c6-r5c9=r3c9 => r1c7<>1`. `None` if it is not a chain, or its links branch and join.
pub(crate) fn eureka(step: &Step) -> Option<String> {
    let each = |separator: &str| {
        Vec::from_iter(step.reason.chains().iter().map(|chain| notation(chain))).join(separator)
    };
    let chains = match &step.reason {
        Reason::Either(_) => each("; "),
        Reason::Loop(chain) => format!("{}-{}", notation(chain), notation(&chain[..1])),
        Reason::Cases(Some(_), chains) if chains.iter().all(|chain| is_linear(chain)) => {
            each(" || ")
        }
        _ => return None,
    };
    let placed = step
        .placement
        .iter()
        .map(|placed| format!("{}={}", placed.cell, placed.digit));
    let removed = step
        .eliminations
        .iter()
        .map(|victim| format!("{}<>{}", victim.cell, victim.digit));
    Some(format!(
        "{chains} => {}",
        Vec::from_iter(placed.chain(removed)).join(", ")
    ))
}

/// The digits of one cell or one set share their brackets, and a lone digit is not repeated.
fn notation(chain: &[Inference]) -> String {
    let sign = |link: &Inference| if link.holds { '=' } else { '-' };
    let set_of = |at: usize| match chain.get(at)?.because {
        Because::Needed(set) => Some(set.cells),
        _ => None,
    };
    let (mut text, mut at, mut current) = (String::new(), 0, None::<Digit>);
    while let Some(link) = chain.get(at) {
        let is_in_same_cell =
            |next: &&Inference| next.group.cells == link.group.cells && set_of(at + 2).is_none();
        let partner = chain
            .get(at + 1)
            .filter(|next| set_of(at + 1).is_some() || is_in_same_cell(next));
        text.extend((at > 0).then(|| sign(link)));
        match partner {
            Some(next) => {
                text += &format!("({}{}{})", link.group.digit, sign(next), next.group.digit)
            }
            None if current != Some(link.group.digit) => text += &format!("({})", link.group.digit),
            None => {}
        }
        text += &name(set_of(at + 1).unwrap_or(link.group.cells));
        (at, current) = (
            at + 1 + usize::from(partner.is_some()),
            partner.is_none().then_some(link.group.digit),
        );
    }
    text
}

/// Names cells as `r1c23`, `r45c6`, or by their places in a box, `b1p159`.
fn name(cells: CellSet) -> String {
    let Some(unit) = units_holding(cells).next() else {
        return String::new();
    };
    let (number, places) = (
        unit.index() % 9 + 1,
        unit.cells()
            .iter()
            .zip('1'..)
            .filter(|&(&cell, _)| cells.contains(cell)),
    );
    let places = String::from_iter(places.map(|(_, place)| place));
    match unit.kind() {
        0 => format!("r{number}c{places}"),
        1 => format!("r{places}c{number}"),
        _ => format!("b{number}p{places}"),
    }
}
