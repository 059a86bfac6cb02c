//! A regular expression over the digits along a line.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::{primitives::StateID, start, syntax};
use regex_automata::{Anchored, Input, MatchKind};

use super::{Constraints, Memory, Number};
use crate::grid::Place;

/// The most bytes that an automaton may take, while it is built and after.
const LARGEST: usize = 1 << 18;

#[derive(Clone, Debug, derive_more::PartialEq, derive_more::Eq)]
pub(crate) struct Pattern {
    pub text: Arc<str>,
    #[eq(skip)]
    automaton: Arc<dense::DFA<Vec<u32>>>,
}

/// Past 9, a digit is a letter.
fn symbol(digit: Number) -> u8 {
    b"0123456789ABCDEFGHIJKLMNOP"[digit as usize]
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, String> {
        let is_known = |c| matches!(c, '0'..='9' | 'A'..='P') || ".[^-](|)*+?{,}".contains(c);
        if let Some(c) = text.chars().find(|&c| !is_known(c)) {
            return Err(format!(
                "found '{c}' in a pattern, expected digits, A to P for 10 to 25, and . [ ] ( | ) * + ? {{ }}"
            ));
        }
        let config = dense::Config::new()
            .dfa_size_limit(Some(LARGEST))
            .determinize_size_limit(Some(4 * LARGEST))
            .match_kind(MatchKind::All)
            .start_kind(StartKind::Anchored);
        let on_bytes = thompson::Config::new().utf8(false);
        let built = dense::Builder::new()
            .configure(config)
            .syntax(syntax::Config::new().unicode(false).utf8(false))
            .thompson(on_bytes.nfa_size_limit(Some(LARGEST)))
            .build(text);
        let limit = LARGEST >> 10;
        let automaton = Arc::new(built.map_err(|_| match syntax::parse(text) {
            Ok(_) => format!("found a pattern whose automaton is past the limit of {limit} KiB"),
            Err(_) => format!("found '{text:.40}', expected a pattern such as (12|3.)[^4]+"),
        })?);
        let text = text.into();
        Ok(Self { text, automaton })
    }

    /// About how many states its automaton has.
    pub(super) fn states(&self) -> usize {
        self.automaton.memory_usage() / (4 * self.automaton.stride())
    }

    pub(super) fn matches(&self, digits: &[Number]) -> bool {
        let text = Vec::from_iter(digits.iter().copied().map(symbol));
        let input = Input::new(&text).anchored(Anchored::Yes);
        let longest = self.automaton.try_search_fwd(&input);
        matches!(longest, Ok(Some(found)) if found.offset() == text.len())
    }

    /// Requires a match along a line. The solver's memory is the automaton's state.
    pub(super) fn state(&self, line: &[Place], model: &mut Constraints) {
        let (automaton, last) = (self.automaton.clone(), line.len() - 1);
        let anchored = start::Config::new().anchored(Anchored::Yes);
        let next = move |[state, _]: Memory, index, digit| {
            let state = match index {
                0 => automaton.start_state(&anchored).ok()?,
                _ => StateID::new(state as usize).ok()?,
            };
            let state = automaton.next_state(state, symbol(digit));
            let matches = || automaton.is_match_state(automaton.next_eoi_state(state));
            let is_alive = !automaton.is_dead_state(state) && (index < last || matches());
            is_alive.then_some([state.as_i32(), 0])
        };
        model.automaton(line, next, |_| true);
    }
}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}
