//! A position as a player has it. Like all of this folder, it shares nothing with ninefold.

use std::collections::BTreeSet;

/// A cell's index, and a digit.
pub type Mark = (usize, u8);

/// The candidates that are left, among which are the digits that have been written in.
#[derive(Clone)]
pub struct Marks(pub BTreeSet<Mark>);

pub fn cell(name: &str) -> usize {
    let [b'r', row, b'c', column] = *name.as_bytes() else {
        panic!("{name} is no cell")
    };
    usize::from(9 * (row - b'1') + (column - b'1'))
}

/// Its row, column and box, as numbers below 27.
pub fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

pub fn are_rivals(a: Mark, b: Mark) -> bool {
    a != b && (a.0 == b.0 || a.1 == b.1 && units(a.0).iter().any(|unit| units(b.0).contains(unit)))
}

impl Marks {
    pub fn new(puzzle: &str) -> Self {
        let mut marks = Self(
            (0..81)
                .flat_map(|cell| (1..=9).map(move |digit| (cell, digit)))
                .collect(),
        );
        puzzle
            .bytes()
            .enumerate()
            .filter(|&(_, sign)| sign != b'.')
            .for_each(|(cell, sign)| marks.place((cell, sign - b'0')));
        marks
    }

    pub fn place(&mut self, mark: Mark) {
        self.0.retain(|&other| !are_rivals(mark, other));
    }

    /// The candidates of its cell, and of its digit in its row, its column and its box.
    pub fn houses(&self, (cell, digit): Mark) -> [Vec<Mark>; 4] {
        let those = |test: &dyn Fn(Mark) -> bool| {
            Vec::from_iter(self.0.iter().copied().filter(|&mark| test(mark)))
        };
        let [row, column, square] =
            units(cell).map(|unit| those(&|mark| mark.1 == digit && units(mark.0).contains(&unit)));
        [those(&|mark| mark.0 == cell), row, column, square]
    }

    /// Whether one of these must be true.
    pub fn is_covered_by(&self, marks: &[Mark]) -> bool {
        self.houses(marks[0])
            .iter()
            .any(|house| house.iter().all(|mark| marks.contains(mark)))
    }

    /// Whether placing it, and the singles that this leaves at once, empties a cell or a unit.
    pub fn refute(&self, mark: Mark) -> bool {
        let mut after = self.clone();
        after.place(mark);
        for single in after
            .0
            .iter()
            .copied()
            .filter(|&other| after.is_covered_by(&[other]))
            .collect::<Vec<_>>()
        {
            after.place(single);
        }
        self.0
            .iter()
            .any(|&mark| after.houses(mark).iter().any(Vec::is_empty))
    }
}
