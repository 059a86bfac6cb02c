//! Nothing vanishes: after one slip, a file gives its puzzles or an error.

use std::collections::BTreeMap;

use crate::common::Random;
use crate::common::documents::{Document, LAYOUTS, Slip};
use crate::program::*;

/// For each file, its puzzles; or `None` if a run on it alone would fail.
pub fn convert_each(texts: &[String]) -> Vec<Option<Vec<String>>> {
    let scratch = Scratch::with(&[]);
    let mut read = BTreeMap::<usize, Vec<String>>::new();
    for (index, text) in texts.iter().enumerate() {
        std::fs::write(scratch.path().join(index.to_string()), text).unwrap();
    }
    for line in scratch.run("convert -H .").lines() {
        let (index, rest) = line[2..].split_once(':').unwrap();
        read.entry(index.parse().unwrap())
            .or_default()
            .push(rest.split_once('\t').unwrap().1.into());
    }
    (0..texts.len())
        .map(|index| {
            read.remove(&index)
                .filter(|puzzles| !puzzles.contains(&"unreadable".into()))
        })
        .collect()
}

/// Whether the slip has made another sound file, which no reader could tell from the one intended:
/// it has only changed a clue, or turned a line into a comment. A digit that is broken off the
/// end of a row of fields leaves an empty field, and is itself a number such as titles have.
fn is_another_file(slip: &Slip, text: &str, intended: &[String], read: &[String]) -> bool {
    let is_cell = |c: &char| c.is_ascii_digit() || ".-".contains(*c);
    let pairs = intended
        .iter()
        .flat_map(|puzzle| puzzle.chars())
        .zip(read.iter().flat_map(|puzzle| puzzle.chars()));
    let slipped = slip.apply(text);
    let [before, after] = [
        slipped[..slip.at].rsplit('\n').next(),
        slipped[slip.at..].split('\n').nth(1),
    ]
    .map(Option::unwrap_or_default);
    let breaks_off = slip.added == Some('\n') && (before.len() == 1 || after.len() == 1);
    let changes_clue = (breaks_off || slip.lost.iter().chain(&slip.added).any(is_cell))
        && intended.len() == read.len()
        && pairs.filter(|(a, b)| a != b).count() <= 2;
    let line = before.to_owned() + &slipped[slip.at..];
    changes_clue
        || line.trim_start().starts_with('#')
            && (slip.added == Some('#') || slip.lost == Some('\n'))
}

#[test]
fn every_layout_is_read() {
    let mut random = Random::new(7);
    let documents: Vec<Document> = (0..40 * LAYOUTS)
        .map(|round| Document::new(round % LAYOUTS, 1 + round / LAYOUTS % 4, &mut random))
        .collect();
    let texts: Vec<String> = documents
        .iter()
        .map(|document| document.text.clone())
        .collect();
    for (document, read) in documents.iter().zip(convert_each(&texts)) {
        assert_eq!(
            read.as_ref(),
            Some(&document.puzzles),
            "\n{}",
            document.text
        );
    }
}

#[test]
fn one_slip_never_loses_or_invents_a_puzzle_in_silence() {
    let mut random = Random::new(8);
    let trials: Vec<(Document, Slip)> = (0..300 * LAYOUTS)
        .map(|round| {
            let document = Document::new(round % LAYOUTS, 1 + random.below(3), &mut random);
            let slip = Slip::new(&document.text, &mut random);
            (document, slip)
        })
        .collect();
    let texts: Vec<String> = trials
        .iter()
        .map(|(document, slip)| slip.apply(&document.text))
        .collect();
    let (mut refused, mut misread) = (0, Vec::new());
    for ((Document { text, puzzles }, slip), read) in trials.iter().zip(convert_each(&texts)) {
        match read {
            None => refused += 1,
            Some(read) if read == *puzzles || is_another_file(slip, text, puzzles, &read) => {}
            Some(read) => {
                let slipped = slip.apply(text);
                let [before, after] = [&slipped[..slip.at], &slipped[slip.at..]]
                    .map(|side| Vec::from_iter(side.chars()));
                let [before, after] = [
                    &before[before.len().saturating_sub(50)..],
                    &after[..after.len().min(40)],
                ]
                .map(String::from_iter);
                misread.push(format!(
                    "{} of {} after {slip:?} between {before:?} and {after:?}",
                    read.len(),
                    puzzles.len()
                ));
            }
        }
    }
    assert!(
        misread.is_empty(),
        "{} misread:\n{}",
        misread.len(),
        misread.join("\n")
    );
    assert!(
        (trials.len() / 4..3 * trials.len() / 4).contains(&refused),
        "{refused} refused"
    );
}

fn assert_any_number_of_threads_reads_alike(command: &str) {
    let mut random = Random::new(9);
    let mut text = String::new();
    for round in 0..3 * LAYOUTS {
        let document = Document::new(round % LAYOUTS, 1 + random.below(200), &mut random).text;
        let slip = Slip::new(&document, &mut random);
        text += &(slip.apply(&document) + "\n\n");
    }
    let scratch = Scratch::with(&[("all", &text)]);
    let one = scratch.run(&format!("{command} -j 1 all"));
    assert!(one.lines().len() > 100 * LAYOUTS);
    for threads in [2, 3, 8] {
        let many = scratch.run(&format!("{command} -j {threads} all"));
        assert!(many.out == one.out && many.code == one.code, "-j {threads}");
    }
    assert!(
        run(&format!("{command} -j 4"), &text)
            .out
            .replace("<stdin>", "all")
            == one.out
    );
}

/// `candidates` takes small chunks, so that blocks end everywhere.
#[test]
fn any_number_of_threads_reads_puzzles_alike() {
    assert_any_number_of_threads_reads_alike("candidates -H");
}

#[test]
fn any_number_of_threads_reads_answers_alike() {
    assert_any_number_of_threads_reads_alike("verify -f csv");
}
