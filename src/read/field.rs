//! One named field as a grid, rules, a foreign puzzle, a fault or nothing. A table's cell and a JSON
//! string both come here.

use super::field_name::is_among;
use super::{
    Cause, Context, Entry, Name, Options, Purpose, Rank, Role, Sign, Statement, Terms, Wanted,
    foreign, json, quoted, reply, text,
};
use crate::grid::Grid;

/// No grid is written in fewer bytes.
const SHORTEST: usize = 9;
/// The limit on nesting, as when a field holds JSON whose fields hold more JSON.
const DEEPEST: usize = 80;
/// What stands under the name of a rule that does not hold.
const OFF_WORDS: &str = "false no none null 0 0.0 [] {}";
/// What may come before the `@` in a list of rules.
const OPENERS: [char; 4] = ['\'', '"', '[', ' '];

/// The order in which a record's fields are read. Once its puzzle is known, shorter fields can be skipped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    Puzzle,
    Other,
    Reply,
}

impl Turn {
    pub const ALL: [Self; 3] = [Self::Puzzle, Self::Other, Self::Reply];

    pub fn of(name: &Name, text: &str) -> Self {
        match name.role {
            Role::Puzzle => Self::Puzzle,
            Role::Grid if text.len() >= 81 => Self::Puzzle,
            Role::Answer(Rank::Chosen | Rank::Reply) => Self::Reply,
            _ => Self::Other,
        }
    }
}

/// The entries of a field that stands alone.
pub(super) fn entries(name: &Name, text: &str, options: &Options) -> Vec<Entry> {
    let mut context = Context::new(options);
    read(name, text, 0, 0, &mut context);
    context.entries
}

/// Adds what the field at byte `at` holds. `fewest` is the number of cells in its record's puzzle, once that
/// is known: a shorter field holds no grid unless its name says so.
pub(super) fn read(name: &Name, text: &str, at: usize, fewest: usize, context: &mut Context) {
    let (options, role, start) = (context.options, name.role, context.entries.len());
    let has_puzzle = fewest > 0;
    if role == Role::Answer(Rank::Reply) && !options.wants_answers() && has_puzzle {
        return;
    } else if !options.terms.has_lettered_nine()
        && let Some(board) = text::plain_board(text.as_bytes())
    {
        let entry = Entry::new(at, Ok(board.into()));
        return context.entries.push(entry.named(name));
    }
    let is_off = |text: &str| text.is_empty() || is_among(OFF_WORDS, text);
    let is_aside = || {
        text.len() < fewest || has_puzzle && options.wanted == Wanted::Scores && !text.contains('@')
    };
    match role {
        Role::Id if text.len() < 81 || name.text() == "source" && has_puzzle => return,
        Role::Variant(_) | Role::Rules if is_off(text.trim()) => return,
        _ if !role.is_of_grid() && text.trim_start_matches(OPENERS).starts_with('@') => {
            return rules(name, text, at, context);
        }
        Role::Variant(variant) => {
            let count = context.rules.len();
            context.within(|_| at, |inner| text::read(text, Purpose::Areas, inner));
            // Under `killer`, say, a whole puzzle may stand too.
            let is_puzzle = |grid: &Grid| grid.is_variant() || !has_puzzle;
            let is_other = |entry: &mut Entry| !entry.grid.as_ref().is_ok_and(is_puzzle);
            context.entries.extract_if(start.., is_other).for_each(drop);
            if context.rules.len() == count {
                let sign = Sign::of_variant(name.text(), variant, at);
                context.signs.push(sign);
            }
        }
        Role::Rules => return Sign::gather_rules(text, at, &mut context.signs),
        _ if text.len() < SHORTEST || !role.is_of_grid() && is_aside() => {
            Sign::gather(text, |_| at, &mut context.signs);
        }
        _ if context.depth > DEEPEST => {}
        Role::Answer(_) if has_puzzle || options.wants_only_answers() => {
            let terms = terms_of_answer(&context.entries, fewest, options);
            if let Some(grid) = reply::grid(text, terms, context.depth) {
                let mut entry = Entry::new(at, grid);
                entry.relocate(&|_| at);
                context.entries.push(entry);
            }
        }
        _ => {
            context.within(|_| at, |inner| any(text, name.purpose(), inner));
            if options.wanted == Wanted::Scores {
                drop_examples(&mut context.entries, start);
            }
            // Among unrelated puzzles a title may be an example's, and so chooses none.
            let is_open = |own: &&Entry| !own.is_answer() && !own.is_full();
            let mut open = context.entries[start..].iter().filter(is_open);
            let is_in_doubt = (open.next()).is_some_and(|one| open.any(|own| !own.resembles(one)));
            for entry in &mut context.entries[start..] {
                if has_puzzle && entry.is_puzzle() || is_in_doubt && !entry.is_answer() {
                    entry.name = Name::default();
                }
            }
        }
    }
    if context.entries.len() == start
        && role.is_of_grid()
        && let Some(cause) = absence(name, text.trim())
    {
        context.fail(at, cause);
    }
    name_entries(name, &mut context.entries[start..]);
}

