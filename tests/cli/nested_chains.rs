//! Nested chains, `--quick` and `--forum`

use crate::common::{BEYOND_THE_LADDER, Random};
use crate::program::*;

#[test]
fn a_lower_bound_brings_one_note_that_names_the_flag() {
    for command in ["rate", "explain"] {
        let ran = run(
            &format!("{command} --quick"),
            lines(&[BEYOND_THE_LADDER; 2]),
        );
        assert_eq!((ran.err.matches("--quick").count(), ran.code), (1, 0));
        assert_eq!(run(command, HARD).err, "");
    }
}

#[test]
fn equivalent_puzzles_get_the_same_ratings_on_any_number_of_threads() {
    let mut random = Random::new(1);
    for jobs in [1, 2, 5] {
        let puzzle = random.disguise(BEYOND_THE_LADDER);
        run(&format!("rate --forum -j {jobs}"), &puzzle)
            .assert(&[&format!("{puzzle} ED=10.7/10.7/9.7")], 0);
    }
    run("rate --quick", HARD).assert(&run("rate", HARD).lines(), 0);
}

#[test]
fn a_timeout_leaves_lower_bounds_only_where_it_must() {
    let ran = run("rate --forum --timeout 0.000001", BEYOND_THE_LADDER);
    ran.assert(&[&format!("{BEYOND_THE_LADDER} ED=10.0+/10.0+/9.7")], 0)
        .says("time ran out");
    let report = &run("rate --quick -f json", BEYOND_THE_LADDER).json()[0];
    assert!(report["lower_bound"] == true && report["pearl"].is_null() && report["diamond"] == 9.7);
}

#[test]
fn a_rating_is_exact_unless_a_quick_one_is_asked_for() {
    let rated = |flags: &str| run(&format!("rate -f csv {flags}"), BEYOND_THE_LADDER).out;
    let (exact, quick) = (rated(""), rated("--deep --quick"));
    assert!(
        exact.contains(",10.7,false,") && quick.contains(",10.0,true,"),
        "{exact}{quick}"
    );
    assert_eq!(exact.lines().next(), rated("--quick").lines().next());
    run("filter --rating 10.5- --quick", BEYOND_THE_LADDER)
        .assert(&[], 2)
        .says("only a lower bound");
}
