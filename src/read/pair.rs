//! Which grid is a puzzle, which is its answer, and whose the rules are. Names decide where there are
//! any. Otherwise a grid is the answer to its neighbour if it could be one, and a puzzle if not.

use super::entry::{Context, Entry, Found, Home};
use super::fault::Cause;
use super::field_name::{Rank, Role};
use super::options::Wanted;
use super::record::Remark;

/// How a grid relates to the one before it in a text.
#[derive(Clone, Copy, Default)]
pub(super) struct Adjacency {
    pub shares_line: bool,
    /// Whether that line is a list, in which grids are mostly puzzles.
    pub is_listed: bool,
    /// Whether the grid is damaged, and has hardly a blank.
    pub is_nearly_full: bool,
    /// Whether the grid's cells and a title show that it is the answer.
    pub is_solution: bool,
}

/// Entries that come one after another.
pub(super) struct Sequence<'e> {
    entries: &'e mut Vec<Entry>,
    start: usize,
    /// The first entry that may still lack its answer, in a book with answers at the back.
    waiting: usize,
    /// Whether a puzzle came before these entries, in an earlier section.
    follows_puzzle: bool,
}

impl<'e> Sequence<'e> {
    #[inline]
    pub fn new(entries: &'e mut Vec<Entry>, follows_puzzle: bool) -> Self {
        Self {
            start: entries.len(),
            waiting: entries.len(),
            entries,
            follows_puzzle,
        }
    }

    #[inline]
    pub fn last(&self) -> Option<&Entry> {
        self.entries[self.start..].last()
    }

    #[inline]
    pub fn last_mut(&mut self) -> Option<&mut Entry> {
        self.entries[self.start..].last_mut()
    }

    #[inline]
    pub fn push(&mut self, entry: Entry) {
        self.entries.push(entry);
    }

    #[inline]
    pub fn add(&mut self, mut entry: Entry, adjacency: Adjacency, context: &mut Context) {
        let is_named = entry.name.role.rank().is_some();
        let is_full = entry.is_full() || adjacency.is_nearly_full;
        let Some(last) = self.entries[self.start..].last_mut() else {
            entry.name = if is_named
                && !is_full
                && context.depth == 0
                && entry.grid.is_ok()
                && !context.options.wants_only_answers()
            {
                Default::default()
            } else {
                entry.name
            };
            let is_unwanted_answer =
                self.follows_puzzle && is_named && is_full && !context.options.wants_answers();
            return self.entries.extend((!is_unwanted_answer).then_some(entry));
        };
        let resembles = entry.resembles(last) && entry.numbers() != last.numbers();
        let is_damaged = entry.grid.is_err() || last.grid.is_err();
        let is_answer = match adjacency {
            _ if last.name.role.rank().is_some() && !adjacency.shares_line => false,
            _ if is_named => {
                is_full
                    || resembles
                    || adjacency.shares_line && (entry.grid.is_err() || entry.resembles(last))
            }
            Adjacency {
                shares_line: false, ..
            } => adjacency.is_solution,
            _ if last.name.role.rank().is_some() || entry.name.role == Role::Puzzle => false,
            _ if adjacency.is_listed || last.answer.is_some() => {
                is_full && !last.is_full() && (resembles || is_damaged)
            }
            _ => {
                is_full && (is_damaged || entry.numbers().len() == last.numbers().len())
                    || resembles && !last.is_full()
            }
        };
        if is_answer {
            let owner = if adjacency.shares_line {
                self.entries.len() - 1
            } else {
                self.owner_of(&entry)
            };
            return give_answer(&mut self.entries[owner], entry, context);
        }
        let is_before_puzzle = last.answer.is_none()
            && !entry.is_full()
            && !is_named
            && last.name.role != Role::Puzzle
            && (last.name.role.rank().is_some()
                && (adjacency.shares_line
                    || entry.name.role == Role::Puzzle && last.resembles(&entry))
                || adjacency.shares_line
                    && last.is_full()
                    && last.resembles(&entry)
                    && entry.numbers().iter().any(|&clue| clue != 0));
        if is_before_puzzle {
            std::mem::swap(last, &mut entry);
            return give_answer(last, entry, context);
        }
        if adjacency.shares_line {
            (last.home, entry.home) = (Home::None, Home::None);
        }
        self.entries.push(entry);
    }

    /// The index of the puzzle that an answer belongs to: the last, or else the first that lacks an answer.
    fn owner_of(&mut self, answer: &Entry) -> usize {
        let last = self.entries.len() - 1;
        self.waiting += self.entries[self.waiting..last]
            .iter()
            .take_while(|entry| entry.answer.is_some())
            .count();
        let fits = |index: usize| answer.resembles(&self.entries[index]);
        if !fits(last) && (fits(self.waiting) || self.entries[last].answer.is_some()) {
            self.waiting
        } else {
            last
        }
    }
}

