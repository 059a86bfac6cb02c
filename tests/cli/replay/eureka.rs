//! Checks a chain in Eureka notation, link by link.

use std::collections::BTreeSet;

use super::marks::{Mark, Marks, are_rivals, units};

struct Node {
    marks: Vec<Mark>,
    /// That of the link which leads to it.
    sign: char,
    /// All the candidates of the cells in which that link lies, if the notation names them.
    within: Vec<Mark>,
}

fn cells(name: &str) -> Vec<usize> {
    let (first, second) = name[1..].split_once(['c', 'p']).unwrap();
    let pairs = first.bytes().flat_map(|a| {
        second
            .bytes()
            .map(move |b| (usize::from(a - b'1'), usize::from(b - b'1')))
    });
    pairs
        .map(|(a, b)| {
            if name.starts_with('r') {
                9 * a + b
            } else {
                a / 3 * 27 + a % 3 * 3 + b / 3 * 9 + b % 3
            }
        })
        .collect()
}

fn nodes(mut text: &str, position: &Marks) -> Vec<Node> {
    let (mut nodes, mut digits, mut sign) = (Vec::new(), "", ' ');
    while !text.is_empty() {
        if let Some(rest) = text.strip_prefix('(') {
            (digits, text) = rest.split_once(')').unwrap();
        }
        let (name, rest) = text.split_at(text.find(['=', '-']).unwrap_or(text.len()));
        let cells = cells(name);
        let all = Vec::from_iter(
            position
                .0
                .iter()
                .copied()
                .filter(|mark| cells.contains(&mark.0)),
        );
        let of = |digit: u8| {
            Vec::from_iter(
                cells
                    .iter()
                    .map(|&cell| (cell, digit - b'0'))
                    .filter(|mark| cells.len() == 1 || all.contains(mark)),
            )
        };
        nodes.push(Node {
            marks: of(digits.as_bytes()[0]),
            sign,
            within: Vec::new(),
        });
        if let [_, sign, digit] = *digits.as_bytes() {
            nodes.push(Node {
                marks: of(digit),
                sign: sign.into(),
                within: all.clone(),
            });
        }
        (sign, text) = (
            rest.chars().next().unwrap_or(' '),
            rest.get(1..).unwrap_or(""),
        );
    }
    nodes
}

fn exclude(a: &[Mark], b: &[Mark]) -> bool {
    a.iter().all(|&a| b.iter().all(|&b| are_rivals(a, b)))
}

/// Whether cells of one unit have only one digit to spare, counting those of the link.
fn is_almost_locked(within: &[Mark], link: &[Mark]) -> bool {
    let cells = BTreeSet::from_iter(within.iter().map(|mark| mark.0));
    let digits = BTreeSet::from_iter(within.iter().chain(link).map(|mark| mark.1));
    digits.len() == cells.len() + 1
        && (0..27).any(|unit| cells.iter().all(|&cell| units(cell).contains(&unit)))
}

pub fn check(notation: &str, position: &Marks, placed: &[Mark], removed: &[Mark]) {
    let (chains, said) = notation.split_once(" => ").unwrap();
    let name = |sign: &str, &(cell, digit): &Mark| {
        format!("r{}c{}{sign}{digit}", cell / 9 + 1, cell % 9 + 1)
    };
    assert!(
        said.split(", ").eq(placed
            .iter()
            .map(|mark| name("=", mark))
            .chain(removed.iter().map(|mark| name("<>", mark))))
    );
    let are_cases = chains.contains("||");
    let chains = Vec::from_iter(
        chains
            .split([';', '|'])
            .map(|chain| nodes(chain.trim(), position))
            .filter(|chain| !chain.is_empty()),
    );
    // Sets of candidates of which one is true.
    let mut truths = Vec::new();
    for chain in &chains {
        let (first, last) = (&chain[0], &chain[chain.len() - 1]);
        let is_loop = !are_cases && last.sign == '-';
        assert!(!is_loop || first.marks == last.marks);
        for (at, [from, to]) in chain
            .windows(2)
            .map(|pair| [&pair[0], &pair[1]])
            .enumerate()
        {
            let both = [&from.marks[..], &to.marks].concat();
            assert_eq!(
                to.sign == '=',
                (at % 2 == 0) != are_cases,
                "link {at} does not alternate"
            );
            let holds = match to.sign {
                '-' => exclude(&from.marks, &to.marks),
                _ => position.is_covered_by(&both) || is_almost_locked(&to.within, &both),
            };
            assert!(holds, "link {at} does not hold");
            if is_loop && to.sign == '-' {
                truths.push(both);
            } else if is_loop {
                let locked = (1..=9).filter(|&digit| both.iter().all(|mark| mark.1 != digit));
                truths.extend(locked.map(|digit| {
                    to.within
                        .iter()
                        .copied()
                        .filter(|mark| mark.1 == digit)
                        .collect()
                }));
            }
        }
        truths.extend((!are_cases && !is_loop).then(|| [&first.marks[..], &last.marks].concat()));
        if are_cases {
            assert_eq!(last.marks, if last.sign == '-' { removed } else { placed });
        }
    }
    if are_cases {
        return assert!(position.is_covered_by(&Vec::from_iter(
            chains.iter().flat_map(|chain| chain[0].marks.clone())
        )));
    }
    truths.retain(|truth| !truth.is_empty());
    assert!(
        placed
            .iter()
            .all(|mark| truths[0].iter().all(|own| own == mark))
    );
    let victims = position
        .0
        .iter()
        .filter(|&&mark| placed.is_empty() && truths.iter().any(|truth| exclude(truth, &[mark])));
    let victims = Vec::from_iter(victims.copied());
    assert!(
        removed.iter().all(|mark| victims.contains(mark)),
        "not all follow"
    );
    assert!(
        truths.len() == chains.len() || victims == removed,
        "a loop has more to remove"
    );
}
