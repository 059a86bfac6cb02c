//! Paths into a record, such as `messages[-1].content`.

use super::{elements, members, unquoted};

/// What is left of a path after a key or a column's name, if it starts with that. A name may have dots itself.
pub(in crate::read) fn after<'p>(name: &str, path: &'p str) -> Option<&'p str> {
    let (head, rest) = path.split_at_checked(name.len())?;
    (head.eq_ignore_ascii_case(name) && (rest.is_empty() || rest.starts_with(['.', '['])))
        .then(|| rest.strip_prefix('.').unwrap_or(rest))
}

/// Adds the JSON values that a path leads to, with `None` at a dead end. A key that meets a list is looked up
/// in each of its elements.
pub(in crate::read) fn follow<'a>(path: &str, value: &'a str, found: &mut Vec<Option<&'a str>>) {
    let subscript = path.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let (index, rest) = subscript.map_or((None, path), |(index, rest)| {
        (
            index.parse::<isize>().ok(),
            rest.strip_prefix('.').unwrap_or(rest),
        )
    });
    if path.is_empty() {
        return found.push(Some(value));
    }
    match elements(value) {
        Some(elements) if !elements.is_empty() => {
            let chosen = index.map(|index| match usize::try_from(index) {
                Ok(index) => index,
                Err(_) => elements.len().wrapping_add_signed(index),
            });
            match chosen.map(|index| elements.get(index)) {
                Some(Some(element)) => follow(rest, element, found),
                Some(None) => found.push(None),
                None => elements
                    .iter()
                    .for_each(|element| follow(rest, element, found)),
            }
        }
        _ => {
            let members = members(value).map_or(Vec::new(), |(members, _)| members);
            let steps = members
                .into_iter()
                .filter_map(|(key, value)| Some((after(&unquoted(key), path)?, value)));
            match steps.min_by_key(|(rest, _)| rest.len()) {
                Some((rest, value)) => follow(rest, value, found),
                None => found.push(None),
            }
        }
    }
}