/// A sort key that puts the answer to be judged first.
fn order(answer: &Entry) -> (bool, Option<Rank>, bool) {
    (
        answer.name.role.rank().is_none(),
        answer.name.role.rank(),
        answer.is_missing(),
    )
}

#[inline]
fn give_answer(puzzle: &mut Entry, mut answer: Entry, context: &mut Context) {
    puzzle.signs.append(&mut answer.signs);
    let Some(own) = &mut puzzle.answer else {
        return puzzle.answer = Some(Box::new(answer));
    };
    // Among answers of equal rank the last full grid wins, since a reply often has drafts.
    if order(&answer) < order(own)
        || order(&answer) == order(own) && answer.name.text() == own.name.text() && answer.is_full()
    {
        std::mem::swap(&mut **own, &mut answer);
    }
    let (winner, loser) = (own.name.text(), answer.name.text());
    let is_rival = winner != loser || winner.is_empty() && own.numbers() != answer.numbers();
    match (context.options.wanted, own.name.role) {
        (Wanted::Puzzles, _) | (_, Role::Answer(Rank::Chosen)) => {}
        (Wanted::Scores, Role::Answer(Rank::Reply)) => {}
        (Wanted::Scores, _) if is_rival => {
            own.grid = Err(Cause::Replies(vec![winner.into(), loser.into()]).at(answer.at))
        }
        _ if is_rival && !loser.is_empty() => {
            context.remark(answer.at, Remark::Judged(winner.into(), loser.into()))
        }
        _ => {}
    }
}

/// How many entries, rules and signs there were before the fields of a record.
#[derive(Clone, Copy)]
pub(super) struct Start(pub usize, usize, usize);

impl Start {
    #[inline]
    pub fn of(found: &Found) -> Self {
        Self(found.entries.len(), found.rules.len(), found.signs.len())
    }
}

/// Reduces a row's or an object's entries to its puzzles, each with its answer and its rules. If it
/// `is_row`, two unrelated grids with neither called the puzzle are an error.
#[inline]
pub(super) fn by_name(found: &mut Found, start: Start, is_row: bool, context: &mut Context) {
    if found.entries.len() > start.0 + 1 {
        let entries = found.entries.split_off(start.0);
        choose(entries, is_row, &mut found.entries, context);
    }
    let puzzles = &mut found.entries[start.0..];
    if found.rules.len() + found.signs.len() > start.1 + start.2
        && puzzles
            .iter()
            .any(|entry| entry.name.role.rank().is_none() || is_row)
    {
        for (at, rules) in found.rules.drain(start.1..) {
            for puzzle in puzzles.iter_mut() {
                match rules.clone() {
                    Ok(statement) => puzzle.apply(statement, at),
                    Err(cause) => puzzle.grid = Err(cause.at(at)),
                }
            }
        }
        puzzles
            .iter_mut()
            .for_each(|puzzle| puzzle.signs.extend_from_slice(&found.signs[start.2..]));
        found.signs.truncate(start.2);
    }
}

