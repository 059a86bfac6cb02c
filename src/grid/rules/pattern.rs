//! A regular expression over the digits along a line.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::{primitives::StateID, start, syntax};
use regex_automata::{Anchored, Input, MatchKind};

use super::constraint::{Memory, Number};

/// The most bytes that an automaton may take, while it is built and after.
const LARGEST: usize = 1 << 18;

#[derive(Clone, Debug)]
pub(crate) struct Pattern(Arc<(String, dense::DFA<Vec<u32>>)>);

/// Past 9, a digit is a letter.
fn symbol(digit: Number) -> u8 {
    b"0123456789ABCDEFGHIJKLMNOP"[digit as usize]
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, String> {
        let is_foreign =
            |&c: &char| !matches!(c, '0'..='9' | 'A'..='P') && !".[^-](|)*+?{,}".contains(c);
        if let Some(c) = text.chars().find(is_foreign) {
            return Err(format!(
                "found '{c}' in a pattern, expected digits, A to P for 10 to 25, and . [ ] ( | ) * + ? {{ }}"
            ));
        }
        let limits = dense::Config::new()
            .dfa_size_limit(Some(LARGEST))
            .determinize_size_limit(Some(4 * LARGEST));
        let automaton = dense::Builder::new()
            .configure(
                limits
                    .match_kind(MatchKind::All)
                    .start_kind(StartKind::Anchored),
            )
            .syntax(syntax::Config::new().unicode(false).utf8(false))
            .thompson(
                thompson::Config::new()
                    .utf8(false)
                    .nfa_size_limit(Some(LARGEST)),
            )
            .build(text);
        let is_malformed = || syntax::parse(text).is_err();
        match automaton {
            Ok(automaton) => Ok(Self(Arc::new((text.into(), automaton)))),
            Err(_) if is_malformed() => Err(format!(
                "found '{text:.40}', expected a pattern such as (12|3.)[^4]+"
            )),
            Err(_) => Err(format!(
                "found a pattern whose automaton is past the limit of {} KiB",
                LARGEST >> 10
            )),
        }
    }

    pub fn text(&self) -> &str {
        &self.0.0
    }

    /// About how many states its automaton has.
    pub(super) fn states(&self) -> usize {
        self.0.1.memory_usage() / (4 * self.0.1.stride())
    }

    pub(super) fn matches(&self, digits: &[Number]) -> bool {
        let text = Vec::from_iter(digits.iter().copied().map(symbol));
        let longest = self
            .0
            .1
            .try_search_fwd(&Input::new(&text).anchored(Anchored::Yes));
        longest.is_ok_and(|found| found.is_some_and(|found| found.offset() == text.len()))
    }

    /// The automaton's memory after the digit in the cell with this index, unless no match can follow.
    pub(super) fn next(&self, [state, _]: Memory, index: usize, digit: Number) -> Option<Memory> {
        let automaton = &self.0.1;
        let state = match index {
            0 => automaton
                .start_state(&start::Config::new().anchored(Anchored::Yes))
                .ok()?,
            _ => StateID::new(state as usize).ok()?,
        };
        let state = automaton.next_state(state, symbol(digit));
        (!automaton.is_dead_state(state)).then_some([state.as_i32(), 0])
    }

    pub(super) fn accepts(&self, [state, _]: Memory) -> bool {
        StateID::new(state as usize)
            .is_ok_and(|state| self.0.1.is_match_state(self.0.1.next_eoi_state(state)))
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text().hash(state);
    }
}