/// Drops the solved examples that a prompt shows beside an unsolved puzzle.
fn drop_examples(entries: &mut Vec<Entry>, start: usize) {
    let is_solved = |own: &Entry| matches!(&own.answer, Some(answer) if answer.resembles(own));
    let is_unsolved = |own: &Entry| !own.is_answer() && !own.is_full() && !is_solved(own);
    let has_unsolved = entries[start..].iter().any(is_unsolved);
    let is_example = |own: &mut Entry| has_unsolved && is_solved(own);
    entries.extract_if(start.., is_example).for_each(drop);
}

/// Gives entries the name of what holds them, unless they have one that says more.
pub(super) fn name_entries(name: &Name, entries: &mut [Entry]) {
    for entry in entries {
        let says_less = match (entry.name.role, name.role) {
            (Role::Answer(own), Role::Answer(outer)) => own >= outer && entry.answer.is_none(),
            (Role::Answer(_) | Role::Puzzle, _) => false,
            _ => true,
        };
        if says_less {
            entry.name = name.clone();
        }
    }
}

/// Reads a text as a JSON object if it is one, and otherwise as plain text.
pub(super) fn any(text: &str, purpose: Purpose, context: &mut Context) {
    if !json::Walk::new(text, context).whole_object() {
        text::read(text, purpose, context);
    }
}

/// The terms of an answer to a puzzle with this many cells. Only its own entry tells those of overlapping grids.
fn terms_of_answer(entries: &[Entry], cells: usize, options: &Options) -> Terms {
    let mut recent = entries.iter().rev().take(3).flat_map(|entry| &entry.grid);
    let own = recent.find(|grid| grid.numbers().len() == cells && grid.shape().has_several_grids());
    own.map_or_else(|| options.terms.for_side(cells.isqrt()), Terms::of)
}

/// Why a field that is named for a grid has none, if that is a fault.
fn absence(name: &Name, text: &str) -> Option<Cause> {
    if text::is_mangled(text, 9) {
        Some(Cause::Number(quoted(text)))
    } else if !name.role.is_answer()
        && let Some(cause) = foreign::sites::short_link(text)
    {
        Some(Cause::Stated(cause))
    } else {
        let missing = || Cause::Missing(name.text().into());
        name.misses_grid(text).then(missing)
    }
}

/// Reads a field that starts with `@` as rules for its record's puzzle. One like `@alice` is only a
/// sign of a rule.
fn rules(name: &Name, text: &str, at: usize, context: &mut Context) {
    let parts = text.split('@').skip(1);
    let mut parts = parts.map(|part| part.trim_end_matches(['"', '\'', ']', ',', ' ']));
    if name.role != Role::Rules && !parts.clone().any(text::is_meant) {
        let sign = Sign::new(format!("'{}'", quoted(text)), at);
        return context.signs.push(sign);
    }
    let mut statement = Statement::default();
    let added = parts.try_for_each(|part| {
        let known = statement.add(part);
        known.unwrap_or_else(|| Err(text::unknown_rule(part)))
    });
    let rules = added.map(|()| statement).map_err(Cause::Stated);
    context.rules.push((at, rules));
}
