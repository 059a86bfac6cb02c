//! Jigsaws and killers as a map, with a label for each cell.

use std::collections::HashMap;

use super::item::Areas;
use super::lexer::{texts, words_in};
use super::slices::fault_at;
use crate::grid::rules::Number;
use crate::grid::{Regions, Shape};
use crate::read::fault::{Cause, quoted};
use crate::read::lines::{Span, lines_from};
use crate::read::notation::statement::Statement;

/// The regions or cages of a map. Its span grows to take in any totals below it.
pub(super) fn read(text: &str, labels: &[&str], span: &mut Span) -> Areas {
    let (side, mut statement) = (labels.len().isqrt(), Statement::default());
    let firsts = (0..labels.len()).filter(|&index| !labels[..index].contains(&labels[index]));
    let order = Vec::from_iter(firsts.map(|index| labels[index]));
    let are_cages = order.len() > side + 1;
    let stated = if are_cages {
        let totals = totals(text, &order, span);
        order.iter().try_for_each(|label| {
            let total = totals.get(label).ok_or_else(|| {
                let label = quoted(label);
                format!("found a map of cages with no total for {label}; list them below it, as {label}=15")
            })?;
            let places = Shape::of_any_side(side).into_iter().flat_map(Shape::places);
            let own = places.zip(labels).filter(|(_, own)| *own == label);
            statement.state("cage", Some(*total), own.map(|(place, _)| place).collect())
        })
    } else {
        let regions = Regions::of_labels(&Vec::from_iter(labels.iter().map(Some)));
        regions.and_then(|regions| statement.set_regions(regions))
    };
    let fault = |cause| fault_at(Cause::Stated(cause), text, labels[0]);
    let statement = stated.map(|()| statement).map_err(fault);
    Areas {
        side,
        are_cages,
        statement,
    }
}

/// The totals on lines that hold only pairs of a label and its total. The span grows to the last such line.
fn totals<'a>(text: &'a str, labels: &[&str], span: &mut Span) -> HashMap<&'a str, Number> {
    const MOST_PASSED: usize = 4;
    let (mut totals, mut passed) = (HashMap::new(), 0);
    for line in lines_from(text.as_bytes(), span.end) {
        let mut words = Vec::from_iter(texts(text, &words_in(text, line.clone())));
        words.retain(|word| !matches!(*word, "-" | "cage" | "Cage"));
        let pair = |pair: &[&'a str]| {
            let is_new = labels.contains(&pair[0]) && !totals.contains_key(pair[0]);
            is_new.then_some((pair[0], pair.get(1)?.parse().ok()?))
        };
        match words.chunks(2).map(pair).collect::<Option<Vec<_>>>() {
            Some(pairs) if !pairs.is_empty() => {
                totals.extend(pairs);
                (span.end, passed) = (line.end, 0);
            }
            _ => passed += 1,
        }
        if totals.len() == labels.len() || passed > MOST_PASSED {
            break;
        }
    }
    totals
}
