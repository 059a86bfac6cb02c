//! `ninefold minimize`

use crate::common::solves;
use crate::marks::sukaku;
use crate::program::*;

#[test]
fn any_draft_becomes_proper_and_minimal() {
    let marks = run("candidates", PUZZLE).out;
    let groups = Vec::from_iter(marks.split_whitespace().map(String::from));
    for draft in [
        SOLUTION,
        &ambiguous(),
        &".".repeat(81),
        &".".repeat(36),
        "@size 6 @diagonal",
        &sukaku(&groups, '.'),
    ] {
        let tidy = run("minimize --seed 1", draft);
        run("minimize --seed 1 -j 1", draft).assert(&tidy.lines(), 0);
        assert!(
            !run("check --minimal", &tidy.out)
                .out
                .contains("lose any one of r"),
            "{draft}"
        );
        run("check", &tidy.out).assert(&["unique"], 0);
        run("verify", run("-f json", &tidy.out).out).assert(&["correct"], 0);
    }
    assert_ne!(
        run("minimize --seed 1", SOLUTION).out,
        run("minimize --seed 2", SOLUTION).out
    );
}

#[test]
fn it_says_what_it_changed_and_keeps_to_the_draft() {
    let draft = PUZZLE.replacen('4', ".", 1);
    let report = &run("minimize --seed 1 -f json", &draft).json()[0];
    assert!(solves(&draft, report["solution"].as_str().unwrap()));
    let [added, removed] = ["added", "removed"].map(|key| report[key].as_array().unwrap().len());
    let blanks = report["puzzle"].as_str().unwrap().matches('.').count();
    assert_eq!(
        (added, blanks + added),
        (1, draft.matches('.').count() + removed)
    );
    run("minimize --seed 1", &draft)
        .says(&format!("added {}", report["added"][0].as_str().unwrap()));
    run("minimize --symmetry rotate180", PUZZLE)
        .assert(&[PUZZLE], 0)
        .says("changed nothing");
    run("minimize", clashing()).assert(&["unsolvable"], 1);
}

#[test]
fn a_symmetry_is_made_if_the_draft_lacks_it() {
    let tidy = run("minimize --symmetry rotate180", HARD).out;
    let blanks = || tidy.trim().bytes().map(|cell| cell == b'.');
    assert!(blanks().eq(blanks().rev()) && run("", &tidy).out == run("", HARD).out);
}

#[test]
fn check_points_to_it_only_where_no_slip_mends_an_ambiguity() {
    run("check --why", ".".repeat(81)).shows("ninefold minimize");
    let mended = run("check --why", PUZZLE.replacen('4', ".", 1));
    assert!(!mended.shows("repairs: ").out.contains("minimize"));
}
