//! JSudoku's killers: `3x3::k:`, and for each cell 256 times its cage's sum, plus the cage's id.

use std::collections::HashMap;

use super::areas;
use crate::grid::{Puzzle, Rule, Shape};
use crate::read::Statement;

pub(super) fn read(word: &str) -> Option<Result<Puzzle, String>> {
    let (flags, numbers) = word.strip_prefix("3x3:")?.split_once(":k:")?;
    Some(read_cages(flags, numbers.trim_end_matches(':')))
}

fn read_cages(flags: &str, numbers: &str) -> Result<Puzzle, String> {
    let (shape, mut statement) = (Shape::STANDARD, Statement::default());
    let found = |what: &str, comment: &str| format!("found {what} in a JSudoku string, {comment}");
    if flags == "d" {
        statement.push(Rule::on("diagonal", &[], Vec::new()))?;
    } else if !flags.is_empty() {
        let flag = format!("the unknown flag '{flags:.20}'");
        return Err(found(&flag, "which may be a rule"));
    }
    let no_number = |text| found(&format!("'{text:.20}'"), "expected a number");
    let number = |text| str::parse(text).map_err(|_| no_number(text));
    let numbers: Vec<u16> = numbers.split(':').map(number).collect::<Result<_, _>>()?;
    if numbers.len() != shape.cells() {
        return Err(found(&format!("{} numbers", numbers.len()), "expected 81"));
    }
    let (mut sums, cages) = (HashMap::new(), areas(shape, &numbers));
    for (number, places) in cages.into_iter().filter(|cage| *cage.0 >= 256) {
        let [sum, id] = number.to_be_bytes();
        if let Some(other) = sums.insert(id, sum) {
            let cage = format!("a cage that has {other} elsewhere");
            return Err(format!("found the sum {sum} at {}, in {cage}", places[0]));
        }
        statement.push(Rule::on("cage", &[sum.into()], places))?;
    }
    let puzzle = statement.apply(Puzzle::empty(shape));
    puzzle.map_err(|misfit| misfit.cause)
}
