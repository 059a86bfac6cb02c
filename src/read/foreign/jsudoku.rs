//! JSudoku's killers: `3x3::k:`, and for each cell 256 times its cage's sum, plus the cage's id.

use crate::grid::{Place, Puzzle, Shape};
use crate::read::notation::statement::Statement;

pub(super) fn read(word: &str) -> Option<Result<Puzzle, String>> {
    let (flags, numbers) = word.strip_prefix("3x3:")?.split_once(":k:")?;
    Some(read_cages(flags, numbers.trim_end_matches(':')))
}

fn read_cages(flags: &str, numbers: &str) -> Result<Puzzle, String> {
    let (shape, mut statement) = (Shape::STANDARD, Statement::default());
    let found = |what: &str, comment: &str| format!("found {what} in a JSudoku string, {comment}");
    if flags == "d" {
        statement.state("diagonal", None, Vec::new())?;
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
    let mut cages: Vec<([u8; 2], Vec<Place>)> = Vec::new();
    for (place, number) in shape.places().zip(numbers) {
        let [sum, id] = number.to_be_bytes();
        match cages.iter_mut().find(|cage| cage.0[1] == id) {
            _ if sum == 0 => {}
            Some(([own, _], _)) if *own != sum => {
                let cage = format!("a cage that has {own} elsewhere");
                return Err(format!("found the sum {sum} at {place}, in {cage}"));
            }
            Some((_, places)) => places.push(place),
            None => cages.push(([sum, id], vec![place])),
        }
    }
    for ([sum, _], places) in cages {
        statement.state("cage", Some(sum.into()), places)?;
    }
    let grid = Puzzle::empty(shape);
    statement.apply(grid).map_err(|misfit| misfit.cause)
}
