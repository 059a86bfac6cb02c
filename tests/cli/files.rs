//! Files and directories, as input and as output.

use crate::program::*;

#[test]
fn a_directory_is_walked_in_natural_order_and_other_files_are_skipped() {
    let files = [
        ("d/p10", PUZZLE),
        ("d/p2", PUZZLE),
        ("d/p3/a", PUZZLE),
        ("d/.hidden/a", HARD),
        ("d/README", "Hello"),
        ("d/x.png", "\u{89}PNG\n\0\0"),
    ];
    let scratch = Scratch::with(&files);
    let sources = ["d/p2", "d/p3/a", "d/p10"].map(|name| format!("{name}:1\t{SOLUTION}"));
    let ran = scratch.run("-H d");
    assert_eq!(
        (
            ran.out.replace('\\', "/").lines().collect::<Vec<_>>(),
            ran.code
        ),
        (sources.iter().map(String::as_str).collect(), 0)
    );
    ran.says("README: skipped: no puzzle found")
        .says("x.png: skipped: binary");
    scratch
        .run("d/README d/p2")
        .assert(&[SOLUTION], 2)
        .says("d/README: no puzzle found");
    scratch
        .run("gone.txt d/p2")
        .assert(&[SOLUTION], 2)
        .says("gone.txt: ");
}

#[test]
fn a_directory_with_no_puzzle_is_an_error() {
    Scratch::with(&[("d/README", "Hello")])
        .run("d")
        .assert(&[], 2)
        .says("no puzzle found");
    Scratch::with(&[("d/.hidden", PUZZLE)])
        .run("d")
        .assert(&[], 2)
        .says("no puzzle found");
}

#[test]
fn results_are_kept_whatever_the_status() {
    let scratch = Scratch::with(&[("in", &lines(&[PUZZLE, &clashing()])), ("out", "old")]);
    scratch.run("in -o out").assert(&[], 1);
    assert_eq!(
        (scratch.read("out"), scratch.count("")),
        (lines(&[SOLUTION, "unsolvable"]), 2)
    );
}

#[test]
fn no_input_is_overwritten() {
    let scratch = Scratch::with(&[("d/a", PUZZLE), ("d/a.txt", HARD), ("answers", SOLUTION)]);
    for arguments in [
        "d/a -o d/../d/a",
        "d -o d/a",
        "d --out-dir d",
        "verify d/a --answers answers -o answers",
        "verify d/a --answers d/a.txt --out-dir d",
    ] {
        scratch.run(arguments).assert(&[], 2).says("is an input");
    }
    assert_eq!(
        [
            scratch.read("d/a"),
            scratch.read("d/a.txt"),
            scratch.read("answers")
        ],
        [PUZZLE, HARD, SOLUTION]
    );
}

#[test]
fn out_dir_mirrors_the_tree_and_does_not_read_itself() {
    let scratch = Scratch::with(&[
        ("d/a.sdk", PUZZLE),
        ("d/deep/b", &lines(&[PUZZLE; 20_000])),
        ("d/README", "Hello"),
    ]);
    for _ in 0..2 {
        scratch.run("d --out-dir d/out -f csv").assert(&[], 0);
        assert_eq!(scratch.count("d/out"), 2);
        assert_eq!(scratch.read("d/out/a.sdk.csv").lines().count(), 2);
        assert_eq!(scratch.read("d/out/deep/b.csv").lines().count(), 20_001);
    }
}

