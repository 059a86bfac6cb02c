//! One recursive search. Its levels differ only in the helpers that they call when no singles are left.

use std::sync::Arc;

use super::claims::Claims;
use super::consequences::{Consequences, Rules};
use super::patterns;
use crate::techniques::explainer::assumed_graph::{Node, View};
use crate::techniques::explainer::chains;
use crate::techniques::explainer::graph::Graph;
use crate::techniques::explainer::proof::{Eliminations, Lemma};
use crate::techniques::rating::Rating;
use crate::techniques::technique::Technique::{self, *};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Helper {
    Patterns,
    SimpleChains,
    Search(Technique),
}

/// A technique's helpers, in the order that they are tried.
pub(super) fn helpers(technique: Technique) -> &'static [Helper] {
    use Helper::*;
    match technique {
        DynamicForcingChainsPlus => &[Patterns],
        NestedSimpleChains => &[Patterns, SimpleChains],
        NestedMultipleChains => &[Patterns, SimpleChains, Search(CellForcingChains)],
        NestedDynamicChains => &[Patterns, Search(DynamicForcingChains)],
        TwiceNestedChains => &[
            Patterns,
            Search(DynamicForcingChains),
            Search(NestedSimpleChains),
        ],
        _ => &[],
    }
}

/// Buffers for searches, reused because there are thousands of searches.
#[derive(Default)]
pub(super) struct Searcher(Vec<Vec<Consequences>>);

impl Searcher {
    /// The consequences of each assumption, found with these helpers.
    pub fn follow_all(&mut self, rules: &Rules, helpers: &[Helper]) -> Vec<Consequences> {
        let mut follows = self.0.pop().unwrap_or_default();
        follows.resize_with(follows.len().max(2 * rules.graph.candidates.len()), || {
            Consequences::new(rules.start)
        });
        for id in rules.start.open(rules.graph).iter() {
            for assumption in [Node::on(id), Node::off(id)]
                .into_iter()
                .filter(|node| node.holds || rules.dynamic)
            {
                let found = &mut follows[assumption.index()];
                found.assume(rules, assumption);
                self.exhaust(rules, found, helpers);
            }
        }
        follows
    }

    /// Applies the eliminations of the first helper that has any, and repeats until none has.
    pub fn exhaust(&mut self, rules: &Rules, found: &mut Consequences, helpers: &[Helper]) {
        while let Some(now) = found.unless_absurd()
            && let Some(eliminations) = helpers
                .iter()
                .map(|&helper| self.ask(helper, rules.graph, now))
                .find(|all| !all.is_empty())
        {
            found.eliminate(rules, &eliminations);
        }
    }

    /// All that a helper can eliminate, the shortest argument first.
    pub fn ask(&mut self, helper: Helper, graph: &Graph, view: &View) -> Eliminations {
        let lemmas = match helper {
            Helper::Patterns => return patterns::eliminations(graph, view),
            Helper::SimpleChains => chains::lemmas(graph, view),
            Helper::Search(technique) => self.lemmas(&Rules::new(graph, view, technique)),
        };
        let mut eliminations = Vec::new();
        for (Node { id, holds }, lemma) in lemmas {
            // To prove a candidate true is to eliminate the others of its cell.
            let victims = view
                .members(graph, graph.houses[id][0])
                .filter(|&other| (other == id) != holds);
            let lemma = Arc::new(lemma);
            eliminations.extend(victims.map(|victim| (victim, Arc::clone(&lemma))));
        }
        eliminations
    }

    fn lemmas(&mut self, rules: &Rules) -> Vec<(Node, Lemma)> {
        self.with_claims(rules, None, |claims| {
            let lemma = |claim| Lemma::new(rules.graph, rules.start, claims.proof(claim));
            Vec::from_iter(
                claims
                    .best()
                    .into_iter()
                    .map(|claim| (claim.conclusion, lemma(claim))),
            )
        })
    }

    /// Follows every assumption, and passes the resulting claims to `read`.
    pub fn with_claims<T>(
        &mut self,
        rules: &Rules,
        allowed: Option<Rating>,
        read: impl FnOnce(&Claims) -> T,
    ) -> T {
        let follows = self.follow_all(rules, helpers(rules.technique));
        let result = read(&Claims::new(rules, &follows, allowed));
        self.0.push(follows);
        result
    }
}
