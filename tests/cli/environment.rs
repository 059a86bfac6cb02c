//! What the variables of the environment change.

use crate::program::*;

fn with_variable(arguments: &str, name: &str, value: &str) -> String {
    let mut command = command(arguments);
    finish(
        command.env_remove("NO_COLOR").env(name, value),
        PUZZLE.as_bytes(),
    )
    .out
}

#[test]
fn colour_can_be_forced_on_a_drawing_in_a_pipe() {
    assert!(with_variable("solve -f grid", "CLICOLOR_FORCE", "1").contains("\x1b[1m"));
    assert_eq!(
        with_variable("solve", "CLICOLOR_FORCE", "1"),
        lines(&[SOLUTION])
    );
}

#[test]
fn help_follows_the_width_of_the_terminal() {
    let help = with_variable("generate -h", "COLUMNS", "50");
    assert!(help.contains("--seed"), "{help}");
    assert!(
        help.lines().all(|line| line.chars().count() <= 50),
        "{help}"
    );
}
