//! What the tests and the benchmark share. It uses nothing of ninefold's, so that it can judge it.

// Each of them uses only a part.
#![allow(dead_code)]

pub mod documents;
pub mod ruled;
pub mod sizes;
pub mod writers;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

pub const SOLUTION: &str =
    "547329168923861754618745293352976841784152936196483527835697412271534689469218375";

/// Arto Inkala's puzzle of 2012, which needs nested chains.
pub const BEYOND_THE_LADDER: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

pub struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), 1))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// The numbers below `count`, in any order.
    pub fn shuffled(&mut self, count: usize) -> Vec<usize> {
        let mut order = Vec::from_iter(0..count);
        (1..count).for_each(|i| order.swap(i, self.below(i + 1)));
        order
    }

    /// An order of the nine lines that keeps each band together.
    fn lines(&mut self) -> Vec<usize> {
        self.shuffled(3)
            .into_iter()
            .flat_map(|band| {
                self.shuffled(3)
                    .into_iter()
                    .map(move |line| 3 * band + line)
            })
            .collect()
    }

    /// The same puzzle, relabelled, permuted and perhaps transposed.
    pub fn disguise(&mut self, puzzle: &str) -> String {
        let (rows, columns, labels) = (self.lines(), self.lines(), self.shuffled(9));
        let (down, across) = self.pick(&[(9, 1), (1, 9)]);
        let cell = |i: usize| match puzzle.as_bytes()[down * rows[i / 9] + across * columns[i % 9]]
        {
            digit @ b'1'..=b'9' => char::from(b'1' + labels[usize::from(digit - b'1')] as u8),
            _ => '.',
        };
        (0..81).map(cell).collect()
    }
}

/// Whether `grid` is a valid grid that keeps the clues of `puzzle`.
pub fn solves(puzzle: &str, grid: &str) -> bool {
    let units: [fn(usize, usize) -> usize; 3] = [
        |row, i| 9 * row + i,
        |column, i| 9 * i + column,
        |square, i| 27 * (square / 3) + 3 * (square % 3) + 9 * (i / 3) + i % 3,
    ];
    let is_complete = |cell: fn(usize, usize) -> usize, unit| {
        let mut digits: [u8; 9] = std::array::from_fn(|i| grid.as_bytes()[cell(unit, i)]);
        digits.sort_unstable();
        &digits == b"123456789"
    };
    grid.len() == 81
        && puzzle
            .bytes()
            .zip(grid.bytes())
            .all(|(clue, digit)| clue == b'.' || clue == digit)
        && units
            .into_iter()
            .all(|cell| (0..9).all(|unit| is_complete(cell, unit)))
}

/// Sparse grids that cost plain backtracking dearly: each with its number of solutions, to 1000,
/// and its smallest solution or `unsolvable`.
pub fn traps() -> impl Iterator<Item = [&'static str; 3]> {
    include_str!("traps.tsv")
        .lines()
        .map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}
