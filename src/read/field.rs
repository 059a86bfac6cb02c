//! One named field as a grid, rules, a foreign puzzle, a fault or nothing. A table's cell and a JSON
//! string both come here.

use super::entry::{Context, Entry, Found};
use super::fault::{Cause, quoted};
use super::field_name::{Name, Purpose, Rank, Role, is_among};
use super::options::Wanted;
use super::signs::Sign;
use super::text;
use super::{foreign, json, reply};
use crate::read::notation::Terms;
use crate::read::notation::statement::Statement;

/// No grid is written in fewer bytes.
const SHORTEST: usize = 9;
/// The limit on nesting, as when a field holds JSON whose fields hold more JSON.
const DEEPEST: usize = 80;

/// The order in which a record's fields are read. Once its puzzle is known, shorter fields can be skipped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    Puzzle,
    Other,
    Reply,
}

impl Turn {
    pub const ALL: [Self; 3] = [Self::Puzzle, Self::Other, Self::Reply];

    #[inline]
    pub fn of(name: &Name, text: &str) -> Self {
        match name.role {
            Role::Puzzle => Self::Puzzle,
            Role::Grid if text.len() >= 81 => Self::Puzzle,
            Role::Answer(Rank::Chosen | Rank::Reply) => Self::Reply,
            _ => Self::Other,
        }
    }
}

/// Adds what the field at byte `at` holds. A field under `fewest` bytes holds no grid unless its name says so.
#[inline]
pub(super) fn read(
    name: &Name,
    text: &str,
    at: usize,
    fewest: usize,
    context: &mut Context,
    found: &mut Found,
) {
    let start = found.entries.len();
    match name.role {
        Role::Answer(Rank::Reply) if !context.options.wants_answers() && fewest > 0 => return,
        _ if !context.options.terms.has_lettered_nine()
            && let Some(board) = text::plain_board(text.as_bytes()) =>
        {
            found.entries.push(Entry::new(at, Ok(board.into())));
        }
        Role::Id if text.len() < 81 || name.text() == "source" && fewest > 0 => return,
        Role::Variant(_) | Role::Rules
            if is_among("false no none null 0 0.0 [] {}", text.trim())
                || text.trim().is_empty() =>
        {
            return;
        }
        role if !role.is_of_grid()
            && text
                .trim_start_matches(['\'', '"', '[', ' '])
                .starts_with('@') =>
        {
            return rules(name, text, at, found);
        }
        Role::Variant(variant) => {
            let count = found.rules.len();
            context.within(
                found,
                |_| at,
                |context, found| text::read(text, Purpose::Areas, context, found),
            );
            // Under `killer`, say, a whole puzzle may stand too.
            found
                .entries
                .extract_if(start.., |entry| {
                    !entry
                        .grid
                        .as_ref()
                        .is_ok_and(|grid| grid.is_variant() || fewest == 0)
                })
                .for_each(drop);
            found.signs.extend(
                (found.rules.len() == count).then(|| Sign::of_variant(name.text(), variant, at)),
            );
        }
        Role::Rules => {
            return context.within(
                found,
                |_| at,
                |_, found| Sign::gather_rules(text, 0, &mut found.signs),
            );
        }
        role if text.len() < SHORTEST.max(if role.is_of_grid() { 0 } else { fewest })
            || !role.is_of_grid()
                && fewest > 0
                && context.options.wanted == Wanted::Scores
                && !text.contains('@') =>
        {
            let count = found.signs.len();
            Sign::gather(text, at, &mut found.signs);
            found.signs[count..]
                .iter_mut()
                .for_each(|sign| sign.at = at);
        }
        _ if context.depth > DEEPEST => {}
        Role::Answer(_) if fewest > 0 || context.options.wants_only_answers() => {
            let boards = found
                .entries
                .iter()
                .rev()
                .take(3)
                .filter_map(|entry| entry.grid.as_ref().ok());
            let board = { boards }
                .find(|grid| grid.numbers().len() == fewest && grid.shape().has_several_grids());
            let terms =
                board.map_or_else(|| context.options.terms.for_side(fewest.isqrt()), Terms::of);
            let grid = reply::grid(text, terms, context.depth);
            found
                .entries
                .extend(grid.map(|grid| Entry::new(at, grid.map_err(|fault| fault.moved_to(at)))))
        }
        _ => {
            context.within(
                found,
                |_| at,
                |context, found| any(text, name.purpose(), context, found),
            );
            found.entries[start..]
                .iter_mut()
                .filter(|entry| fewest > 0 && entry.name.role == Role::Puzzle)
                .for_each(|entry| entry.name = Name::default());
        }
    }
    if found.entries.len() == start {
        found
            .entries
            .extend(absence(name, text).map(|cause| Entry::failed(at, cause)));
    }
    name_entries(name, &mut found.entries[start..]);
}

/// Gives entries the name of what holds them, unless they have one that says more.
#[inline]
pub(super) fn name_entries(name: &Name, entries: &mut [Entry]) {
    for entry in entries {
        let names_grid = entry.name.role == Role::Puzzle || entry.name.role.rank().is_some();
        if !names_grid
            || name.role.rank().is_some()
                && entry.answer.is_none()
                && entry.name.role != Role::Puzzle
                && entry.name.role.rank() >= name.role.rank()
        {
            entry.name = name.clone();
        }
    }
}

/// Reads a text as a JSON object if it is one, and otherwise as plain text.
fn any(text: &str, purpose: Purpose, context: &mut Context, found: &mut Found) {
    if !json::read_if_object(text, context, found) {
        text::read(text, purpose, context, found);
    }
}

/// Why a field has no grid, if one is expected there.
#[inline]
fn absence(name: &Name, text: &str) -> Option<Cause> {
    match text.trim() {
        _ if !name.role.is_of_grid() => None,
        number if text::is_mangled(number, 9) => Some(Cause::Number(quoted(number))),
        link if name.role.rank().is_none()
            && let Some(cause) = foreign::sites::short_link(link) =>
        {
            Some(Cause::Stated(cause))
        }
        text => name
            .misses_grid(text)
            .then(|| Cause::Missing(name.text().into())),
    }
}

/// Reads a field that starts with `@` as rules for its record's puzzle. One like `@alice` is only a
/// sign of a rule.
fn rules(name: &Name, text: &str, at: usize, found: &mut Found) {
    let mut annotations = text
        .split('@')
        .skip(1)
        .map(|own| own.trim_end_matches(['"', '\'', ']', ',', ' ']));
    if name.role != Role::Rules && !annotations.clone().any(text::is_meant) {
        return found
            .signs
            .push(Sign::new(format!("'{}'", quoted(text)), at));
    }
    let mut statement = Statement::default();
    let added = annotations.try_for_each(|own| {
        statement
            .add(own)
            .unwrap_or_else(|| Err(text::unknown_rule(own)))
    });
    found
        .rules
        .push((at, added.map(|()| statement).map_err(Cause::Stated)));
}
