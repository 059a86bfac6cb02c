//! Random rules of every kind: the solver against the plain checker, and each written and read back.

use super::{PATIENCES, all, of_plain};
use crate::common::Random;
use crate::common::sizes::PlainGrid;
use crate::grid::rules::{Cells, Kind, Numbers, Pattern};
use crate::grid::{Number, Place, Puzzle, Regions, Rule, Shape, rules};
use crate::solve::Deadline;
use crate::solve::general::Solutions;

fn walk(shape: Shape, length: usize, random: &mut Random) -> Vec<Place> {
    let mut places = vec![shape.place(random.below(shape.cells()))];
    while places.len() < length {
        let step = [0, 1].map(|_| random.below(3) as i8 - 1);
        let next = shape.step(places[places.len() - 1], step);
        places.extend(next.filter(|_| step != [0, 0]));
    }
    places
}

/// A random rule, which may not have the form that its kind needs.
fn any_rule(kind: &'static Kind, shape: Shape, random: &mut Random) -> Rule {
    let (side, length) = (shape.side(), 1 + random.below(6));
    let groups = match kind.form.1 {
        Cells::None | Cells::Branches => Vec::new(),
        Cells::Two => vec![walk(shape, 2, random)],
        Cells::Set | Cells::Path => vec![walk(shape, length, random)],
        Cells::Line | Cells::Loop => {
            let mut line = walk(shape, length, random);
            if line.len() > 2 && random.below(4) == 0 {
                line.push(line[0]);
            }
            vec![line]
        }
        Cells::Across | Cells::Diagonal => {
            let straight = [[0, 1], [1, 0], [0, -1], [-1, 0]];
            let diagonal = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
            let step = random.pick([straight, diagonal].as_flattened());
            let start = shape.place(random.below(shape.cells()));
            vec![shape.ray(start, step).collect()]
        }
        Cells::Groups => {
            Vec::from_iter((0..2 + length % 2).map(|_| walk(shape, 1 + random.below(3), random)))
        }
        Cells::Twins => Vec::from_iter((0..2).map(|_| walk(shape, length.div_ceil(2), random))),
        Cells::Pill => vec![walk(shape, 2, random), walk(shape, 2 + length, random)],
    };
    let (count, most) = match kind.form.0 {
        Numbers::None | Numbers::Pattern => (0, 1),
        Numbers::One | Numbers::Small => (1, side * (side + 1) / 2 / (1 + random.below(3))),
        Numbers::Optional => (
            random.below(4).min(1),
            length * side / (1 + random.below(4)),
        ),
        Numbers::Digits => (1 + random.below(4), side),
        Numbers::Pairs => (2 * side + 2 * random.below(side), side),
        Numbers::Group => (1, 0),
        Numbers::Groups => (random.below(5), 0),
    };
    let mut numbers = Vec::from_iter((0..count).map(|_| random.below(most + 1) as Number));
    for digit in (1..=side).filter(|_| kind.form.0.are_groups()) {
        if let Some(group) = numbers.get_mut(random.below(count + 1)) {
            *group |= 1 << digit;
        }
    }
    let mut rule = Rule::named(kind.name, numbers, groups);
    if kind.form.0 == Numbers::Pattern {
        let parts = Vec::from_iter(". . .* [12] [^3]+ (1|2.) 4? [2-9A-G]{1,2} (.[13])*".split(' '));
        let text = String::from_iter((0..length).map(|_| random.pick(&parts)));
        rule.pattern = Pattern::new(&text).ok();
    }
    if kind.form.1 == Cells::Branches {
        let kinds = Vec::from_iter(rules::kinds());
        let formed = |random: &mut Random| loop {
            let rule = any_rule(random.pick(&kinds), shape, random);
            if rule.check_form(shape).is_ok() {
                break rule;
            }
        };
        let branch = |_| Vec::from_iter((0..1 + random.below(2)).map(|_| formed(random)));
        rule.branches = (0..1 + length % 3).map(branch).collect();
    }
    rule
}

/// A well-formed rule that `grid` keeps, or else the last of `tries` random ones.
fn rule_for(kind: &'static Kind, grid: &Puzzle, tries: usize, random: &mut Random) -> Rule {
    let drawn = std::iter::repeat_with(|| any_rule(kind, grid.shape, random));
    let formed = drawn.filter(|rule| rule.check_form(grid.shape).is_ok());
    let is_kept = |rule: &Rule| grid.clone().with_rules([rule.clone()]).judge(grid).is_ok();
    let is_last = |(tried, rule): &(usize, Rule)| *tried == tries || is_kept(rule);
    (1..).zip(formed).find(is_last).unwrap().1
}

