//! Jigsaws and killers as a map, with a label for each cell.

use std::collections::HashMap;

use super::lexer::{texts, words_in};
use super::{Areas, fault_at};
use crate::grid::{Number, Regions, Rule, Shape};
use crate::read::foreign::areas;
use crate::read::lines::lines_from;
use crate::read::{Cause, Span, Statement, quoted};

/// The regions or cages of a map. Its span grows to take in any totals below it.
pub(super) fn read(text: &str, labels: &[&str], span: &mut Span) -> Areas {
    let (side, mut statement) = (labels.len().isqrt(), Statement::default());
    let shape = Shape::of_any_side(side).unwrap_or(Shape::STANDARD);
    let areas = areas(shape, labels);
    let are_cages = areas.len() > side + 1;
    let stated = if are_cages {
        let labels = Vec::from_iter(areas.iter().map(|area| *area.0));
        let totals = totals(text, &labels, span);
        areas.into_iter().try_for_each(|(label, places)| {
            let total = totals.get(label).ok_or_else(|| {
                let label = quoted(label);
                format!("found a map of cages with no total for {label}; list them below it, as {label}=15")
            })?;
            statement.push(Rule::on("cage", &[*total], places))
        })
    } else {
        let regions = Regions::of_labels(&Vec::from_iter(labels.iter().map(Some)));
        regions.and_then(|regions| statement.set_regions(regions))
    };
    let fault = |cause| fault_at(Cause::Stated(cause), text, labels[0]);
    Areas::new(shape, are_cages, stated.map(|()| statement).map_err(fault))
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
