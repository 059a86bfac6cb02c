use crate::common::solves;
use crate::program::*;

#[test]
fn a_seed_is_pinned() {
    run(
        "generate --seed 11 --difficulty easy --symmetry rotate180",
        "",
    )
    .assert(&[PUZZLE], 0);
}

#[test]
fn a_longer_run_begins_with_the_shorter_on_any_engine_and_thread_count() {
    for target in ["", "--rating 1.2-2.0"] {
        let long = run(&format!("generate --seed 3 -n 300 -j 1 {target}"), "");
        assert_eq!(long.lines().len(), 300);
        run(
            &format!("generate --seed 3 -n 70 -j 5 --engine portable {target}"),
            "",
        )
        .assert(&long.lines()[..70], 0);
    }
    assert_ne!(run("generate", "").out, run("generate", "").out);
}

#[test]
fn tables_have_the_solution_and_any_rating_asked_for() {
    assert_eq!(run("generate -f csv", "").lines()[0], "puzzle,solution");
    let made = &run("generate --seed 1 --rating 3.0-4.4 -f json", "").json()[0];
    assert!(solves(
        made["puzzle"].as_str().unwrap(),
        made["solution"].as_str().unwrap()
    ));
    assert!((3.0..=4.4).contains(&made["rating"].as_f64().unwrap()) && made["band"] == "hard");
}

#[test]
fn an_impossible_target_is_refused() {
    for rating in ["0-1", "3.1", "12-13"] {
        run(&format!("generate --rating {rating}"), "")
            .assert(&[], 2)
            .says("no minimal puzzle has such a rating");
    }
    run("generate --rating 4-3", "")
        .assert(&[], 2)
        .says("the lower end comes first");
}

#[test]
fn a_sheet_has_its_puzzles_and_then_their_answers() {
    let page = run("generate -n 3 -f html --per-page 2", "").out;
    let (puzzles, answers) = page.split_once("<section class=\"answers\">").unwrap();
    assert_eq!(
        [puzzles, answers].map(|part| part.matches("<table>").count()),
        [3, 3]
    );
    assert!(
        !puzzles.contains("class=\"filled\"")
            && !answers.contains("<td></td>")
            && page.ends_with("</html>\n")
    );
    run("generate --per-page 2", "")
        .assert(&[], 2)
        .says("--format html");
}
