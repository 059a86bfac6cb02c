//! Jigsaws and killers as a map, with a label for each cell.

use std::collections::HashMap;

use super::item::Areas;
use super::lexer;
use crate::grid::rules::Number;
use crate::grid::{Regions, Shape};
use crate::read::fault::{Cause, quoted};
use crate::read::lines::{lines_from, offset};
use crate::read::notation::statement::Statement;

/// The regions or cages of a map that ends at byte `end`, and its new end after any cage totals.
pub(super) fn read(text: &str, labels: &[&str], end: usize) -> (Areas, usize) {
    let (side, mut statement) = (labels.len().isqrt(), Statement::default());
    let mut order = Vec::new();
    labels
        .iter()
        .for_each(|label| order.extend(Some(*label).filter(|label| !order.contains(label))));
    let are_cages = order.len() > side + 1;
    let (totals, end) = if are_cages {
        totals(text, &order, end)
    } else {
        (HashMap::new(), end)
    };
    let cage = |label: &&str| {
        let missing = || {
            format!(
                "found a map of cages with no total for {0}; list them below it, as {0}=15",
                quoted(label)
            )
        };
        let places = Shape::of_any_side(side)
            .into_iter()
            .flat_map(Shape::places)
            .zip(labels);
        let places = places
            .filter(|(_, own)| *own == label)
            .map(|(place, _)| place);
        statement.state(
            "cage",
            Some(*totals.get(label).ok_or_else(missing)?),
            places.collect(),
        )
    };
    let stated = match are_cages {
        true => order.iter().try_for_each(cage),
        false => Regions::of_labels(&Vec::from_iter(labels.iter().map(Some)))
            .and_then(|regions| statement.set_regions(regions)),
    };
    let statement = stated
        .map(|()| statement)
        .map_err(|cause| Cause::Stated(cause).shown(text, offset(text, labels[0])));
    (
        Areas {
            side,
            are_cages,
            statement,
        },
        end,
    )
}

/// The totals on lines that hold only pairs of a label and its total, and where the last such line ends.
fn totals<'a>(text: &'a str, labels: &[&str], mut end: usize) -> (HashMap<&'a str, Number>, usize) {
    const MOST_PASSED: usize = 4;
    let (mut totals, mut passed) = (HashMap::new(), 0);
    for line in lines_from(text.as_bytes(), end) {
        let words = lexer::words_in(text, line.clone());
        let words = Vec::from_iter(
            words
                .iter()
                .map(|word| word.text(text))
                .filter(|word| !matches!(*word, "-" | "cage" | "Cage")),
        );
        let pair = |pair: &[&'a str]| {
            Some((pair[0], pair.get(1)?.parse().ok()?))
                .filter(|(label, _)| labels.contains(label) && !totals.contains_key(label))
        };
        match words.chunks(2).map(pair).collect::<Option<Vec<_>>>() {
            Some(pairs) if !pairs.is_empty() => {
                totals.extend(pairs);
                (end, passed) = (line.end, 0);
            }
            _ => passed += 1,
        }
        if totals.len() == labels.len() || passed > MOST_PASSED {
            break;
        }
    }
    (totals, end)
}
