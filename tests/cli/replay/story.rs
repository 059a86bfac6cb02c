//! Checks the sentences of a chain, or of several that branch, as a player would.

use super::marks::{Mark, Marks, are_rivals, cell};

type Claim = (Mark, bool);

/// `r1c2 is 5`, `r1c2 is not 5`
fn claim(text: &str) -> Claim {
    (
        (cell(&text[..4]), text.as_bytes()[text.len() - 1] - b'0'),
        !text.contains(" not "),
    )
}

/// All that a branch shows, its assumption first. `inner` has the chains that its links refer to.
fn follow(
    branch: &str,
    position: &Marks,
    outer: &[Claim],
    inner: &mut impl Iterator<Item = String>,
) -> Vec<Claim> {
    let (assumption, links) = branch.split_once(", then ").unwrap();
    let mut known = [outer, &[claim(assumption)]].concat();
    for link in links
        .split_terminator(')')
        .take_while(|link| link.contains(" ("))
    {
        let (statement, why) = link
            .trim_start_matches([';', ',', ' '])
            .trim_start_matches("so ")
            .split_once(" (")
            .unwrap();
        let (mark, holds) = claim(statement);
        let is_excluded = |known: &[Claim], mark, by: Claim| {
            by.1 && known.contains(&by) && are_rivals(mark, by.0)
        };
        for ground in why.split("not ").skip(1) {
            let (what, cause) = ground
                .trim_end_matches([',', ' '])
                .split_once(" as ")
                .unwrap();
            let lost = match what.as_bytes() {
                [digit] => (mark.0, digit - b'0'),
                [b'r', ..] => (cell(what), mark.1),
                _ => (cell(&what[5..]), what.as_bytes()[0] - b'0'),
            };
            assert!(
                if cause.starts_with('r') {
                    is_excluded(&known, lost, claim(cause))
                } else {
                    known.contains(&(lost, false))
                },
                "{ground}"
            );
            known.push((lost, false));
        }
        let left = Marks(
            position
                .0
                .iter()
                .copied()
                .filter(|&other| other == mark || !known.contains(&(other, false)))
                .collect(),
        );
        let follows = match why.split_once(' ').unwrap() {
            _ if holds => left.is_covered_by(&[mark]),
            ("same", _) => is_excluded(&known, mark, known[known.len() - 1]),
            ("as", cause) => is_excluded(&known, mark, claim(cause)),
            ("see", _) => {
                let proof = inner.next().unwrap();
                let placed = proof
                    .rsplit_once("So r")
                    .filter(|(_, rest)| !rest.starts_with("emove"));
                let placed = placed.map(|(_, rest)| claim(&format!("r{}", &rest[..8])).0);
                check_within(
                    &proof,
                    position,
                    &known,
                    placed.as_slice(),
                    &[mark][..placed.is_none().into()],
                );
                placed.is_none_or(|placed| are_rivals(placed, mark))
            }
            _ => left.refute(mark),
        };
        assert!(follows, "{statement} does not follow");
        known.push((mark, holds));
    }
    known.split_off(outer.len())
}

pub fn check(text: &str, position: &Marks, placed: &[Mark], removed: &[Mark]) {
    check_within(text, position, &[], placed, removed);
}

/// The text on one line, and each block that is indented under one of its links.
fn unnest(text: &str) -> (String, Vec<String>) {
    let (lines, mut own, mut inner) = (Vec::from_iter(text.lines()), Vec::new(), Vec::new());
    for block in lines.chunk_by(|a, b| a.starts_with("    ") == b.starts_with("    ")) {
        if block[0].starts_with("    ") {
            inner.push(Vec::from_iter(block.iter().map(|line| &line[4..])).join("\n"));
            own.extend(block[block.len() - 1].ends_with('.').then_some("."));
        } else {
            own.extend(block.iter().map(|line| line.trim()));
        }
    }
    (own.join(" "), inner)
}

fn check_within(text: &str, position: &Marks, outer: &[Claim], placed: &[Mark], removed: &[Mark]) {
    let (text, inner) = unnest(text);
    let (text, mut inner) = (text.replace(": if ", ". If "), inner.into_iter());
    let branches = text.split("If ").skip(1);
    let branches = Vec::from_iter(branches.map(|branch| {
        follow(
            branch.split('.').next().unwrap(),
            position,
            outer,
            &mut inner,
        )
    }));
    let mut position = position.clone();
    position.0.retain(|&mark| {
        !outer.iter().any(|&(other, holds)| {
            if holds {
                are_rivals(other, mark)
            } else {
                other == mark
            }
        })
    });
    let conclusions = Vec::from_iter(
        placed
            .iter()
            .map(|&mark| (mark, true))
            .chain(removed.iter().map(|&mark| (mark, false))),
    );
    let refuted = Vec::from_iter(branches.iter().map(|known| (known[0].0, !known[0].1)));
    if text.contains("(a) ") {
        let starts = Vec::from_iter(refuted.iter().map(|claim| claim.0));
        assert!(
            position.is_covered_by(&starts) || branches[1][0] == refuted[0],
            "a case is missing"
        );
        assert!(branches.iter().all(|known| known.contains(&conclusions[0])));
    } else if text.contains("But then") {
        assert!(
            conclusions == refuted
                && branches[0]
                    .iter()
                    .any(|&(mark, holds)| branches[0].contains(&(mark, !holds)))
        );
    } else if text.contains("could be swapped") {
        let is_rectangle = |known: &Vec<Claim>| {
            let is_true = |mark| known.contains(&(mark, true));
            let ((a, x), mut others) = (
                known[0].0,
                known.iter().filter(|claim| claim.1).map(|claim| claim.0),
            );
            others.any(|(b, y)| {
                (0..9).any(|step| {
                    let far = |cell: usize| {
                        if a / 9 == b / 9 {
                            9 * step + cell % 9
                        } else {
                            cell / 9 * 9 + step
                        }
                    };
                    x != y && is_true((far(a), y)) && is_true((far(b), x))
                })
            })
        };
        assert!(
            branches.iter().all(is_rectangle)
                && conclusions.iter().all(|claim| refuted.contains(claim))
        );
    } else {
        assert!(text.contains("Eureka: "), "nothing is concluded");
    }
}
