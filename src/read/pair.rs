//! Which grid is a puzzle, which is its answer, and whose the rules are. Names decide where there are
//! any. Otherwise a grid is the answer to its neighbour if it could be one, and a puzzle if not.

use std::mem::{swap, take};

use super::{Cause, Context, Entry, Home, Name, Options, Rank, Remark, Role, Start, Wanted};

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
    pub entries: &'e mut Vec<Entry>,
    start: usize,
    /// The first entry that may still lack its answer, in a book with answers at the back.
    waiting: usize,
    /// Whether a puzzle came before these entries, in an earlier section.
    follows_puzzle: bool,
}

impl<'e> Sequence<'e> {
    pub fn new(entries: &'e mut Vec<Entry>, follows_puzzle: bool) -> Self {
        Self {
            start: entries.len(),
            waiting: entries.len(),
            entries,
            follows_puzzle,
        }
    }

    pub fn last(&self) -> Option<&Entry> {
        self.entries[self.start..].last()
    }

    pub fn last_mut(&mut self) -> Option<&mut Entry> {
        self.entries[self.start..].last_mut()
    }

    pub fn add(&mut self, mut entry: Entry, adjacency: Adjacency, context: &mut Context) {
        let (is_named, shares_line) = (entry.is_answer(), adjacency.shares_line);
        let is_full = entry.is_full() || adjacency.is_nearly_full;
        let Some(last) = self.entries[self.start..].last_mut() else {
            let is_outermost = context.depth == 0 && !context.options.wants_only_answers();
            // With no puzzle to answer, a grid that has blanks is one itself.
            if is_named && !is_full && is_outermost && entry.grid.is_ok() {
                entry.name = Name::default();
            }
            let is_unwanted =
                self.follows_puzzle && is_named && is_full && !context.options.wants_answers();
            return self.entries.extend((!is_unwanted).then_some(entry));
        };
        let resembles = entry.resembles(last) && entry.numbers() != last.numbers();
        let is_damaged = entry.grid.is_err() || last.grid.is_err();
        let is_answer = if last.is_answer() && !shares_line {
            false
        } else if is_named {
            is_full || resembles || shares_line && (entry.grid.is_err() || entry.resembles(last))
        } else if !shares_line {
            adjacency.is_solution
        } else if last.is_answer() || entry.is_puzzle() {
            false
        } else if adjacency.is_listed || last.answer.is_some() {
            is_full && !last.is_full() && (resembles || is_damaged)
        } else {
            is_full && (is_damaged || entry.numbers().len() == last.numbers().len())
                || resembles && !last.is_full()
        };
        if is_answer {
            let owner = match shares_line {
                true => self.entries.len() - 1,
                false => self.owner_of(&entry),
            };
            return give_answer(&mut self.entries[owner], entry, context);
        }
        // An answer may also come before its puzzle.
        let last_answers_it = || {
            last.is_answer() && (shares_line || entry.is_puzzle() && last.resembles(&entry))
                || shares_line && last.is_full() && last.resembles(&entry) && has_clues(&entry)
        };
        let is_free = last.answer.is_none() && !last.is_puzzle();
        if is_free && !entry.is_full() && !is_named && last_answers_it() {
            swap(last, &mut entry);
            return give_answer(last, entry, context);
        }
        if shares_line {
            (last.home, entry.home) = (Home::None, Home::None);
        }
        self.entries.push(entry);
    }

    /// The index of the puzzle that an answer belongs to: the last, or else the first that lacks an answer.
    fn owner_of(&mut self, answer: &Entry) -> usize {
        let last = self.entries.len() - 1;
        while self.waiting < last && self.entries[self.waiting].answer.is_some() {
            self.waiting += 1;
        }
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
    let rank = answer.name.role.rank();
    (rank.is_none(), rank, answer.is_missing())
}

/// The name of the answer to be judged.
fn best_name<'e>(answers: impl Iterator<Item = &'e Entry>) -> Option<Name> {
    Some(answers.min_by_key(|answer| order(answer))?.name.clone())
}