/// A puzzle with no rules yet, and all its solutions.
fn base(round: usize, random: &mut Random) -> (Puzzle, Vec<Puzzle>) {
    let parsed = |text: &str| text.parse::<Puzzle>().unwrap();
    let puzzle = match round % 8 {
        0..2 => Puzzle::empty(Shape::new(2, 2).unwrap()),
        2 => parsed("1234........................ @size 4 @grids r1c1 r3c3"),
        3 => parsed("@regions 1122 1332 1..2 .33."),
        4 => parsed("12....................... @regions 11122 13122 33342 53444 55554"),
        5 => of_plain(&PlainGrid::full(2, 3, random).thinned(25, random)),
        6 => of_plain(&PlainGrid::full(3, 3, random).thinned(42, random)),
        _ => of_plain(&PlainGrid::full(4, 4, random).thinned(56, random)),
    };
    let solutions = Solutions::new(&puzzle, Deadline::NEVER).map(Result::unwrap);
    let grids = Vec::from_iter(solutions.take(1500));
    match grids.len() {
        ..1500 => (puzzle, grids),
        _ => base(round, random),
    }
}

/// Calls `test` with puzzles of each kind, alone and with others, and the grids that pass the plain check.
pub(crate) fn each_puzzle(rounds: usize, mut test: impl FnMut(&Puzzle, Vec<Vec<u8>>, usize)) {
    let (mut random, kinds) = (Random::new(34), Vec::from_iter(rules::kinds()));
    for round in 0..rounds {
        let (puzzle, grids) = base(round, &mut random);
        for &kind in &kinds {
            let grid = &grids[random.below(grids.len())];
            let tries = if round % 5 == 0 { 1 } else { 300 };
            let mut rules = vec![rule_for(kind, grid, tries, &mut random)];
            for _ in 0..round % 3 * 2 {
                let any = random.pick(&kinds);
                let other = rule_for(random.pick(&[kind, kinds[0], any]), grid, 100, &mut random);
                rules.extend(Some(other).filter(|other| other.kind.form.1 != Cells::None));
            }
            let puzzle = puzzle.clone().with_rules(rules);
            let kept = grids.iter().filter(|grid| puzzle.judge(grid).is_ok());
            let mut kept = Vec::from_iter(kept.map(|grid| grid.givens().to_vec()));
            kept.sort();
            test(&puzzle, kept, grids.len());
        }
    }
}

#[test]
fn the_solutions_are_the_grids_that_pass_the_plain_check() {
    let mut untold = Vec::from_iter(rules::kinds().map(|kind| kind.name));
    each_puzzle(48, |puzzle, kept, grids| {
        for patience in PATIENCES {
            assert_eq!(all(puzzle, patience), kept, "{puzzle} {patience}");
        }
        if (1..grids).contains(&kept.len()) {
            untold.retain(|&name| name != puzzle.rules()[0].kind.name);
        }
    });
    // Few random grids keep the rules exempted here. The table of counts has puzzles for them.
    untold.retain(|name| {
        !name.starts_with("all-") && !["anti-king", "non-consecutive"].contains(name)
    });
    assert!(untold.is_empty(), "{untold:?}");
}

#[cfg(feature = "cli")]
#[test]
fn rules_are_read_back_from_a_line_and_from_a_link() {
    use crate::read::foreign::fpuzzles::{json, keys::KEYS};
    use crate::read::foreign::payload;
    each_puzzle(16, |puzzle, solutions, _| {
        assert_eq!(puzzle.to_string().parse().as_ref(), Ok(puzzle));
        let drawn = puzzle.draw();
        let read = crate::read(drawn.as_bytes()).map(|record| record.unwrap().puzzle());
        assert!(read.eq([puzzle.clone()]), "{drawn}");
        match crate::write::fpuzzles::link(&puzzle.clone().into(), None, &Default::default()) {
            Ok(link) => {
                let json = payload::expand(link.split_once('=').unwrap().1).unwrap();
                let read = json::read(&serde_json::from_str(&json).unwrap()).unwrap();
                assert_eq!(all(&read.puzzle, u64::MAX), solutions, "{puzzle}");
                assert_eq!(read.unread, None, "{puzzle}");
            }
            Err(lack) => {
                let is_lacking = |rule: &Rule| {
                    !rule.numbers.is_empty() || KEYS.iter().all(|key| key.1 != rule.kind.name)
                };
                let has_lacking = puzzle.rules().iter().any(is_lacking);
                assert!(has_lacking || puzzle.shape.has_several_grids(), "{lack}");
            }
        }
    });
}

#[test]
fn regions_that_are_boxes_are_boxes() {
    let labels = |text: &str| Regions::of_labels(&Vec::from_iter(text.chars().map(Some)));
    let boxes = |height, width| Ok(Regions::boxes(Shape::new(height, width).unwrap()));
    assert_eq!(labels("bbaabbaaddccddcc"), boxes(2, 2));
    let upright = "112233".repeat(3) + &"445566".repeat(3);
    assert_eq!(labels(&upright), boxes(3, 2));
    assert!(!labels("1111222233334444").unwrap().are_boxes());
}
