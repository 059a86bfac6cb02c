//! Nothing vanishes: after one slip, a file gives its puzzles or an error.

use crate::common::Random;
use crate::common::documents::{Document, LAYOUTS, Slip};
use crate::program::*;

/// For each file, the line of each of its records, less any `@box`.
pub fn convert_each(texts: &[String]) -> Vec<Vec<String>> {
    let (scratch, mut read) = (Scratch::with(&[]), vec![Vec::new(); texts.len()]);
    for (index, text) in texts.iter().enumerate() {
        scratch.write(index.to_string(), text);
    }
    for line in scratch.run("convert -H .").lines() {
        let (index, rest) = line[2..].split_once(':').unwrap();
        let parts = rest.split_once('\t').unwrap().1.split(" @");
        let record = Vec::from_iter(parts.filter(|part| !part.starts_with("box "))).join(" @");
        read[index.parse::<usize>().unwrap()].push(record);
    }
    read
}

/// Whether a run that gave these records would fail.
pub fn is_refused(records: &[String]) -> bool {
    records.is_empty()
        || records
            .iter()
            .any(|record| ["unreadable", "unsupported"].contains(&&**record))
}

#[track_caller]
fn assert_none(failures: Vec<String>) {
    if let Some(shortest) = failures.iter().min_by_key(|text| text.len()) {
        panic!("{} failed, such as:\n{shortest}", failures.len());
    }
}

#[test]
fn every_layout_is_read_at_every_size_and_with_rules() {
    let mut random = Random::new(7);
    let documents = (0..50 * LAYOUTS)
        .map(|round| Document::new(round % LAYOUTS, 1 + round / LAYOUTS % 4, &mut random));
    let (texts, puzzles): (Vec<_>, Vec<_>) = documents
        .map(|document| (document.text, document.puzzles))
        .unzip();
    let results = texts.iter().zip(puzzles).zip(convert_each(&texts));
    let wrong = results.filter(|((_, puzzles), read)| read != puzzles);
    assert_none(
        wrong
            .map(|((text, _), read)| format!("{text}gave {read:?}"))
            .collect(),
    );
}

/// How many cells and numbers of rules differ, unless their counts or the rules' names do.
fn changes(intended: &str, read: &str) -> Option<usize> {
    let parts = |line: &str| {
        let (cells, rules) = line.split_once(" @").unwrap_or((line, ""));
        let cells = cells.split_inclusive(|c| c == ' ' || !cells.contains(' '));
        let rules = rules.split(' ').filter(|word| !word.is_empty());
        Vec::from_iter(cells.chain(rules).map(|part| part.trim().to_owned()))
    };
    let (intended, read) = (parts(intended), parts(read));
    let changed = intended.iter().zip(&read).filter(|(a, b)| a != b);
    let is_name = |part: &str| part.len() > 3 && !part.contains(char::is_numeric);
    (intended.len() == read.len() && !changed.clone().any(|(part, _)| is_name(part)))
        .then(|| changed.count())
}

#[test]
fn one_slip_never_loses_or_invents_a_puzzle_or_drops_a_rule_in_silence() {
    let mut random = Random::new(8);
    let trials = Vec::from_iter((0..250 * LAYOUTS).map(|round| {
        let document = Document::new(round % LAYOUTS, 1 + random.below(3), &mut random);
        let slip = Slip::new(&document.text, &mut random);
        (document, slip)
    }));
    let texts = Vec::from_iter(
        trials
            .iter()
            .map(|(document, slip)| slip.apply(&document.text)),
    );
    let (mut refused, mut misread) = (0, Vec::new());
    for (((document, slip), text), read) in trials.iter().zip(&texts).zip(convert_each(&texts)) {
        // Only a slip in a symbol or a blank can make another sound file, and then by just that cell.
        let is_cell = |c: &char| c.is_alphanumeric() || ".-_*?".contains(*c);
        let allowed = usize::from(slip.lost.iter().chain(&slip.added).any(is_cell))
            * (1 + usize::from(document.lists_clues));
        let changed = document
            .puzzles
            .iter()
            .zip(&read)
            .map(|(intended, read)| changes(intended, read));
        if is_refused(&read) {
            refused += 1;
        } else if read.len() != document.puzzles.len()
            || changed
                .sum::<Option<usize>>()
                .is_none_or(|count| count > allowed)
        {
            // A source that is refused whole, as broken JSON is, has no record to show for it.
            if run("convert", text).code == 2 {
                continue;
            }
            misread.push(format!(
                "{slip:?} line {} in\n{text}gave {read:?}",
                1 + text[..slip.at].matches('\n').count()
            ));
        }
    }
    assert_none(misread);
    assert!(
        (trials.len() / 4..3 * trials.len() / 4).contains(&refused),
        "{refused} refused"
    );
}

fn assert_any_number_of_threads_reads_alike(command: &str) {
    let mut random = Random::new(9);
    let mut text = String::from("Some puzzles\n\n");
    for layout in 0..LAYOUTS {
        let document = Document::new(layout, 1 + random.below(100), &mut random).text;
        text += &(Slip::new(&document, &mut random).apply(&document) + "\n\n");
    }
    let scratch = Scratch::with(&[("all", &text)]);
    let one = scratch.run(&format!("{command} -j 1 all"));
    assert!(one.lines().len() > 30 * LAYOUTS);
    for threads in [2, 8, 64] {
        let many = scratch.run(&format!("{command} -j {threads} all"));
        assert!(
            (&many.out, &many.err, many.code) == (&one.out, &one.err, one.code),
            "-j {threads}"
        );
    }
}

/// `candidates` takes small chunks, and more threads make them smaller still, so that they end in other places.
#[test]
fn any_number_of_threads_reads_puzzles_alike() {
    assert_any_number_of_threads_reads_alike("candidates --propagate none -H --ignore-unread");
}

#[test]
fn any_number_of_threads_reads_answers_alike() {
    assert_any_number_of_threads_reads_alike("verify -f csv --ignore-unread");
}
