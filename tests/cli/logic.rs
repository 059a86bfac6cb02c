//! `rate`, `explain` and `hint`

use serde_json::Value;

use crate::program::*;

#[test]
fn rate_gives_rating_band_and_technique_or_else_the_verdict() {
    let input = lines(&[PUZZLE, SOLUTION, &ambiguous(), &clashing()]);
    run("rate", input).assert(
        &[
            "1.5\teasy\thidden single in a line",
            "0.0\teasy\tnone",
            "multiple",
            "unsolvable",
        ],
        1,
    );
}

/// The digit that a placement or elimination names, and the digit that `solution` has there.
fn digits(candidate: &Value, solution: &str) -> (u64, u64) {
    let [_, row, _, column] = *candidate["cell"].as_str().unwrap().as_bytes() else {
        panic!("{candidate}")
    };
    let index = 9 * usize::from(row - b'1') + usize::from(column - b'1');
    (
        candidate["digit"].as_u64().unwrap(),
        solution[index..=index].parse().unwrap(),
    )
}

fn steps(report: &Value) -> &[Value] {
    report["steps"].as_array().unwrap()
}

/// The placements or the eliminations of all its steps.
fn all<'a>(report: &'a Value, key: &'a str) -> impl Iterator<Item = &'a Value> {
    let own = move |step: &'a Value| step[key].as_array().unwrap();
    steps(report).iter().flat_map(own)
}

#[test]
fn explain_fills_every_blank_and_folds_the_singles() {
    let (report, solution) = (&run("explain -f json", HARD).json()[0], run("", HARD).out);
    assert_eq!(
        all(report, "placements")
            .filter(|c| matches!(digits(c, &solution), (a, b) if a == b))
            .count(),
        HARD.matches('.').count()
    );
    let text = run("explain", PUZZLE);
    assert!(
        text.out.starts_with("Singles: ") && text.lines().len() == 2,
        "{}",
        text.out
    );
}

#[test]
fn a_hint_is_one_true_digit_with_only_the_eliminations_that_it_needs() {
    // Past the singles, so that most of these hints need eliminations.
    let puzzles = run("generate --seed 2 -n 60 --rating 2.6-8.4", "").out;
    let (positions, solutions) = (
        run("candidates --propagate hidden", &puzzles),
        run("", &puzzles),
    );
    let (hints, stories) = (
        run("hint -f json", &positions.out).json(),
        run("explain -f json", &positions.out).json(),
    );
    let mut shortened = 0;
    for ((hint, story), solution) in hints.iter().zip(&stories).zip(solutions.lines()) {
        let placed: Vec<_> = all(hint, "placements")
            .map(|candidate| digits(candidate, solution))
            .collect();
        assert!(
            matches!(placed[..], [(digit, right)] if digit == right),
            "{hint}"
        );
        assert!(
            all(hint, "eliminations").all(|c| matches!(digits(c, solution), (a, b) if a != b)),
            "{hint}"
        );
        let steps = steps(story)
            .iter()
            .take_while(|step| step["placements"][0].is_null());
        let unpruned: usize = steps
            .map(|step| step["eliminations"].as_array().unwrap().len())
            .sum();
        shortened += usize::from(all(hint, "eliminations").count() < unpruned);
    }
    assert!(hints.len() == 60 && shortened > 30, "{shortened}");
}

#[test]
fn pencil_marks_are_the_position_as_a_line_or_a_grid() {
    let [line, grid] = ["line", "grid"].map(|format| {
        run(
            &format!("candidates --propagate all-distinct -f {format}"),
            HARD,
        )
        .out
    });
    run("hint", line).assert(&run("hint", &grid).lines(), 0);
    assert_ne!(run("hint", HARD).out, run("hint", &grid).out);
}

#[test]
fn the_levels_give_away_more_and_more() {
    let levels = ["1", "2", "3"].map(|level| {
        run(&format!("hint --level {level} -f json"), PUZZLE)
            .json()
            .remove(0)
    });
    let told = |key: &str| levels.each_ref().map(|hint| !hint[key].is_null());
    assert_eq!(
        (told("technique"), told("placements")),
        ([false, true, true], [false, false, true])
    );
    assert!(!levels[1]["text"].as_str().unwrap().contains(" is "));
}

#[test]
fn a_wrong_entry_is_pointed_out_first() {
    let (wrong, nearly) = (format!("2{}", &PUZZLE[1..]), format!(".{}", &SOLUTION[1..]));
    let scratch = Scratch::with(&[
        ("p", PUZZLE),
        ("wrong", &wrong),
        ("nearly", &nearly),
        ("done", SOLUTION),
    ]);
    scratch
        .run("hint p --so-far wrong")
        .assert(&["Wrong digit at r1c1."], 1);
    assert!(
        scratch
            .run("hint p --so-far nearly")
            .out
            .ends_with(&format!("So r1c1 is {}.\n", &SOLUTION[..1]))
    );
    scratch
        .run("hint p --so-far done")
        .assert(&["Nothing is left to do: the grid is solved."], 0);
    let blank = ".........\n";
    scratch.write(
        "short",
        format!(
            "9........\n8........\n{}21......\n{}",
            blank.repeat(4),
            blank.repeat(2)
        ),
    );
    let ran = scratch.run("hint p --so-far short");
    ran.says("line 7 of --so-far: found a row of 8 cells");
}

/// Generated puzzles with their singles filled in, as pencil marks.
fn stuck(ratings: &str) -> String {
    let puzzles = run(&format!("generate --seed 2 -n 30 --rating {ratings}"), "").out;
    run("candidates --propagate hidden", puzzles).out
}

