//! Solves one board at a time, when there are too few to fill the lanes. It uses the sweep's rules except full
//! triads. Here a word has a bit for each cell of a band, and a vector holds a word for each digit.
//!
//! ```text
//! bit  0  1  2 |  3  4  5 |  6  7  8
//!      9 10 11 | 12 13 14 | 15 16 17
//!     18 19 20 | 21 22 23 | 24 25 26
//! ```

use std::hint::select_unpredictable;
use std::ops::BitOr;

use super::bits::array;
use super::{Findings, Job, Packed, Plane};
use crate::grid::board::ones;
use crate::grid::{Board, Cell};
use crate::solve::Goal;

/// Some cells of a band.
type Word = u32;

const BAND: Word = (1 << 27) - 1;
const ROW: Word = 0o777;
/// The first cell of each row, and of each triad.
const ROW_STARTS: Word = 0o001_001_001;
const TRIAD_STARTS: Word = 0o111_111_111;

/// Nine digits, padded to fill the registers.
const DIGITS: usize = 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Position {
    /// By band, then digit.
    places: [[Word; DIGITS]; 3],
    /// By band, the cells that are the only place for some digit in their row.
    closed: [Word; 3],
}

impl Position {
    #[inline(always)]
    fn new(puzzle: &Board) -> Self {
        let (mut places, closed) = ([[0; DIGITS]; 3], [0; 3]);
        for (places, numbers) in places.iter_mut().zip(puzzle.numbers().chunks_exact(27)) {
            let mut by_number = [0; DIGITS];
            for (bit, &number) in numbers.iter().enumerate() {
                by_number[usize::from(number) % DIGITS] |= 1 << bit;
            }
            let [blank, clues @ ..] = by_number;
            places[..9].copy_from_slice(&array!(9, |i| clues[i] | blank & !rows(clues[i])));
        }
        Self { places, closed }
    }

    /// Applies the rules until they close no more cells. False if there is no solution.
    #[inline(always)]
    fn propagate(&mut self) -> bool {
        loop {
            self.narrow();
            let (mut dead, mut advanced) = (0, 0);
            for (places, closed) in self.places.iter_mut().zip(&mut self.closed) {
                let alone = array!(DIGITS, |i| places[i] & !rows(all_but_first(places[i])));
                let [any, several, ..] = counts(places);
                let now = alone.into_iter().fold(any & !several, Word::bitor);
                // Two digits in a closed cell are caught on the next turn; a digit twice in a row, at the end.
                dead |= BAND ^ any | several & *closed;
                for (places, alone) in places.iter_mut().zip(alone) {
                    let naked = *places & !several;
                    *places = alone | naked | *places & !(now | rows(naked));
                }
                advanced |= now ^ *closed;
                *closed = now;
            }
            if dead != 0 || advanced == 0 {
                return dead == 0 && self.has_no_digit_twice();
            }
        }
    }

    #[inline(always)]
    fn has_no_digit_twice(&self) -> bool {
        let mut twice = 0;
        for (places, closed) in self.places.iter().zip(self.closed) {
            for cells in places {
                twice |= cells & closed & rows(all_but_first(*cells));
            }
        }
        twice == 0
    }

    /// A digit keeps a line of a box only if the other two boxes in line can have it in the other two.
    #[inline(always)]
    fn narrow(&mut self) {
        let (mut next, mut last) = ([[0; DIGITS]; 3], [[0; DIGITS]; 3]);
        for band in 0..3 {
            for digit in 0..DIGITS {
                let cells = self.places[band][digit];
                let triads = (cells | cells >> 1 | cells >> 2) & TRIAD_STARTS;
                let (a, b) = (rotated(triads, 3, 9), rotated(triads, 6, 9));
                let left =
                    rotated(a, 9, 27) & rotated(b, 18, 27) | rotated(a, 18, 27) & rotated(b, 9, 27);
                let cells = cells & (7 * left);
                let columns = (cells | cells >> 9 | cells >> 18) & ROW;
                (next[band][digit], last[band][digit]) =
                    (rotated(columns, 1, 3), rotated(columns, 2, 3));
                self.places[band][digit] = cells;
            }
        }
        for band in 0..3 {
            let (a, b) = ((band + 1) % 3, (band + 2) % 3);
            for digit in 0..DIGITS {
                let left = next[a][digit] & last[b][digit] | next[b][digit] & last[a][digit];
                self.places[band][digit] &= left | left << 9 | left << 18;
            }
        }
    }

