//! Pipes, encodings and compression.

use std::io::{BufRead, BufReader, Read, Write};
use std::sync::mpsc;
use std::time::Duration;

use crate::program::*;

/// Only there so that a fault is a failure and not a hang.
const PATIENCE: Duration = Duration::from_secs(60);

#[test]
fn a_line_or_a_closed_grid_is_answered_while_stdin_stays_open() {
    let mut child = command("").spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stdout)
            .lines()
            .try_for_each(|line| sender.send(line.unwrap()))
    });
    let rows: Vec<&str> = (0..9).map(|row| &PUZZLE[9 * row..][..9]).collect();
    let bands = rows
        .chunks(3)
        .map(|band| lines(band) + "---------\n")
        .collect();
    let framed = run("convert -f grid", PUZZLE).out;
    for text in [
        lines(&[PUZZLE]),
        lines(&rows) + "\n",
        framed,
        bands,
        format!("puzzle: {PUZZLE}\r\n"),
        format!("{{\"puzzle\": \"{PUZZLE}\"}}\n"),
    ] {
        stdin.write_all(text.as_bytes()).unwrap();
        assert_eq!(
            answers.recv_timeout(PATIENCE).as_deref(),
            Ok(SOLUTION),
            "{text}"
        );
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_even_an_endless_run_quietly() {
    for arguments in [
        format!("solve --all --limit none {}", ".".repeat(81)),
        "generate -n 1000000000 --seed 1".into(),
    ] {
        let mut child = command(&arguments).spawn().unwrap();
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 100])
            .unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn encodings_and_line_endings_make_no_difference() {
    let text = format!("# café\n{PUZZLE}\n{}", run("convert -f grid", HARD).out);
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(order)
            .collect::<Vec<u8>>()
    };

    let variants = [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.trim_end().into(),
        format!("\u{feff}{text}\x1a").into_bytes(),
        [b"# caf\xe9", &text.as_bytes()[7..]].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [gzip(&text.as_bytes()[..50]), gzip(&text.as_bytes()[50..])].concat(),
    ];
    let clean = run("convert -H", &text);
    clean.assert(
        &[
            &format!("<stdin>:2\t{PUZZLE}"),
            &format!("<stdin>:4\t{HARD}"),
        ],
        0,
    );
    for bytes in variants {
        run("convert -H", bytes).assert(&clean.lines(), 0);
    }
    let with_junk = [gzip(text.trim_end().as_bytes()), vec![1; 4]].concat();
    run("convert -H", with_junk).assert(&clean.lines(), 2);
    assert_eq!(
        run("convert", &gzip(text.as_bytes())[..40]).code,
        2,
        "a cut-off archive is an error"
    );
}

#[test]
fn gzip_may_be_padded_with_zeros_but_not_with_anything_else() {
    let member = gzip(lines(&[PUZZLE]).as_bytes());
    run("", [&member[..], &member, &[0; 10_000]].concat()).assert(&[SOLUTION; 2], 0);
    run("", [&member[..], b"\0\0and then some words"].concat()).assert(&[SOLUTION], 2);
}
