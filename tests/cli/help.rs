use crate::program::*;

const COMMANDS: [&str; 14] = [
    "solve",
    "check",
    "verify",
    "count",
    "candidates",
    "hint",
    "explain",
    "rate",
    "generate",
    "minimize",
    "convert",
    "filter",
    "completions",
    "man",
];

#[test]
fn short_help_fits_a_screen_and_long_help_has_examples() {
    for command in COMMANDS.into_iter().chain([""]) {
        let short = run(&format!("{command} -h"), "").out;
        assert!(
            short.lines().count() <= 23 && short.lines().all(|line| line.len() <= 80),
            "{short}"
        );
        assert!(
            run(&format!("{command} --help"), "")
                .out
                .contains("Examples:\n  ninefold "),
            "{command}"
        );
    }
}

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    run("slove x", "")
        .assert(&[], 2)
        .says("did you mean 'ninefold solve'");
    run("genrate -n 5", "")
        .assert(&[], 2)
        .says("did you mean 'ninefold generate'");
}

#[test]
fn a_command_name_wins_over_a_file_name() {
    let scratch = Scratch::with(&[("count", HARD), ("rates", PUZZLE)]);
    scratch.run("-j 1 count rates").assert(&["1"], 0);
    scratch.run("rates").assert(&[SOLUTION], 0);
}

#[test]
fn completions_and_the_manual_know_every_command() {
    for text in [
        run("completions bash", "").out,
        run("completions fish", "").out,
        run("man", "").out,
    ] {
        assert!(COMMANDS.iter().all(|command| text.contains(command)) && text.contains("symmetry"));
    }
}

#[test]
fn the_manual_page_describes_options_that_short_help_leaves_out() {
    let page = run("man", "").out;
    assert!(page.contains("mirroring the input tree") && page.contains("Puzzles on a page"));
}

#[test]
fn long_help_puts_everyday_options_first() {
    for command in &COMMANDS[..12] {
        let help = run(&format!("{command} --help"), "").out;
        let places = ["--format <", "--jobs <", "--blank <"].map(|own| help.find(own).unwrap());
        assert!(places.is_sorted(), "{help}");
    }
}
