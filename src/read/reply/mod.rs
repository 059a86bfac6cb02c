//! Replies to puzzles, such as a model's: which [`field`] of a record holds them, the [`samples`] in that
//! field, and here the grid that one of them gives.

pub(crate) mod field;
mod markup;
pub(super) mod samples;
mod stretches;

use super::field_name::{is_among, words};
use super::{Context, Entry, Options, Purpose, Reading, Terms};

/// Words for the houses that are no rows.
const HOUSES: &str = "c col column box block square subgrid region";
/// Tags that close a model's reasoning, and tags around its answer.
const THOUGHTS: [(&str, &str); 2] = [("<think>", "</think>"), ("<thinking>", "</thinking>")];
const ANSWERS: [(&str, &str); 3] = [
    ("<final_answer>", "</final_answer>"),
    ("<answer>", "</answer>"),
    ("<solution>", "</solution>"),
];

/// The grid that a reply gives to a puzzle with these terms: the last that is full, since it often repeats the
/// puzzle or has drafts. `depth` is how many fields enclose the reply.
pub(crate) fn grid(reply: &str, terms: Terms, depth: usize) -> Option<Reading> {
    let (reply, mut best) = (final_part(reply), None);
    let is_answer = |grid: &Reading| {
        grid.as_ref().is_ok_and(|grid| {
            let shape = grid.shape();
            grid.is_full()
                && terms.sides().all(|side| side == shape.side())
                && (terms.overlap.is_none() || shape.has_several_grids())
        })
    };
    for stretch in stretches::from_last(reply, terms) {
        let rows = stretch.split_inclusive('\n').filter(|line| !is_check(line));
        let stretch = &String::from_iter(rows);
        if let Some(grid) = stretches::as_full_grid(stretch, terms) {
            return Some(Ok(grid));
        }
        // Some markup characters are also blanks, so only a full grid can be trusted once they are stripped.
        let bare = markup::stripped(stretch);
        let mut grids = grids_in(&bare, terms, depth);
        if bare != *stretch && !grids.iter().any(is_answer) {
            grids = grids_in(stretch, terms, depth);
        }
        match grids.iter().rposition(is_answer) {
            Some(index) => return Some(grids.swap_remove(index)),
            None => best = best.or(grids.pop()),
        }
    }
    best
}

/// Whether a line lists a column or a box, as a model does to check its grid. Nine of them would pass for rows.
fn is_check(line: &str) -> bool {
    let (label, cells) = line.split_once(':').unwrap_or_default();
    words(label).take(1).any(|word| is_among(HOUSES, word))
        && label.contains(char::is_numeric)
        && cells.matches(char::is_alphanumeric).count() >= 4
}

/// What a reply marks as final, or else all of it. Reasoning that is cut off has nothing final.
fn final_part(mut reply: &str) -> &str {
    let last = |text: &str, mark: &str| text.contains(mark).then(|| text.rfind(mark)).flatten();
    if memchr::memchr2(b'<', b'\\', reply.as_bytes()).is_none() {
        return reply;
    }
    for (open, close) in THOUGHTS {
        reply = last(reply, close).map_or(reply, |at| &reply[at + close.len()..]);
        // A model that forgets to close its reasoning may still tag its answer.
        if reply.contains(open) && !ANSWERS.iter().any(|(open, _)| reply.contains(open)) {
            return "";
        }
    }
    if let Some((open, close)) = ANSWERS.into_iter().find(|(open, _)| reply.contains(open)) {
        let inner = &reply[..last(reply, close).unwrap_or(reply.len())];
        reply = last(inner, open).map_or(reply, |at| &inner[at + open.len()..]);
    }
    let Some((_, boxed)) = reply.rsplit_once("\\boxed{") else {
        return reply;
    };
    let mut depth = 1;
    let closes = |byte: u8| {
        depth += i64::from(byte == b'{') - i64::from(byte == b'}');
        depth == 0
    };
    let (inside, after) = boxed.split_at(boxed.bytes().position(closes).unwrap_or(boxed.len()));
    // A box that is too small for any grid holds a step on the way.
    if inside.len() < 16 { after } else { inside }
}

fn grids_in(text: &str, terms: Terms, depth: usize) -> Vec<Reading> {
    let options = Options::with_terms(terms);
    let mut context = Context::new(&options);
    context.depth = depth + 1;
    super::field::any(text, Purpose::Reply, &mut context);
    let grid = |entry: Entry| entry.answer.map_or(entry.grid, |answer| answer.grid);
    context.entries.into_iter().map(grid).collect()
}
