//! Forcing chains, from Nishio to chains within chains: follow every assumption, and compare.

mod claims;
mod consequences;
pub(super) mod crew;
pub(super) mod nested;
mod patterns;
mod search;

use super::graph::{Graph, Order};
use super::position::Position;
use super::step::Finds;
use super::technique::Technique;
use super::view::View;
use claims::Claims;
use consequences::Rules;
use search::{Searcher, helpers};

pub(super) fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    let graph = Graph::canonical(position, Order::Plain);
    let start = View::new(&graph);
    let rules = Rules::new(&graph, &start, technique);
    let follows = Searcher::default().follow_all(&rules, helpers(technique));
    let claims = Claims::new(&rules, &follows, Some(finds.allowed));
    for &claim in claims.all.iter().filter(|claim| claim.size <= claims.limit) {
        finds.add(claims.proof(claim).step(&graph));
    }
}