#[inline]
fn choose(mut entries: Vec<Entry>, is_row: bool, puzzles: &mut Vec<Entry>, context: &mut Context) {
    let start = puzzles.len();
    let is_answer = |entry: &Entry| entry.name.role.rank().is_some();
    let is_named = |entry: &Entry| entry.name.role == Role::Puzzle;
    // A puzzle field with no grid is an error, unless another field could be the puzzle.
    if entries.iter().any(|entry| {
        !is_answer(entry) && !entry.is_missing() && (is_named(entry) || !entry.is_full())
    }) {
        entries.retain(|entry| is_answer(entry) || !entry.is_missing());
    }
    puzzles.extend(entries.extract_if(.., |entry| is_named(entry)));
    // Failing that, a field with a name such as `grid` is the puzzle, and not a list of moves beside it.
    let is_grid =
        |entry: &Entry| entry.name.role == Role::Grid && !entry.is_full() && entry.grid.is_ok();
    if puzzles.len() == start
        && entries.iter().filter(|entry| is_grid(entry)).count() == 1
        && is_row
    {
        puzzles.extend(entries.extract_if(.., |entry| is_grid(entry)));
    }
    if puzzles.len() == start {
        let has_answers = entries.iter().any(is_answer);
        let mut sequence = Sequence::new(puzzles, false);
        let others = Vec::from_iter(entries.extract_if(.., |entry| !is_answer(entry)));
        let is_listed = others.len() > 2 || has_answers && !is_row;
        for mut entry in others {
            let is_sibling = sequence
                .last()
                .is_some_and(|last| last.name.text() == entry.name.text());
            let home = std::mem::take(&mut entry.home);
            let count = sequence.entries.len();
            let adjacency = Adjacency {
                shares_line: !is_sibling && entry.answer.is_none() && matches!(home, Home::None),
                is_listed,
                ..Adjacency::default()
            };
            sequence.add(entry, adjacency, context);
            sequence.entries[count..]
                .iter_mut()
                .for_each(|entry| entry.home = home.clone());
        }
        if let [first, second, rest @ ..] = &mut puzzles[start..]
            && is_row
            && first.name.text() != second.name.text()
            && rest.len() < 8
            && matches!((&first.home, &second.home), (Home::None, Home::None))
        {
            first.grid = Err(
                Cause::Rivals(first.name.text().into(), second.name.text().into()).at(first.at),
            );
            puzzles.truncate(start + 1);
        }
    }
    match &mut puzzles[start..] {
        [] => without_puzzle(entries, puzzles, context),
        [puzzle] => give_answers(puzzle, entries, context),
        several => {
            // Lists of puzzles and of answers go together in order.
            let best = entries
                .iter()
                .filter(|entry| !entry.is_missing())
                .min_by_key(|entry| order(entry))
                .map(|entry| entry.name.clone());
            let is_best = |entry: &Entry| {
                best.as_ref()
                    .is_some_and(|best| entry.name.text() == best.text())
            };
            let mut others =
                Vec::from_iter(entries.extract_if(.., |entry| !is_best(entry))).into_iter();
            if entries.len() == several.len() || entries.first().is_some_and(is_answer) {
                for (puzzle, answer) in several.iter_mut().zip(entries) {
                    for answer in [answer].into_iter().chain(others.next()) {
                        give_answer(puzzle, answer, context);
                    }
                }
            } else if let Some(other) = entries.first() {
                context.remark(other.at, Remark::PassedOver(other.name.text().into()));
            }
        }
    }
}

/// Gives a record's only puzzle the best of its other entries.
#[inline]
fn give_answers(puzzle: &mut Entry, others: Vec<Entry>, context: &mut Context) {
    // A solution that a foreign puzzle carries yields to the record's own.
    let carried = puzzle
        .answer
        .take_if(|own| own.name.text().is_empty() && own.name.role.rank().is_some());
    for other in others {
        let is_named = other.name.role.rank().is_some();
        if is_named
            && other.is_missing()
            && other.name.role == Role::Answer(Rank::Solution)
            && puzzle.is_full()
        {
            continue;
        } else if is_named || other.is_full() || other.resembles(puzzle) {
            give_answer(puzzle, other, context);
        } else if other.numbers().iter().any(|&clue| clue != 0) {
            context.remark(other.at, Remark::PassedOver(other.name.text().into()));
        }
    }
    puzzle.answer = puzzle.answer.take().or(carried);
}

/// Answers with no puzzle are records of their own, or belong to a puzzle further out.
fn without_puzzle(mut answers: Vec<Entry>, records: &mut Vec<Entry>, context: &mut Context) {
    if context.options.wanted == Wanted::Puzzles {
        answers.retain(|answer| !answer.is_missing());
    }
    // A field named as an answer, such as `output`, may hold the puzzle too.
    if let [first, second] = &answers[..]
        && !first.is_full()
        && second.is_full()
        && second.resembles(first)
        && !context.options.wants_only_answers()
    {
        let mut puzzle = answers.remove(0);
        puzzle.answer = answers.pop().map(Box::new);
        return records.push(puzzle);
    }
    let best = answers
        .iter()
        .min_by_key(|answer| order(answer))
        .map(|answer| answer.name.clone());
    records.extend(answers.into_iter().filter(|answer| {
        best.as_ref()
            .is_some_and(|best| answer.name.text() == best.text())
    }));
}

/// Makes a record unreadable if it lacks a field that the user has named.
#[inline]
pub(super) fn require_columns(puzzle: &mut Entry, context: &Context) {
    let is_chosen = |entry: &Entry| entry.name.role == Role::Answer(Rank::Chosen);
    let lacks_answer = || {
        puzzle.grid.is_ok()
            && (context.options.wanted != Wanted::Scores || matches!(puzzle.home, Home::None))
            && !is_chosen(puzzle)
            && !puzzle.answer.as_deref().is_some_and(is_chosen)
    };
    let column = context
        .options
        .column
        .as_ref()
        .filter(|_| puzzle.name.role != Role::Puzzle);
    if let Some(name) = column.or(context
        .options
        .answer_column
        .as_ref()
        .filter(|_| lacks_answer()))
    {
        puzzle.grid = Err(Cause::NoSuchColumn(name.clone()).at(puzzle.at));
    }
}
