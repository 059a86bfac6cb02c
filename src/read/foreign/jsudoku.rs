//! JSudoku's killers: `3x3::k:`, and for each cell 256 times its cage's sum, plus the cage's id.

use crate::grid::rules::Number;
use crate::grid::{Place, Puzzle, Shape};
use crate::read::notation::statement::Statement;

pub(super) fn read(word: &str) -> Option<Result<Puzzle, String>> {
    let (flags, numbers) = word.strip_prefix("3x3:")?.split_once(":k:")?;
    Some(read_cages(flags, numbers.trim_end_matches(':')))
}

fn read_cages(flags: &str, numbers: &str) -> Result<Puzzle, String> {
    let (shape, mut statement) = (Shape::STANDARD, Statement::default());
    match flags {
        "" => {}
        "d" => statement.state("diagonal", None, Vec::new())?,
        _ => {
            return Err(format!(
                "found the unknown flag '{flags:.20}' in a JSudoku string, which may be a rule"
            ));
        }
    }
    let number = |text: &str| {
        text.parse::<u16>()
            .map_err(|_| format!("found '{text:.20}' in a JSudoku string, expected a number"))
    };
    let numbers: Vec<u16> = numbers.split(':').map(number).collect::<Result<_, _>>()?;
    if numbers.len() != shape.cells() {
        return Err(format!(
            "found {} numbers in a JSudoku string, expected {}",
            numbers.len(),
            shape.cells()
        ));
    }
    let mut cages: Vec<([u8; 2], Vec<Place>)> = Vec::new();
    for (place, [sum, id]) in shape
        .places()
        .zip(numbers.into_iter().map(u16::to_be_bytes))
        .filter(|(_, [sum, _])| *sum > 0)
    {
        match cages.iter_mut().find(|cage| cage.0[1] == id) {
            Some(([own, _], _)) if *own != sum => {
                return Err(format!(
                    "found the sum {sum} at {place}, in a cage that has {own} elsewhere"
                ));
            }
            Some((_, places)) => places.push(place),
            None => cages.push(([sum, id], vec![place])),
        }
    }
    for ([sum, _], places) in cages {
        statement.state("cage", Some(Number::from(sum)), places)?;
    }
    statement
        .apply(Puzzle::empty(shape))
        .map_err(|misfit| misfit.cause)
}
