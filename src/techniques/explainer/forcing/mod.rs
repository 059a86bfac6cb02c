//! Forcing chains, from Nishio to chains within chains: follow every assumption, and compare.

mod claims;
mod consequences;
pub(super) mod nested;
mod patterns;
mod search;
pub(super) mod threads;

use std::cell::RefCell;

use super::assumed_graph::View;
use super::graph::{Graph, Order};
use super::{Finds, Position};
use crate::techniques::technique::Technique;

use consequences::Rules;
use search::Searcher;

/// Buffers and the last graph, kept for reuse: a rating searches hundreds of times, often in one position.
#[derive(Default)]
struct SearchCache {
    searcher: Searcher,
    last: Option<(Position, Graph)>,
}

thread_local! {
    static CACHE: RefCell<SearchCache> = RefCell::default();
}

pub(super) fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    CACHE.with_borrow_mut(|SearchCache { searcher, last }| {
        last.take_if(|(last, _)| last != position);
        let (_, graph) = last
            .get_or_insert_with(|| (position.clone(), Graph::canonical(position, Order::Plain)));
        let start = View::new(graph);
        let rules = Rules::new(graph, &start, technique);
        searcher.with_claims(&rules, Some(finds.allowed), |claims| {
            for &claim in claims.all.iter().filter(|claim| claim.size <= claims.limit) {
                finds.add(claims.proof(claim).step(graph));
            }
        })
    });
}