#[test]
fn out_dir_refuses_stdin_and_colliding_names_before_any_work() {
    let scratch = Scratch::with(&[("a/p", PUZZLE), ("b/p", HARD)]);
    scratch
        .run("a b --out-dir out")
        .assert(&[], 2)
        .says("would both be written");
    scratch
        .run("a - --out-dir out")
        .assert(&[], 2)
        .says("needs files");
    assert_eq!(scratch.count(""), 2);
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, File};
    use std::io::Write;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn a_link_loop_is_survived() {
        let scratch = Scratch::with(&[("d/p", PUZZLE)]);
        symlink(".", scratch.path().join("d/loop")).unwrap();
        scratch
            .run("d")
            .assert(&[SOLUTION], 0)
            .says("d/loop: skipped");
    }

    #[test]
    fn replacing_a_file_keeps_its_links_its_owner_and_its_mode() {
        for name in ["real", "link"] {
            let scratch = Scratch::with(&[("in", PUZZLE), ("real", "old")]);
            let real = scratch.path().join("real");
            // Only root may give it away. For anyone else it stays their own.
            let _ = chown(&real, Some(1234), Some(5678));
            fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
            symlink("real", scratch.path().join("link")).unwrap();
            let facts = |file: fs::Metadata| (file.uid(), file.gid(), file.mode());
            let before = facts(real.metadata().unwrap());
            scratch.run(&format!("in -o {name}")).assert(&[], 0);
            assert_eq!(scratch.read("real"), lines(&[SOLUTION]));
            assert_eq!(facts(real.metadata().unwrap()), before);
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_signal_leaves_the_old_file_and_nothing_else_unless_it_is_ignored() {
        for (signal, is_ignored) in ["INT", "TERM", "HUP", "QUIT"]
            .into_iter()
            .flat_map(|signal| [(signal, false), (signal, true)])
        {
            if !is_ignored && inherits_ignored(signal) {
                continue;
            }
            let scratch = Scratch::with(&[("out", "old")]);
            let trap = if is_ignored {
                format!("trap '' {signal};")
            } else {
                String::new()
            };
            let script = format!("ulimit -c 0; {trap} exec \"$0\" -o out");
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &script, env!("CARGO_BIN_EXE_ninefold")])
                .current_dir(scratch.path());
            let mut child = shell.stdin(std::process::Stdio::piped()).spawn().unwrap();
            let mut stdin = child.stdin.take().unwrap();
            // More than a pipe holds, so the run is under way once this returns.
            stdin
                .write_all(lines(&[PUZZLE; 30_000]).as_bytes())
                .unwrap();
            Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", child.id())])
                .status()
                .unwrap();
            if is_ignored {
                stdin
                    .write_all(lines(&[PUZZLE; 30_000]).as_bytes())
                    .unwrap();
                drop(stdin);
            }
            assert_eq!(child.wait().unwrap().success(), is_ignored, "{signal}");
            let lines = scratch.read("out").lines().count();
            assert_eq!(
                (lines, scratch.count("")),
                (if is_ignored { 60_000 } else { 1 }, 1),
                "{signal}"
            );
        }
    }

    /// As it does if the tests run in the background. No child can then be stopped by it.
    #[cfg(target_os = "linux")]
    fn inherits_ignored(signal: &str) -> bool {
        Command::new("sh")
            .args(["-c", &format!("ulimit -c 0; kill -{signal} $$")])
            .status()
            .unwrap()
            .success()
    }

    #[test]
    fn redirected_output_is_not_read_back() {
        let scratch = Scratch::with(&[("d/a", &lines(&[PUZZLE; 20_000]))]);
        let output = File::create(scratch.path().join("d/z")).unwrap();
        finish(command("d").current_dir(scratch.path()).stdout(output), b"")
            .assert(&[], 0)
            .says("d/z: skipped");
        assert_eq!(scratch.read("d/z").lines().count(), 20_000);
    }

    #[test]
    fn naming_standard_output_does_not_replace_its_file() {
        let scratch = Scratch::with(&[("in", PUZZLE), ("log", "earlier\n")]);
        let log = File::options()
            .append(true)
            .open(scratch.path().join("log"))
            .unwrap();
        finish(
            command("in -o log").current_dir(scratch.path()).stdout(log),
            b"",
        )
        .assert(&[], 0);
        assert_eq!(scratch.read("log"), lines(&["earlier", SOLUTION]));
    }

    #[test]
    fn file_names_stay_harmless_text() {
        let scratch = Scratch::with(&[
            ("=SUM(A1)", PUZZLE),
            ("#1", PUZZLE),
            ("d/a\x1b[2J\n<b>", PUZZLE),
        ]);
        let table = scratch.run("convert -f csv =SUM(A1) #1 d");
        let sources: Vec<&str> = table
            .out
            .lines()
            .map(|line| line.split(',').next().unwrap())
            .collect();
        assert_eq!(
            sources,
            ["source", "./=SUM(A1)", "./#1", "d/a\u{fffd}[2J\u{fffd}<b>"]
        );
        run("convert", table.out).assert(&[PUZZLE; 3], 0);
        scratch
            .run("convert -H -f html d")
            .shows("&lt;b&gt;:1</figcaption>");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_name_that_is_not_utf8_is_read_and_a_full_disk_is_an_error() {
        use std::os::unix::ffi::OsStrExt;
        let scratch = Scratch::with(&[]);
        scratch.write(std::ffi::OsStr::from_bytes(b"caf\xe9"), PUZZLE);
        assert_eq!(
            scratch.run("-f json .").json()[0]["source"],
            "./caf\u{fffd}"
        );
        scratch
            .run(". -o /dev/full")
            .assert(&[], 2)
            .says("cannot write /dev/full");
    }
}

