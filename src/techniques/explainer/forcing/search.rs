//! One recursive search. Its levels differ only in the helpers that they call when no singles are left.

use std::sync::Arc;

use super::{Claims, Consequences, Rules, patterns};
use crate::techniques::explainer::chains;
use crate::techniques::explainer::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Helper {
    Patterns,
    SimpleChains,
    Search(Technique),
}

/// A technique's helpers, in the order that they are tried.
pub fn helpers(technique: Technique) -> &'static [Helper] {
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
pub struct Searcher(Vec<Vec<Consequences>>);

impl Searcher {
    /// The consequences of each assumption, found with these helpers.
    pub fn follow_all(&mut self, rules: &Rules, helpers: &[Helper]) -> Vec<Consequences> {
        let mut follows = self.0.pop().unwrap_or_default();
        let nodes = follows.len().max(2 * rules.graph.candidates.len());
        follows.resize_with(nodes, || Consequences::new(rules.start));
        for id in rules.start.open(rules.graph).iter() {
            let assumptions = [Node::on(id), Node::off(id)].into_iter();
            for assumption in assumptions.filter(|node| node.holds || rules.dynamic) {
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
            && let mut answers = helpers.iter().map(|&own| self.ask(own, rules.graph, now))
            && let Some(eliminations) = answers.find(|all| !all.is_empty())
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
            let in_cell = view.members(graph, graph.houses[id][0]);
            let victims = in_cell.filter(|&other| (other == id) != holds);
            let lemma = Arc::new(lemma);
            eliminations.extend(victims.map(|victim| (victim, Arc::clone(&lemma))));
        }
        eliminations
    }

    fn lemmas(&mut self, rules: &Rules) -> Vec<(Node, Lemma)> {
        self.with_claims(rules, None, |claims| {
            let lemma = |claim| Lemma::new(rules.graph, rules.start, claims.proof(claim));
            let best = claims.best().into_iter();
            best.map(|claim| (claim.node, lemma(claim))).collect()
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
