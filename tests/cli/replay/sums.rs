//! The steps of a killer, read back from their words: each equation, and then what is said to follow from it.

use std::collections::BTreeSet;

use super::marks::{Mark, Marks, are_rivals, cell, units};

pub struct Killer {
    /// Each with its total.
    cages: Vec<(i32, Vec<usize>)>,
    /// The digit that has been written in each cell, or 0.
    pub digits: [i32; 81],
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

fn cells(text: &str) -> Vec<usize> {
    words(text)
        .filter(|word| matches!(word.as_bytes(), [b'r', _, b'c', _]))
        .map(cell)
        .collect()
}

/// The numbers of a text, with each `1 to 4` written out.
fn numbers(text: &str) -> Vec<i32> {
    let (mut all, mut is_range) = (Vec::<i32>::new(), false);
    for word in words(text) {
        if let Ok(number) = word.parse() {
            all.extend(
                if is_range {
                    all[all.len() - 1] + 1
                } else {
                    number
                }..=number,
            );
        }
        is_range = word == "to";
    }
    all
}

fn signed(text: &str) -> impl Iterator<Item = (i32, &str)> {
    let parts = Vec::from_iter(["+"].into_iter().chain(text.split(' ')));
    Vec::from_iter(
        parts
            .chunks(2)
            .map(|pair| (if pair[0] == "-" { -1 } else { 1 }, pair[1])),
    )
    .into_iter()
}

/// The value of `1 + 2 - 4 = -1`, whose sides must agree.
fn value(text: &str) -> i32 {
    let side = |side: &str| match side.split_once(" × ") {
        Some((times, each)) => value(times) * value(each),
        None => signed(side)
            .map(|(sign, number)| sign * number.parse::<i32>().unwrap())
            .sum(),
    };
    let sides = BTreeSet::from_iter(text.split(" = ").map(side));
    assert_eq!(sides.len(), 1, "{text}");
    *sides.first().unwrap()
}

impl Killer {
    /// Every way to fill the cells that makes the total.
    fn ways(&self, terms: &[(i32, usize)], total: i32, marks: &BTreeSet<Mark>) -> Vec<Vec<Mark>> {
        let [(sign, cell), rest @ ..] = terms else {
            return Vec::from_iter((total == 0).then(Vec::new));
        };
        let longer = marks.range((*cell, 0)..(cell + 1, 0)).flat_map(|&mark| {
            let open = marks.iter().copied().filter(|&other| {
                rest.iter().any(|term| term.1 == other.0) && !self.are_rivals(mark, other)
            });
            self.ways(rest, total - sign * i32::from(mark.1), &open.collect())
                .into_iter()
                .map(move |way| [vec![mark], way].concat())
        });
        longer.collect()
    }

    pub fn new(line: &str) -> Self {
        let cage = |text: &str| (numbers(text)[0], cells(text));
        Self {
            cages: line.split("@cage").skip(1).map(cage).collect(),
            digits: std::array::from_fn(|cell| {
                i32::from(line.as_bytes()[cell].saturating_sub(b'0'))
            }),
        }
    }

    fn cage_at(&self, first: usize) -> &(i32, Vec<usize>) {
        self.cages
            .iter()
            .find(|cage| cage.1.iter().min() == Some(&first))
            .unwrap()
    }

    /// Takes the sentences that set up an equation, and checks it against the cages that they name.
    /// Gives the open terms, their total, and the digits that the equation's other cells have.
    fn equation(&self, sentences: &mut Vec<&str>) -> (Vec<(i32, usize)>, i32, Vec<Mark>) {
        let (mut weights, first) = ([0; 81], sentences[0]);
        let (mut total, stated) = if first.starts_with("the ") {
            let (total, own) = self.cage_at(cells(first)[0]);
            assert_eq!(numbers(first)[0], *total);
            own.iter().for_each(|&cell| weights[cell] = 1);
            let stated = first.split_once(" needs ").map(|(_, stated)| stated);
            sentences.drain(..usize::from(stated.is_some()));
            (*total, stated)
        } else {
            let [(area, whole), (named, sum)] = [0, 1].map(|at| {
                sentences[at]
                    .split_once(" makes ")
                    .or(sentences[at].split_once(" make "))
                    .unwrap()
            });
            let kind = ["ro", "co", "bo"]
                .iter()
                .position(|kind| area.starts_with(kind))
                .unwrap();
            let houses = Vec::from_iter(
                numbers(area)
                    .iter()
                    .map(|number| 9 * kind + *number as usize - 1),
            );
            (0..81).for_each(|cell| weights[cell] = i32::from(houses.contains(&units(cell)[kind])));
            let cages = Vec::from_iter(cells(named).into_iter().map(|first| self.cage_at(first)));
            cages
                .iter()
                .flat_map(|cage| &cage.1)
                .for_each(|&cell| weights[cell] -= 1);
            let (sum, rest) = sum.split_once(", ").unwrap();
            assert_eq!(
                numbers(sum)[..cages.len()],
                Vec::from_iter(cages.iter().map(|cage| cage.0))
            );
            assert_eq!(
                BTreeSet::from_iter(cells(rest)),
                (0..81).filter(|&cell| weights[cell] != 0).collect()
            );
            assert_eq!(value(whole), 45 * houses.len() as i32);
            (
                value(whole) - value(sum),
                sentences
                    .drain(..3)
                    .next_back()
                    .unwrap()
                    .strip_prefix("Thus "),
            )
        };
        total -= (0..81)
            .map(|cell| weights[cell] * self.digits[cell])
            .sum::<i32>();
        let terms = Vec::from_iter(
            (0..81)
                .filter(|&cell| weights[cell] != 0 && self.digits[cell] == 0)
                .map(|cell| (weights[cell], cell)),
        );
        let filled = (0..81).filter(|&cell| weights[cell] != 0 && self.digits[cell] != 0);
        let filled = Vec::from_iter(filled.map(|cell| (cell, self.digits[cell] as u8)));
        let Some((left, right)) = stated.and_then(|stated| stated.split_once(" = ")) else {
            return (terms, total, filled);
        };
        let told = Vec::from_iter(signed(left).map(|(sign, name)| (sign, cell(name))));
        let is_same = |turn: i32| {
            told.len() == terms.len()
                && told
                    .iter()
                    .all(|&(sign, cell)| terms.contains(&(turn * sign, cell)))
                && value(right) == turn * total
        };
        assert!(is_same(1) || is_same(-1));
        (told, value(right), filled)
    }

