//! Replays hints and explanations against the position and the solution.
//!
//! `REPLAY=FILE` adds a file of one puzzle a line.

mod eureka;
mod marks;
mod story;
mod sums;

use std::collections::BTreeSet;
use std::panic::catch_unwind;

use serde_json::Value;

use crate::common::{BEYOND_THE_LADDER, solves};
use crate::program::*;
use marks::{Mark, Marks, cell};

fn marks_in(list: &Value) -> Vec<Mark> {
    let mark = |candidate: &Value| {
        (
            cell(candidate["cell"].as_str().unwrap()),
            candidate["digit"].as_u64().unwrap() as u8,
        )
    };
    list.as_array().unwrap().iter().map(mark).collect()
}

/// Checks a step, and takes it.
fn take(step: &Value, position: &mut Marks, solution: &str) {
    let (text, placed, removed) = (
        step["text"].as_str().unwrap(),
        marks_in(&step["placements"]),
        marks_in(&step["eliminations"]),
    );
    let checked = catch_unwind(|| {
        let is_true = |&(cell, digit): &Mark| solution.as_bytes()[cell] == b'0' + digit;
        assert!(placed.iter().all(is_true) && !removed.iter().any(is_true));
        step["eureka"]
            .as_str()
            .into_iter()
            .for_each(|notation| eureka::check(notation, position, &placed, &removed));
        let has_groups = ["either", "neither", "none of", " or r", " need "]
            .iter()
            .any(|word| text.split("Thus").next().unwrap().contains(word));
        if text.contains("f r")
            && text.contains(", then")
            && !text.contains("can only be")
            && !(has_groups && step["eureka"].is_string())
        {
            story::check(text, position, &placed, &removed);
        }
        assert!(
            !text.contains("single")
                || position.is_covered_by(&placed)
                || text.starts_with("Direct")
        );
    });
    assert!(checked.is_ok(), "{text}\n{solution}");
    position.0.retain(|mark| !removed.contains(mark));
    placed.into_iter().for_each(|mark| position.place(mark));
}

/// Returns the techniques that it has met.
fn replay(command: &str, puzzles: &str) -> BTreeSet<String> {
    let (reports, solutions, mut met) = (
        run(&format!("{command} -f json"), puzzles).out,
        run("", puzzles).out,
        BTreeSet::new(),
    );
    assert_eq!(reports.lines().count(), puzzles.lines().count());
    for ((report, solution), puzzle) in reports.lines().zip(solutions.lines()).zip(puzzles.lines())
    {
        assert!(solves(puzzle, solution));
        let (report, mut position) = (
            serde_json::from_str::<Value>(report).unwrap(),
            Marks::new(puzzle),
        );
        for step in report["steps"].as_array().unwrap() {
            take(step, &mut position, solution);
            met.insert(step["technique"].as_str().unwrap().into());
        }
        assert!(!command.starts_with("explain") || position.0.len() == 81);
    }
    met
}

fn more_puzzles() -> String {
    std::env::var("REPLAY").map_or(String::new(), |path| std::fs::read_to_string(path).unwrap())
}

fn puzzles() -> String {
    run("generate --seed 3 -n 100 --rating 4.5-", "").out + &lines(&[HARD]) + &more_puzzles()
}

#[test]
fn every_link_of_every_inner_chain_holds() {
    let met = replay("explain", &(lines(&[BEYOND_THE_LADDER]) + &more_puzzles()));
    assert!(
        met.contains("nested simple chains") && !met.contains("trial"),
        "{met:?}"
    );
}

#[test]
fn every_link_of_every_chain_holds_on_the_players_ladder() {
    let met = replay("explain --ladder players", &puzzles());
    assert!(met.len() > 30 && met.contains("ALS chain"), "{met:?}");
}

#[test]
fn every_link_of_every_chain_holds_on_the_explainers_ladder() {
    let met = replay("explain --ladder explainer", &puzzles());
    assert!(
        met.contains("cycle")
            && met.contains("dynamic forcing chains")
            && !met.contains("Skyscraper"),
        "{met:?}"
    );
}

#[test]
fn a_hint_leaves_out_no_step_that_it_needs() {
    let groups = run("candidates --propagate hidden", puzzles()).out;
    let cell = |group: &str| {
        if group.len() == 1 {
            group.to_owned()
        } else {
            ".".into()
        }
    };
    let stuck = String::from_iter(
        groups
            .lines()
            .map(|line| String::from_iter(line.split(' ').map(cell)) + "\n")
            .filter(|line| line.contains('.')),
    );
    for ladder in ["players", "explainer"] {
        assert!(replay(&format!("hint --ladder {ladder}"), &stuck).len() > 10);
    }
}

#[test]
fn the_checkers_refuse_a_broken_link() {
    let position = Marks::new(HARD);
    let step = &run("hint --find aic -f json", HARD).json()[0]["steps"][0];
    let (placed, removed) = (
        marks_in(&step["placements"]),
        marks_in(&step["eliminations"]),
    );
    let (notation, text) = (
        step["eureka"].as_str().unwrap(),
        step["text"].as_str().unwrap(),
    );
    eureka::check(notation, &position, &placed, &removed);
    let open = Marks::new(&".".repeat(81));
    assert!(catch_unwind(|| eureka::check(notation, &open, &placed, &removed)).is_err());
    assert!(catch_unwind(|| story::check(text, &open, &placed, &removed)).is_err());
}

#[test]
fn the_arithmetic_of_every_cage_and_innie_holds() {
    let (killers, mut met) = (
        run("generate --rules killer --seed 4 -n 12", "").out,
        BTreeSet::new(),
    );
    for command in ["explain", "hint"] {
        for (report, line) in run(&format!("{command} -f json"), &killers)
            .json()
            .iter()
            .zip(killers.lines())
        {
            let (mut killer, mut position) = (sums::Killer::new(line), Marks::new(&line[..81]));
            for step in report["steps"].as_array().unwrap() {
                let (text, technique) = (
                    step["text"].as_str().unwrap(),
                    step["technique"].as_str().unwrap(),
                );
                let [placed, removed] =
                    ["placements", "eliminations"].map(|key| marks_in(&step[key]));
                if ["sum", "combination", "innie", "required"]
                    .iter()
                    .any(|word| technique.contains(word))
                {
                    assert!(
                        catch_unwind(|| killer.check(text, &position, &placed, &removed)).is_ok(),
                        "{text}"
                    );
                    let slip = text
                        .replacen("45", "44", 1)
                        .replacen(" + ", " - ", 1)
                        .replacen("8 and 9", "7 and 9", 1);
                    assert!(
                        slip == text
                            || met.contains(technique)
                            || catch_unwind(|| killer.check(&slip, &position, &placed, &removed))
                                .is_err()
                    );
                    met.insert(technique.to_owned());
                }
                position.0.retain(|&mark| {
                    !removed.contains(&mark)
                        && !placed.iter().any(|&own| killer.are_rivals(own, mark))
                });
                placed
                    .iter()
                    .for_each(|&(cell, digit)| killer.digits[cell] = digit.into());
            }
        }
    }
    assert_eq!(met.len(), 7, "{met:?}");
}