#[test]
fn every_format_gets_the_players_ladder() {
    let positions = stuck("6.6-6.6");
    let has_skyscraper = |arguments| run(arguments, &positions).out.contains("Skyscraper: ");
    assert!(
        has_skyscraper("explain")
            && has_skyscraper("explain -f json")
            && has_skyscraper("hint --steps all -f csv")
    );
    let explainer = run("explain --ladder explainer", &positions);
    assert!(explainer.code == 0 && !explainer.out.contains("Skyscraper: "));
    let stories = run("explain -f json --ladder players", &positions).json();
    assert_eq!(stories.len(), 30);
    for story in stories {
        assert_eq!(story["rating"], 6.6);
        let mut steps = steps(&story).iter();
        assert!(steps.all(|step| step["technique"] != "Skyscraper" || step["rating"].is_null()));
    }
}

#[test]
fn a_direct_step_needs_only_what_clears_its_own_houses() {
    // The ladder first finds a pointing 5 in box 5, which has no part in the hidden pair of box 1.
    let stuck = ".1...4..9..8.6.4.39.....72.8.9...5.2.....2.9....498...1.....93...7..128.6.3...1.5";
    let hint = &run("hint --ladder explainer -f json", stuck).json()[0];
    let techniques = Vec::from_iter(steps(hint).iter().map(|step| &step["technique"]));
    assert_eq!(techniques, ["pointing", "pointing", "direct hidden pair"]);
}

#[test]
fn a_long_hint_tells_its_hardest_step_and_counts_the_rest() {
    let positions = stuck("8.3-8.5");
    let [short, whole] = ["", "--steps all"].map(|steps| {
        run(
            &format!("hint --ladder players -f json {steps}"),
            &positions,
        )
        .json()
    });
    let mut long = 0;
    for (short, whole) in short.iter().zip(&whole) {
        let steps = steps(short);
        let texts = Vec::from_iter(steps.iter().map(|step| step["text"].as_str().unwrap()));
        assert_eq!(whole["text"], texts.join(" "));
        if steps.len() > 3 {
            let hardest = steps
                .iter()
                .position(|step| step["technique"] == short["technique"])
                .unwrap();
            let start = format!(
                "{} That is step {} of {} ",
                texts[hardest],
                hardest + 1,
                steps.len()
            );
            assert!(
                short["text"].as_str().unwrap().starts_with(&start),
                "{short}"
            );
            long += 1;
        } else {
            assert_eq!(short, whole);
        }
    }
    assert!(long > 0);
}

#[test]
fn find_lists_a_technique_or_suggests_its_name() {
    let found = run("hint --find skyscraper -f json", stuck("6.6-6.6")).json();
    let steps = Vec::from_iter(found.iter().flat_map(steps));
    assert!(!steps.is_empty());
    for step in steps {
        assert!(
            step["technique"] == "Skyscraper"
                && step["cells"].as_array().unwrap().len() == 4
                && step["eureka"].is_string()
        );
    }
    run("hint --find skyscrapper", PUZZLE)
        .assert(&[], 2)
        .says("did you mean skyscraper?");
}

#[test]
fn the_explainers_steps_bear_out_the_rating() {
    let puzzles = generated(500).join("\n");
    let stories = run("explain -f json --ladder explainer", puzzles).json();
    assert_eq!(stories.len(), 500);
    for story in stories {
        let ratings = steps(&story)
            .iter()
            .map(|step| step["rating"].as_f64().unwrap());
        assert_eq!(
            story["rating"],
            ratings.fold(0.0, f64::max),
            "{}",
            story["puzzle"]
        );
    }
}

#[test]
fn a_rules_step_names_it_and_says_why() {
    let says = |puzzle: &str, name: &str, sentence: &str| {
        run(&format!("hint --find {name}"), puzzle).shows(sentence);
    };
    let open = |rule: &str| format!("{PUZZLE} {rule}");

    says(
        &open("@thermo r3c2 r3c4 r3c3"),
        "direct-rule",
        "r3c3 has 2 cells before it on its thermometer, so it is at least 3",
    );
    says(
        &open("@cage 17 r1c6 r1c9"),
        "only-combination",
        "the 17 cage at r1c6 is 8 and 9",
    );
    run("hint --find aligned-pair", open("@odd r1c1")).assert(&["unsupported"], 2);
}

#[test]
fn other_puzzles_get_a_band_but_no_number() {
    let killer = std::fs::read_to_string("puzzles/killer.txt").unwrap();
    assert!(run("rate", &killer).out.starts_with("-\tmedium\t"));
    let rated = &run("rate -f json", &killer).json()[0];
    assert!(rated["rating"].is_null() && rated["pearl"].is_null() && rated["band"] == "medium");
    run("filter --difficulty medium", &killer).says("kept 1 of 1");
    run("filter --difficulty easy,hard", &killer).says("kept 0 of 1");
    run("filter --rating 2-3", &killer).assert(&[], 2);
    let line = run("convert", &killer).out;
    let (before, after) = line.split_once("@cage ").unwrap();
    run("check --why", format!("{before}@cage 1{after}")).shows("but the grid's digits make 405");
}

#[test]
fn a_band_is_the_same_effort_under_a_rule_that_says_nothing() {
    let puzzles = run("generate --seed 8 -n 200 --rating -4.4", "").out;
    let bands = |text: &str| run("rate -f csv --fields band", text);
    let plain = bands(&puzzles);
    assert_eq!(plain.lines().len(), 1 + 200);
    bands(&puzzles.replace('\n', " @distinct r1c1 r1c2\n")).assert(&plain.lines(), 0);
}
