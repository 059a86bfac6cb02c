//! Paths into a record, such as `messages[-1].content`.

use super::{elements, members, unquoted};

/// What is left of a path after a key or a column's name, if it starts with that. A name may have dots itself.
pub(in crate::read) fn after<'p>(name: &str, path: &'p str) -> Option<&'p str> {
    let (head, rest) = path.split_at_checked(name.len())?;
    (head.eq_ignore_ascii_case(name) && (rest.is_empty() || rest.starts_with(['.', '['])))
        .then(|| rest.strip_prefix('.').unwrap_or(rest))
}

/// The JSON values that a path leads to, with `None` at a dead end. A key that meets a list is looked up
/// in each of its elements.
pub(in crate::read) fn follow<'a>(path: &str, value: &'a str) -> Vec<Option<&'a str>> {
    if path.is_empty() {
        return vec![Some(value)];
    }
    let Some(elements) = elements(value).filter(|elements| !elements.is_empty()) else {
        let step = |(key, value)| Some((after(&unquoted(key), path)?, value));
        let steps = members(value).into_iter().filter_map(step);
        let furthest = steps.min_by_key(|(rest, _)| rest.len());
        return furthest.map_or(vec![None], |(rest, value)| follow(rest, value));
    };
    let subscript = path.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let (index, rest) = subscript.map_or(("", path), |(index, rest)| {
        (index, rest.strip_prefix('.').unwrap_or(rest))
    });
    let Ok(index) = index.parse::<isize>() else {
        return elements.iter().flat_map(|own| follow(rest, own)).collect();
    };
    let index = usize::try_from(index).unwrap_or(elements.len().wrapping_add_signed(index));
    let element = elements.get(index);
    element.map_or(vec![None], |element| follow(rest, element))
}