fn is_under(entry: &Entry, name: &Option<Name>) -> bool {
    name.as_ref().map(Name::text) == Some(entry.name.text())
}

fn has_clues(entry: &Entry) -> bool {
    entry.numbers().iter().any(|&clue| clue != 0)
}

fn give_answer(puzzle: &mut Entry, mut answer: Entry, context: &mut Context) {
    puzzle.signs.append(&mut answer.signs);
    let Some(own) = &mut puzzle.answer else {
        return puzzle.answer = Some(Box::new(answer));
    };
    // Among answers of equal rank the last full grid wins, since a reply often has drafts.
    let is_later_draft = order(&answer) == order(own) && answer.name.text() == own.name.text();
    if order(&answer) < order(own) || is_later_draft && answer.is_full() {
        swap(&mut **own, &mut answer);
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

/// Reduces a row's or an object's entries to its puzzles, each with its answer and its rules. If it
/// `is_row`, two unrelated grids with neither called the puzzle are an error.
pub(super) fn by_name(start: Start, is_row: bool, context: &mut Context) {
    let Start(entries, rules, signs) = start;
    if context.entries.len() > entries + 1 {
        let mut puzzles = take(&mut context.entries);
        choose(puzzles.split_off(entries), is_row, &mut puzzles, context);
        context.entries = puzzles;
    }
    let puzzles = &mut context.entries[entries..];
    let has_rules = context.rules.len() + context.signs.len() > rules + signs;
    if has_rules && puzzles.iter().any(|entry| is_row || !entry.is_answer()) {
        for puzzle in puzzles {
            for (at, statement) in context.rules[rules..].iter().cloned() {
                match statement {
                    Ok(statement) => puzzle.apply(statement, |own| Cause::from(own).at(at)),
                    Err(cause) => puzzle.grid = Err(cause.at(at)),
                }
            }
            puzzle.signs.extend_from_slice(&context.signs[signs..]);
        }
        context.rules.truncate(rules);
        context.signs.truncate(signs);
    }
}

fn choose(mut entries: Vec<Entry>, is_row: bool, puzzles: &mut Vec<Entry>, context: &mut Context) {
    let start = puzzles.len();
    // A puzzle field with no grid is an error, unless another field could be the puzzle.
    let could_be_puzzle = |entry: &Entry| {
        !entry.is_answer() && !entry.is_missing() && (entry.is_puzzle() || !entry.is_full())
    };
    if entries.iter().any(could_be_puzzle) {
        entries.retain(|entry| entry.is_answer() || !entry.is_missing());
    }
    puzzles.extend(entries.extract_if(.., |entry| entry.is_puzzle()));
    // Failing that, a field with a name such as `grid` is the puzzle, and not a list of moves beside it.
    let is_grid = |own: &Entry| own.name.role == Role::Grid && !own.is_full() && own.grid.is_ok();
    if puzzles.len() == start && is_row && entries.iter().filter(|own| is_grid(own)).count() == 1 {
        puzzles.extend(entries.extract_if(.., |entry| is_grid(entry)));
    }
    if puzzles.len() == start {
        let others = Vec::from_iter(entries.extract_if(.., |entry| !entry.is_answer()));
        let is_listed = others.len() > 2 || !entries.is_empty() && !is_row;
        by_order(others, is_listed, puzzles, context);
        if let [first, second, rest @ ..] = &mut puzzles[start..]
            && let (one, other) = (first.name.text(), second.name.text())
            && is_row
            && one != other
            && rest.len() < 8
            && matches!((&first.home, &second.home), (Home::None, Home::None))
        {
            first.fail(Cause::Rivals(one.into(), other.into()));
            puzzles.truncate(start + 1);
        }
    }
    match &mut puzzles[start..] {
        [] => without_puzzle(entries, puzzles, context.options),
        [puzzle] => give_answers(puzzle, entries, context),
        several => give_in_order(several, entries, context),
    }
}

/// Pairs fields whose names say nothing, as if those with different names shared a line.
fn by_order(entries: Vec<Entry>, is_listed: bool, puzzles: &mut Vec<Entry>, context: &mut Context) {
    let mut sequence = Sequence::new(puzzles, false);
    for mut entry in entries {
        let is_sibling = sequence.last().map(|last| last.name.text()) == Some(entry.name.text());
        let (home, count) = (take(&mut entry.home), sequence.entries.len());
        let adjacency = Adjacency {
            shares_line: !is_sibling && entry.answer.is_none() && matches!(home, Home::None),
            is_listed,
            ..Adjacency::default()
        };
        sequence.add(entry, adjacency, context);
        if let Some(added) = sequence.entries.get_mut(count) {
            added.home = home;
        }
    }
}

/// Gives a list of puzzles a list of answers.
fn give_in_order(puzzles: &mut [Entry], mut answers: Vec<Entry>, context: &mut Context) {
    let best = best_name(answers.iter().filter(|entry| !entry.is_missing()));
    let others = Vec::from_iter(answers.extract_if(.., |entry| !is_under(entry, &best)));
    let mut others = others.into_iter();
    if answers.len() == puzzles.len() || answers.first().is_some_and(Entry::is_answer) {
        for (puzzle, answer) in puzzles.iter_mut().zip(answers) {
            for answer in [answer].into_iter().chain(others.next()) {
                give_answer(puzzle, answer, context);
            }
        }
    } else if let Some(other) = answers.first() {
        context.remark(other.at, Remark::PassedOver(other.name.text().into()));
    }
}

/// Gives a record's only puzzle the best of its other entries.
fn give_answers(puzzle: &mut Entry, others: Vec<Entry>, context: &mut Context) {
    // A solution that a foreign puzzle carries yields to the record's own.
    let is_carried = |own: &mut Box<Entry>| own.name.text().is_empty() && own.is_answer();
    let carried = puzzle.answer.take_if(is_carried);
    for other in others {
        let is_solution = other.name.role == Role::Answer(Rank::Solution);
        if is_solution && other.is_missing() && puzzle.is_full() {
            continue;
        } else if other.is_answer() || other.is_full() || other.resembles(puzzle) {
            give_answer(puzzle, other, context);
        } else if has_clues(&other) {
            context.remark(other.at, Remark::PassedOver(other.name.text().into()));
        }
    }
    puzzle.answer = puzzle.answer.take().or(carried);
}

/// Answers with no puzzle are records of their own, or belong to a puzzle further out.
fn without_puzzle(mut answers: Vec<Entry>, records: &mut Vec<Entry>, options: &Options) {
    answers.retain(|answer| options.wants_answers() || !answer.is_missing());
    // A field named as an answer, such as `output`, may hold the puzzle too.
    if let [first, second] = &answers[..]
        && !first.is_full()
        && second.is_full()
        && second.resembles(first)
        && !options.wants_only_answers()
    {
        answers[0].answer = answers.pop().map(Box::new);
    } else {
        let best = best_name(answers.iter());
        answers.retain(|answer| is_under(answer, &best));
    }
    records.extend(answers);
}

/// Makes a record unreadable if it lacks a field that the user has named.
pub(super) fn require_columns(puzzle: &mut Entry, options: &Options) {
    let is_chosen = |entry: &Entry| entry.name.role == Role::Answer(Rank::Chosen);
    let lacks_answer = || {
        puzzle.grid.is_ok()
            && (options.wanted != Wanted::Scores || matches!(puzzle.home, Home::None))
            && !is_chosen(puzzle)
            && !puzzle.answer.as_deref().is_some_and(is_chosen)
    };
    let column = options.column.as_ref().filter(|_| !puzzle.is_puzzle());
    if let Some(name) = column.or(options.answer_column.as_ref().filter(|_| lacks_answer())) {
        puzzle.fail(Cause::NoSuchColumn(name.clone()));
    }
}
