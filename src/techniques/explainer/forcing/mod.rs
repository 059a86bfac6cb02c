//! Forcing chains, from Nishio to chains within chains: follow every assumption, and compare.

mod claims;
mod consequences;
pub mod nested;
mod patterns;
mod search;
pub mod threads;

use std::cell::RefCell;

use super::prelude::*;
use claims::Claims;
use consequences::{Consequences, Rules};
use search::Searcher;

// A rating searches hundreds of times, often in one position, so buffers and the last graph are kept.
thread_local! {
    static CACHE: RefCell<(Searcher, Option<(Position, Graph)>)> = RefCell::default();
}

pub fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    CACHE.with_borrow_mut(|(searcher, last)| {
        last.take_if(|(last, _)| last != position);
        let afresh = || (position.clone(), Graph::canonical(position, Order::Plain));
        let (_, graph) = last.get_or_insert_with(afresh);
        let start = View::new(graph);
        let rules = Rules::new(graph, &start, technique);
        searcher.with_claims(&rules, Some(finds.allowed), |claims| {
            for claim in claims.within_limit() {
                finds.add(claims.proof(claim).step(graph));
            }
        })
    });
}
