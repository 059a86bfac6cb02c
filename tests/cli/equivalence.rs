//! `convert --canonical` and `convert --shuffle`.

use std::collections::{BTreeSet, HashSet};

use crate::common::documents::numbers;
use crate::common::sizes::PlainGrid;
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
    run("convert --canonical", ".".repeat(64) + " @size 8")
        .assert(&["unsupported"], 2)
        .says("4×4, 6×6 and 9×9");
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
    let other = run("convert --shuffle --seed 2", &text);
    assert!(other.code == 0 && other.out != ran.out);
}

/// The least of all that swapping neighbouring lines, bands and stacks, and transposing, can reach.
fn least_by_search(grid: &PlainGrid) -> String {
    let (side, height, width) = (grid.side(), grid.box_height, grid.box_width);
    let relabelled = |cells: Vec<usize>| {
        let mut met = vec![0];
        let label = |value| {
            met.iter().position(|&own| own == value).unwrap_or_else(|| {
                met.push(value);
                met.len() - 1
            })
        };
        Vec::from_iter(cells.into_iter().map(label))
    };
    let swaps = |thickness: usize| {
        let lines = (1..side)
            .filter(move |line| line % thickness > 0)
            .map(|line| (line - 1, 1));
        let bands = (0..side - thickness)
            .step_by(thickness)
            .map(move |line| (line, thickness));
        lines.chain(bands).map(move |(first, count)| {
            let mut order = Vec::from_iter(0..side);
            order[first..first + 2 * count].rotate_left(count);
            order
        })
    };
    let all = || 0..side * side;
    let mut moves = Vec::from_iter(
        swaps(height).map(|rows| Vec::from_iter(all().map(|i| rows[i / side] * side + i % side))),
    );
    moves.extend(
        swaps(width).map(|columns| all().map(|i| i / side * side + columns[i % side]).collect()),
    );
    moves.extend((height == width).then(|| all().map(|i| i % side * side + i / side).collect()));
    let (mut seen, mut open) = (BTreeSet::new(), vec![relabelled(grid.cells.clone())]);
    while let Some(cells) = open.pop() {
        if seen.insert(cells.clone()) {
            open.extend(
                moves
                    .iter()
                    .map(|from| relabelled(from.iter().map(|&i| cells[i]).collect())),
            );
        }
    }
    PlainGrid {
        cells: seen.pop_first().unwrap(),
        ..*grid
    }
    .line("")
}

#[test]
fn small_canonical_forms_agree_with_a_plain_search_and_survive_shuffles() {
    let mut random = Random::new(4);
    for (width, count) in [(2, 200), (3, 20)] {
        let grids = Vec::from_iter((0..count).map(|_| {
            PlainGrid::full(2, width, &mut random).thinned(20 + random.below(90), &mut random)
        }));
        let text = String::from_iter(
            grids
                .iter()
                .map(|grid| format!("{} @size {}\n", grid.line(""), 2 * width)),
        );
        let forms = run("convert --canonical", &text);
        for (form, grid) in forms.lines().iter().zip(&grids) {
            assert_eq!(form.split(' ').next().unwrap(), least_by_search(grid));
        }
        let shuffled = run("convert --shuffle", &text).out;
        assert!(forms.lines().len() == count && shuffled != run("convert", &text).out);
        assert_eq!(run("convert --canonical", shuffled).out, forms.out);
    }
}

#[test]
fn the_full_four_by_fours_fall_into_two_classes() {
    let all = run("--all", "................ @size 4").out;
    run("filter --distinct", &all).says("kept 2 of 288");
    let scratch = Scratch::with(&[("all", &all), ("one", "1234341221434321")]);
    scratch
        .run("filter all --not-in one")
        .says("kept 192 of 288");
    let table = "id,puzzle,solution\n7,0021210412004010,3421213412434312\n";
    let more = run(
        "convert --shuffle --copies 9 -f csv --fields id,puzzle,solution",
        table,
    )
    .out;
    assert!(HashSet::<_>::from_iter(more.lines()).len() > 5);
    run("verify", more).assert(&["correct"; 9], 0);
}

#[test]
fn any_blank_is_written_and_read_back() {
    let text = lines(&[
        PUZZLE,
        "..2121.412..4.1.",
        "1.....2..3...... @box 2x2 @diagonal",
    ]);
    let dotted = run("convert", &text).out;
    for blank in ["0", "_", "-", "*", "x", "X", "?"] {
        for format in ["line", "grid", "csv", "json"] {
            let written = run(&format!("convert --blank {blank} -f {format}"), &text).out;
            assert!(
                !written.contains('.') && written.contains(blank),
                "{written}"
            );
            assert_eq!(run("convert", &written).out, dotted, "{written}");
        }
    }
}

#[test]
fn a_shuffle_reaches_the_grids_in_kept_columns() {
    let rows = |grid: &str| format!("{:?}", numbers(grid));
    let record = format!(
        r#"{{"id": 1, "puzzle": {}, "solution": "{SOLUTION}", "reply": "Step 1: {SOLUTION}!"}}"#,
        rows(PUZZLE)
    );
    let copies = run(
        "convert --shuffle --copies 3 --seed 1 -f json --keep-columns",
        record,
    )
    .json();
    for copy in &copies {
        let [puzzle, solution] =
            ["ninefold_puzzle", "ninefold_solution"].map(|key| copy[key].as_str().unwrap());
        assert_eq!(copy["puzzle"].to_string(), rows(puzzle).replace(' ', ""));
        assert_eq!(
            (&copy["id"], &copy["solution"], &copy["reply"]),
            (
                &1.into(),
                &solution.into(),
                &format!("Step 1: {solution}!").into()
            )
        );
    }
    assert!(copies.len() == 3 && copies[0]["puzzle"] != copies[1]["puzzle"]);
}
