//! The top rows of a rearranged grid. The order of its columns stays open where those rows do not fix it.

use super::orders::Orders;
use super::view::{ByColumn, Rows, View};

/// A relabelled row, four bits a cell with the first cell highest, so that it compares as its text.
pub(super) type RowText = u64;

/// The columns that stand in a stack, a byte each.
#[derive(Clone, Copy)]
pub(super) struct Stack(u32);

impl Stack {
    #[inline(always)]
    pub fn of([a, b, c]: [u8; 3]) -> Self {
        Self(u32::from(a) | u32::from(b) << 8 | u32::from(c) << 16)
    }

    #[inline(always)]
    fn column(self, place: u8) -> u8 {
        (self.0 >> (8 * place)) as u8 & 0xf
    }

    #[inline(always)]
    pub fn pick<T: Copy>(self, from: &ByColumn<T>) -> [T; 3] {
        let at = |place| from[usize::from(self.column(place))];
        [at(0), at(1), at(2)]
    }

    #[inline(always)]
    fn in_order(self, [a, b, c]: [u8; 3]) -> Self {
        Self::of([self.column(a), self.column(b), self.column(c)])
    }
}

/// The labels of the digits that have been met.
#[derive(Clone, Copy, Default)]
pub(super) struct Labels {
    /// Four bits for each digit.
    labels: u64,
    /// A bit for each digit, at the lowest of its four.
    met: u64,
    count: u64,
}

impl Labels {
    /// A digit that is new gets the next label.
    #[inline(always)]
    fn of(&mut self, digit: u8) -> RowText {
        let new = 1 << (4 * digit) & !(self.met | 1);
        self.met |= new;
        self.count += u64::from(new != 0);
        self.labels |= new * self.count;
        self.labels >> (4 * digit) & 0xf
    }

    #[inline(always)]
    pub fn text(&mut self, stacks: &[Stack; 3], cells: &ByColumn<u8>) -> RowText {
        let mut text = 0;
        for stack in stacks {
            for digit in stack.pick(cells) {
                text = text << 4 | self.of(digit);
            }
        }
        text
    }
}

#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    pub stacks: [Stack; 3],
    pub labels: Labels,
    pub is_transposed: bool,
    pub used_rows: Rows,
    /// Two bits a stack: whether its first two columns may still swap, and whether its last two may. Columns may
    /// swap while they are equal in every row so far.
    pub ties: u32,
    /// Like `ties`, for whole stacks, which may swap while they are blank.
    pub stack_ties: u32,
}

/// The least row that has been offered, and every arrangement that ends in it.
#[derive(Default)]
pub(super) struct Leaders {
    pub row: RowText,
    pub arrangements: Vec<Arrangement>,
}

impl Leaders {
    pub fn reset(&mut self) {
        self.row = RowText::MAX;
        self.arrangements.clear();
    }

    #[inline(always)]
    pub fn offer(&mut self, row: RowText, arrangement: Arrangement) {
        let tied = self.arrangements.len();
        let count = if row < self.row { 0 } else { tied };
        self.row = self.row.min(row);
        // Whether the arrangement is kept is unpredictable, so a branch would cost more than the copy.
        self.arrangements.truncate(count);
        self.arrangements.push(arrangement);
        let kept = count + usize::from(row == self.row);
        self.arrangements.truncate(kept);
    }
}

/// Sorts three columns, blanks first, in every row at once. Each is the set of rows in which it has a clue, so of
/// two that are tied the first gets their intersection and the second their union.
#[inline(always)]
fn sorted([a, b, c]: [u64; 3], [left, right]: [u64; 2]) -> [u64; 3] {
    let order = |a: u64, b: u64, tie: u64| (a & (b | !tie), b | a & tie);
    let (a, b) = order(a, b, left);
    let (b, c) = order(b, c, right);
    let (a, b) = order(a, b, left);
    [a, b, c]
}

impl Arrangement {
    /// With no rows, and nothing decided.
    pub fn open(is_transposed: bool) -> Self {
        Self {
            stacks: [[0, 1, 2], [3, 4, 5], [6, 7, 8]].map(Stack::of),
            labels: Labels::default(),
            is_transposed,
            used_rows: 0,
            ties: 0b11_11_11,
            stack_ties: 0b11,
        }
    }

    #[inline(always)]
    pub fn view<'a>(&self, views: &'a [View; 2]) -> &'a View {
        &views[usize::from(self.is_transposed)]
    }

    /// Of the rows that may come next, those that can start with the most blanks, and how many that is.
    #[inline(always)]
    pub fn emptiest_rows(&self, view: &View) -> (u32, Rows) {
        let mask = |tie: u32| u64::from(tie & 1).wrapping_neg();
        let masks = |ties: u32| [mask(ties), mask(ties >> 1)];
        let stack = |stack: usize| {
            let [a, b, c] = self.stacks[stack].pick(&view.clued_rows);
            let ties = masks(self.ties >> (2 * stack));
            let [a, b, c] = sorted([a.into(), b.into(), c.into()], ties);
            a | b << 16 | c << 32
        };
        let mut rows = view.rows_after(self.used_rows);
        let (mut blanks, mut emptiest) = (0, rows);
        for clued in sorted([stack(0), stack(1), stack(2)], masks(self.stack_ties)) {
            for shift in [0, 16, 32] {
                rows &= !(clued >> shift) as Rows;
                blanks += u32::from(rows != 0);
                emptiest = std::hint::select_unpredictable(rows != 0, rows, emptiest);
            }
        }
        (blanks, emptiest)
    }

    /// Offers each way of adding a row that may be the least.
    #[inline(always)]
    pub fn extend(mut self, view: &View, row: usize, leaders: &mut Leaders) {
        let cells = &view.rows[row];
        self.used_rows |= 1 << row;
        if self.ties == 0 {
            let text = self.labels.text(&self.stacks, cells);
            return leaders.offer(text, self);
        }
        let (stacks, ties) = (self.stacks, self.ties);
        // No two stacks are taken to be equal unless they are blank.
        let mark = |stack: usize| u8::from(stacks[stack].pick(cells) != [0; 3]) << stack;
        for [a, b, c] in Orders::worth_trying(self.stack_ties, [mark(0), mark(1), mark(2)]) {
            let at = |stack: u8| stacks[usize::from(stack)];
            let stacks = [at(a), at(b), at(c)];
            let orders = |stack: usize| {
                Orders::worth_trying(ties >> (2 * stack), stacks[stack].pick(cells))
                    .map(move |order| stacks[stack].in_order(order))
            };
            let (middles, rights) = (orders(1), orders(2));
            for left in orders(0) {
                for middle in middles.clone() {
                    for right in rights.clone() {
                        let mut next = self;
                        next.stacks = [left, middle, right];
                        let text = next.labels.text(&next.stacks, cells);
                        next.break_ties(text);
                        leaders.offer(text, next);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn break_ties(&mut self, text: RowText) {
        let steps = text ^ text >> 4;
        for (tie, place) in [1, 2, 4, 5, 7, 8].into_iter().enumerate() {
            self.ties &= !(u32::from(steps >> (32 - 4 * place) & 0xf != 0) << tie);
        }
        self.stack_ties &= u32::from(text >> 12 == 0) | u32::from(text == 0) << 1;
    }
}
