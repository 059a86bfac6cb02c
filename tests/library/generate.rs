use ninefold::{Band, Cell, Rating, Recipe, Symmetry, generate};

use crate::common::solves;
use crate::{first, up_to_two, with};

#[test]
fn puzzles_are_unique_symmetric_and_minimal() {
    type Image = fn(u8, u8) -> (u8, u8);
    let symmetries: [(Symmetry, Image); 5] = [
        (Symmetry::None, |row, column| (row, column)),
        (Symmetry::Rotate180, |row, column| (10 - row, 10 - column)),
        (Symmetry::Rotate90, |row, column| (10 - column, row)),
        (Symmetry::Mirror, |row, column| (row, 10 - column)),
        (Symmetry::Diagonal, |row, column| (column, row)),
    ];
    for (symmetry, image) in symmetries {
        let mut recipe = Recipe::default();
        recipe.symmetry = symmetry;
        for made in first(&recipe, 40) {
            assert!(solves(&made.puzzle.to_string(), &made.solution.to_string()));
            assert_eq!(up_to_two(&made.puzzle), 1);
            for (clue, _) in made.puzzle.clues() {
                let places = std::iter::successors(Some((clue.row(), clue.column())), |&(r, c)| {
                    Some(image(r, c))
                });
                let group: Vec<Cell> = places
                    .take(4)
                    .filter_map(|(row, column)| Cell::new(row, column))
                    .collect();
                assert!(
                    group.iter().all(|&cell| made.puzzle.get(cell).is_some()),
                    "{symmetry:?}: {}",
                    made.puzzle
                );
                assert_eq!(
                    up_to_two(
                        &group
                            .iter()
                            .fold(made.puzzle, |board, &cell| with(board, cell, None))
                    ),
                    2
                );
            }
        }
    }
}

#[test]
fn puzzles_have_the_ratings_asked_for() {
    let bands = [
        Band::Easy,
        Band::Medium,
        Band::Hard,
        Band::Expert,
        Band::Extreme,
    ]
    .map(Band::ratings);
    for wanted in bands
        .into_iter()
        .chain([Rating::from_tenths(66)..=Rating::from_tenths(70)])
    {
        let mut recipe = Recipe::default();
        recipe.ratings = Some(wanted.clone());
        for made in first(&recipe, 5) {
            assert_eq!(
                made.difficulty,
                Some(ninefold::rate(&made.puzzle).unwrap().difficulty)
            );
            assert!(wanted.contains(&made.difficulty.unwrap().rating));
        }
    }
}

#[test]
fn a_rating_that_no_technique_has_gives_no_puzzles() {
    let mut recipe = Recipe::default();
    recipe.ratings = Some(Rating::from_tenths(31)..=Rating::from_tenths(31));
    assert_eq!(
        Vec::from_iter(generate(&recipe)),
        [Err(ninefold::GenerateError::NoSuchRating)]
    );
}