    pub fn check(&self, text: &str, position: &Marks, placed: &[Mark], removed: &[Mark]) {
        let body = text.split_once(": ").unwrap().1;
        for (before, after) in body.split(" (").zip(body.split(" (").skip(1)) {
            let own = position.houses((*cells(before).last().unwrap(), 1))[0].clone();
            assert!(
                own.iter()
                    .map(|mark| i32::from(mark.1))
                    .eq(numbers(after.split(')').next().unwrap()))
            );
        }
        let mut sentences = Vec::from_iter(body.split(". "));
        let (terms, total, filled) = self.equation(&mut sentences);
        let (real, argument) = (self.ways(&terms, total, &position.0), sentences[0]);
        let has = |way: &Vec<Mark>, digits: &[i32]| {
            way.iter().all(|mark| digits.contains(&mark.1.into()))
        };
        // The ways that the argument leaves open, which must include every real one.
        let mut any = BTreeSet::from_iter(
            terms
                .iter()
                .flat_map(|term| (1..=9).map(|digit| (term.1, digit))),
        );
        any.retain(|&mark| !filled.iter().any(|&own| self.are_rivals(own, mark)));
        let open = match argument.split(", so one").next().unwrap() {
            _ if terms.len() == 1 => self.ways(&terms, total, &any),
            premises if premises.starts_with("As ") || premises.starts_with("Thus ") => {
                let facts = Vec::from_iter(
                    premises
                        .split(" r")
                        .skip(1)
                        .filter(|fact| fact[3..].starts_with(" is ")),
                );
                for fact in facts
                    .iter()
                    .map(|fact| fact.split(", one of").next().unwrap())
                {
                    any.retain(|&(own, digit)| {
                        own != cell(&format!("r{}", &fact[..3]))
                            || numbers(fact).contains(&digit.into()) != fact.contains("not")
                    });
                }
                self.ways(&terms, total, &any)
            }
            bounds if bounds.contains(" at least ") || bounds.contains(" at most ") => {
                for (sum, limit) in bounds
                    .split("; ")
                    .map(|clause| clause.split_once(", so ").unwrap())
                {
                    value(sum.split_once("st ").unwrap().1);
                    let is_within = |digit: i32| {
                        if limit.contains("least") {
                            digit >= numbers(limit)[0]
                        } else {
                            digit <= numbers(limit)[0]
                        }
                    };
                    any.retain(|&(own, digit)| own != cells(limit)[0] || is_within(digit.into()));
                }
                self.ways(&terms, total, &any)
            }
            listed => {
                let (_, listed) = listed
                    .rsplit_once(" are ")
                    .or(listed.rsplit_once(" is "))
                    .unwrap();
                let listed = Vec::from_iter(numbers(listed).chunks(terms.len()).map(Vec::from));
                let is_listed = |way: &Vec<Mark>| match argument.contains("in that order") {
                    true => listed.contains(&way.iter().map(|mark| mark.1.into()).collect()),
                    false => listed.iter().any(|digits| has(way, digits)),
                };
                Vec::from_iter(self.ways(&terms, total, &any).into_iter().filter(is_listed))
            }
        };
        assert!(!real.is_empty() && real.iter().all(|way| open.contains(way)));
        if text.starts_with("Required digit") {
            let digit = placed.iter().chain(removed).next().unwrap().1;
            let places = Vec::from_iter(cells(sentences[1]).into_iter().map(|cell| (cell, digit)));
            assert!(
                open.iter()
                    .all(|way| way.iter().any(|mark| mark.1 == digit))
            );
            assert!(
                real.iter()
                    .flatten()
                    .all(|mark| mark.1 != digit || places.contains(mark))
            );
            return assert!(
                removed
                    .iter()
                    .all(|&victim| places.iter().all(|&place| self.are_rivals(place, victim)))
            );
        }
        let is_ruled_out = |mark: &Mark| {
            removed.contains(mark)
                || placed
                    .iter()
                    .any(|own| own.0 == mark.0 && own != mark && position.0.contains(mark))
        };
        assert!(!open.iter().flatten().any(is_ruled_out));
    }

    pub fn are_rivals(&self, a: Mark, b: Mark) -> bool {
        are_rivals(a, b)
            || a != b
                && a.1 == b.1
                && self
                    .cages
                    .iter()
                    .any(|cage| cage.1.contains(&a.0) && cage.1.contains(&b.0))
    }
}
