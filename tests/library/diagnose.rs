use ninefold::{Board, Cell, Digit, Flaw, Recipe, Slip, Symmetry, diagnose};

use crate::common::Random;
use crate::{proper, up_to_two, with};

/// The puzzle with a slip of this kind, if the cell drawn allows one.
fn slipped(puzzle: Board, slip: Slip, random: &mut Random) -> Option<Board> {
    let cell = Cell::all().nth(random.below(81))?;
    let (down, across) = random.pick(&[(0, 1), (2, 1), (1, 0), (1, 2)]);
    let beside = Cell::new(cell.row() + down - 1, cell.column() + across - 1)?;
    let digit = Digit::new(1 + random.below(9) as u8);
    let exchanged = with(
        with(puzzle, cell, puzzle.get(beside)),
        beside,
        puzzle.get(cell),
    );
    match (slip, puzzle.get(cell), puzzle.get(beside)) {
        (Slip::WrongDigit, Some(_), _) | (Slip::Extra, None, _) => Some(with(puzzle, cell, digit)),
        (Slip::Missing, Some(_), _) => Some(with(puzzle, cell, None)),
        (Slip::Misplaced, Some(_), None) | (Slip::Swapped, Some(_), Some(_)) => Some(exchanged),
        _ => None,
    }
}

#[test]
fn the_true_puzzle_is_among_the_repairs_and_conflicts_are_irreducible() {
    let (mut random, mut conflicts) = (Random::new(1), 0);
    for made in proper(2, 40) {
        for slip in [
            Slip::WrongDigit,
            Slip::Misplaced,
            Slip::Swapped,
            Slip::Missing,
            Slip::Extra,
        ] {
            let typed = std::iter::repeat_with(|| slipped(made.puzzle, slip, &mut random))
                .flatten()
                .next()
                .unwrap();
            let Some(diagnosis) = diagnose(&typed) else {
                assert_eq!(up_to_two(&typed), 1);
                continue;
            };
            assert!(
                diagnosis
                    .repairs
                    .iter()
                    .any(|r| r.puzzle == made.puzzle && r.slip == slip),
                "{slip:?} in {typed}"
            );
            assert!(
                diagnosis
                    .repairs
                    .iter()
                    .all(|repair| up_to_two(&repair.puzzle) == 1),
                "{typed}"
            );
            if let Flaw::Conflict(clues) = diagnosis.flaw {
                conflicts += 1;
                assert_eq!(up_to_two(&clues), 0);
                for (cell, digit) in clues.clues() {
                    assert_eq!(typed.get(cell), Some(digit));
                    assert!(
                        up_to_two(&with(clues, cell, None)) > 0,
                        "{cell} is spare in {clues}"
                    );
                }
            }
        }
    }
    assert!(conflicts > 10);
}

#[test]
fn a_repair_that_restores_symmetry_comes_first() {
    let mut recipe = Recipe::default();
    recipe.symmetry = Symmetry::Rotate180;
    for made in crate::first(&recipe, 10) {
        let off_centre = made
            .puzzle
            .clues()
            .filter(|(cell, _)| (cell.row(), cell.column()) != (5, 5));
        let found = off_centre
            .filter_map(|(cell, _)| Some((cell, diagnose(&with(made.puzzle, cell, None))?)))
            .next();
        let (left_out, diagnosis) = found.unwrap();
        let first = diagnosis.repairs[0].puzzle;
        let opposite = |cell: Cell| Cell::new(10 - cell.row(), 10 - cell.column()).unwrap();
        assert!(
            first
                .clues()
                .all(|(cell, _)| first.get(opposite(cell)).is_some()),
            "{left_out} in {}",
            made.puzzle
        );
    }
}
