//! `convert --canonical` and `convert --shuffle`.

use std::collections::HashSet;

use crate::common::{Random, solves};
use crate::program::*;

#[test]
fn equivalent_grids_of_any_kind_share_their_canonical_form() {
    let mut random = Random::new(3);
    for grid in [PUZZLE, SOLUTION, &clashing(), &ambiguous()] {
        let ran = run(
            "convert --canonical",
            lines(&[grid, &random.disguise(grid)]),
        );
        assert!(ran.lines()[0] == ran.lines()[1] && ran.lines()[0] < grid && ran.code == 0);
    }
    run("convert --canonical", "12..3.1.2..3.3.1")
        .assert(&["unsupported"], 2)
        .says("standard 9×9");
    run("convert --canonical --rules diagonal", PUZZLE)
        .assert(&["unsupported"], 2)
        .says("other rules");
}

#[test]
fn a_shuffle_carries_the_answer_in_every_format() {
    let table = format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n{PUZZLE},{SOLUTION}\n");
    let ran = run("convert --shuffle --copies 3", &table);
    let pairs = HashSet::<_>::from_iter(
        ran.lines()
            .iter()
            .map(|line| line.split_once('\t').unwrap()),
    );
    assert!(pairs.len() == 6 && pairs.iter().all(|(puzzle, answer)| solves(puzzle, answer)));
    for format in ["line", "grid", "csv", "json"] {
        run(
            "verify",
            run(&format!("convert --shuffle --copies 2 -f {format}"), &table).out,
        )
        .assert(&["correct"; 4], 0);
    }
    run(
        "convert --shuffle",
        format!("puzzle,solution\n{PUZZLE},{}\n", &SOLUTION[1..]),
    )
    .assert(&["unreadable"], 2)
    .says("the answer");
}

#[test]
fn a_seed_gives_the_same_shuffles_on_any_threads_and_in_any_release() {
    let text = lines(&[PUZZLE; 9000]);
    let ran = run("convert --shuffle --seed 1 -j 1", &text);
    assert_eq!(
        ran.lines()[0],
        "1.4.3.6.22.........7..9.3.8......7599....8....5..6....4..21..677....3.15....8...."
    );
    assert!(ran.out == run("convert --shuffle --seed 1 -j 4", &text).out);
    assert!(ran.out != run("convert --shuffle --seed 2", &text).out);
}