    /// The band and cell to guess. If the goal allows, that is the best with two candidates, or with three and none weak;
    /// and else the first open one.
    #[inline(always)]
    fn choose(&self, goal: Goal) -> Option<(usize, Word)> {
        const OF_STRONG_PAIR: u32 = 32;
        let open = array!(3, |band| BAND ^ self.closed[band]);
        let band = open.iter().position(|&cells| cells != 0)?;
        let mut best = (0, band, open[band] & open[band].wrapping_neg());
        for band in (0..3).filter(|_| goal != Goal::Smallest) {
            let places = &self.places[band];
            let [_, two, three, four] = counts(places);
            let weak = places.iter().fold(0, |weak, &cells| weak | in_line(cells));
            let strong_pairs = two & !three & !weak;
            let eligible = match strong_pairs != 0 || best.0 > OF_STRONG_PAIR {
                true => strong_pairs,
                false => two & !(four | three & weak),
            };
            let others = u64::from(open[(band + 1) % 3]) << 27 | u64::from(open[(band + 2) % 3]);
            for bit in ones([eligible.into()]) {
                // As in the lanes, prefer the cell with the most open peers that share just one unit with it.
                let (column, own) = (bit % 9, u64::from(open[band]));
                let across = (ROW << (bit - column)) ^ (7 * ROW_STARTS) << (column / 3 * 3);
                let down = (u64::from(ROW_STARTS) * (1 << 27 | 1)) << column;
                let merit = 1
                    + OF_STRONG_PAIR * (strong_pairs >> bit & 1)
                    + (own & u64::from(across & !(ROW_STARTS << column))).count_ones()
                    + (others & down).count_ones();
                best = select_unpredictable(merit > best.0, (merit, band, 1 << bit), best);
            }
        }
        Some((best.1, best.2))
    }

    /// Gives a cell its lowest digit, and returns the position in which it has another.
    #[inline(always)]
    fn split(&mut self, band: usize, cell: Word) -> Self {
        let mut otherwise = *self;
        let lacks_cell = |&places: &&Word| places & cell == 0;
        let digit = self.places[band].iter().take_while(lacks_cell).count();
        otherwise.places[band][digit] ^= cell;
        self.places[band][digit] &= cell | !rows(cell);
        otherwise
    }

    #[inline(always)]
    fn board(&self) -> Board {
        let mut numbers = [0; Cell::COUNT];
        for (places, numbers) in self.places.iter().zip(numbers.chunks_exact_mut(27)) {
            for (&cells, number) in places.iter().zip(1..=9) {
                ones([cells.into()]).for_each(|bit| numbers[bit] = number);
            }
        }
        Board::from_numbers(numbers)
    }
}

/// The cells that have at least one, two, three and four candidates.
#[inline(always)]
fn counts(places: &[Word; DIGITS]) -> [Word; 4] {
    let [mut one, mut two, mut three, mut four] = [0; 4];
    for cells in &places[..9] {
        four |= three & cells;
        three |= two & cells;
        two |= one & cells;
        one |= cells;
    }
    [one, two, three, four]
}

/// Those of the cells that lie in one line with all the others in their box.
#[inline(always)]
fn in_line(cells: Word) -> Word {
    let several = |lines: Word, step: u32| {
        (lines & lines >> step | (lines | lines >> step) & lines >> (2 * step)) & 0o111
    };
    let spread =
        several(cells | cells >> 1 | cells >> 2, 9) & several(cells | cells >> 9 | cells >> 18, 1);
    cells & !(spread * 7 * ROW_STARTS)
}

/// `cells` without the first of each row. An empty row garbles the result, but the position is then dead.
#[inline(always)]
fn all_but_first(cells: Word) -> Word {
    cells & cells.wrapping_sub(ROW_STARTS)
}

/// The whole of each row in which there is one of these cells.
#[inline(always)]
fn rows(cells: Word) -> Word {
    const LOW: Word = 0xff * ROW_STARTS;
    let ends = (((cells & LOW) + LOW) | cells) & ROW_STARTS << 8;
    (ends << 1) - (ends >> 8)
}

/// Rotates each field of `width` bits to the right.
#[inline(always)]
fn rotated(word: Word, by: u32, width: u32) -> Word {
    let low = BAND / ((1 << width) - 1) * ((1 << (width - by)) - 1);
    word >> by & low | word << (width - by) & (BAND ^ low)
}

/// Searches each puzzle in turn, and fills in the findings.
pub(super) struct Lone<'a> {
    pub puzzles: &'a [&'a Board],
    pub findings: Findings,
}

impl Job for Lone<'_> {
    type Output = Findings;

    #[inline(always)]
    fn run<P: Plane>(self) -> Findings {
        let (mut findings, mut stack) = (self.findings, Vec::new());
        for (index, puzzle) in self.puzzles.iter().enumerate() {
            let mut position = Position::new(puzzle);
            while !findings.is_settled(index) {
                if position.propagate() {
                    if let Some((band, cell)) = position.choose(findings.goal) {
                        stack.push(position.split(band, cell));
                        findings.tallies[index].guesses_left -= 1;
                        continue;
                    }
                    findings.record(index, &Packed::new(&position.board()));
                }
                let Some(next) = stack.pop() else { break };
                position = next;
            }
            stack.clear();
        }
        findings
    }
}