#[test]
fn a_link_with_no_puzzle_is_not_called_a_missing_file() {
    run("https://example.org/sudoku/today", "")
        .assert(&[], 2)
        .says("a link that holds no puzzle");
}

#[cfg(unix)]
#[test]
fn source_code_and_a_dangling_link_are_skipped_with_a_note() {
    let constants =
        "const A: u8 = 0x00;\nconst B: u8 = 0x01;\nconst C: u8 = 0x02;\nconst D: u8 = 0x04;\n";
    let table = format!(
        "static CLASS: [u8; 256] = [\n{}];\n",
        "    0, 0, 1, 1, 1, 2, 0, 0, 3, 3, 0, 0, 0, 1, 1, 0,\n".repeat(16)
    );
    let scratch = Scratch::with(&[("d/a.rs", constants), ("d/b.rs", &table), ("d/p", PUZZLE)]);
    std::os::unix::fs::symlink("gone", scratch.path().join("d/link")).unwrap();
    scratch
        .run("d")
        .assert(&[SOLUTION], 0)
        .says("b.rs: skipped")
        .says("link: skipped: a link to nothing");
}

#[test]
fn the_extension_chooses_the_format_unless_a_flag_does() {
    let scratch = Scratch::with(&[("in", PUZZLE)]);
    let starts = [
        ("a.csv", "source,"),
        ("a.JSON", "{"),
        ("a.jsonl", "{"),
        ("a.svg", "<svg"),
        ("a.html", "<!"),
        ("a.txt", SOLUTION),
    ];
    for (name, start) in starts {
        scratch.run(&format!("in -o {name}")).assert(&[], 0);
        assert!(scratch.read(name).starts_with(start), "{name}");
    }
    scratch.run("in -o a.csv -f line").assert(&[], 0);
    assert_eq!(scratch.read("a.csv"), lines(&[SOLUTION]));
    scratch
        .run("rate in -o b.svg")
        .assert(&[], 2)
        .says("cannot write svg");
    scratch
        .run("generate -o b.png")
        .assert(&[], 2)
        .says("cannot write png");
    assert_eq!(scratch.count("."), 1 + starts.len());
}

#[test]
fn a_run_that_lacks_some_of_its_input_leaves_the_old_results() {
    let scratch = Scratch::with(&[
        ("two", &lines(&[PUZZLE, HARD])),
        ("one", SOLUTION),
        ("out", "old"),
    ]);
    scratch
        .run("two tow -o out")
        .assert(&[], 2)
        .says("out is left as it was: tow");
    for arguments in ["tow -o out", "verify two --answers one -o out"] {
        scratch.run(arguments).assert(&[], 2);
    }
    assert_eq!((&*scratch.read("out"), scratch.count("")), ("old", 3));
}

#[test]
fn options_may_stand_before_the_command() {
    let files = Scratch::with(&[("puzzle", PUZZLE)]);
    files.run("-j 1 check puzzle --minimal -o check");
    assert!(files.read("check").starts_with("unique"));
}
