//! What the consequences of all assumptions prove together. An assumption that leads to a contradiction
//! is false; and if one of several cases must hold, whatever follows in all of them is true.

use super::consequences::{Consequences, Rules, Used};
use crate::techniques::explainer::prelude::*;

/// The claims that a search supports, each better than any before it with the same conclusion.
pub struct Claims<'a> {
    rules: &'a Rules<'a>,
    /// The consequences of each assumption.
    follows: &'a [Consequences],
    all: Vec<Claim>,
    /// The size and the way of the best claim for each conclusion.
    best: Vec<(usize, Way)>,
    /// The largest size wanted: a longer claim rates above both `allowed` and the best claim.
    pub limit: usize,
    /// `None` in an inner search, which wants claims of any rating.
    allowed: Option<Rating>,
}

impl<'a> Claims<'a> {
    pub fn new(rules: &'a Rules, follows: &'a [Consequences], allowed: Option<Rating>) -> Self {
        let (graph, start) = (rules.graph, rules.start);
        let mut claims = Self {
            rules,
            follows,
            all: Vec::new(),
            best: vec![(usize::MAX, Way::Contradiction); 2 * graph.candidates.len()],
            limit: usize::MAX,
            allowed,
        };
        let by_cases = !rules.one_digit;
        for id in start.open(graph).iter().filter(|_| rules.dynamic) {
            for assumption in [Node::on(id), Node::off(id)] {
                if follows[assumption.index()].absurd.is_some() {
                    claims.weigh(assumption.opposite(), Way::Contradiction);
                }
            }
            if by_cases && start.count(graph.houses[id][0]) > 2 {
                claims.compare(Way::Either(id), [Node::on(id), Node::off(id)].into_iter());
            }
        }
        // Sudoku Explainer's inner static chains never start in a cell of two candidates.
        let is_in_pair = |id: Id| start.count(graph.houses[id][0]) == 2;
        let is_inner_static = allowed.is_none() && !rules.dynamic;
        for house in (0..HOUSES).filter(|&house| by_cases && start.count(house) > 1) {
            let cases = start.members(graph, house);
            if !(is_inner_static && cases.clone().next().is_some_and(is_in_pair)) {
                claims.compare(Way::House(house), cases.map(Node::on));
            }
        }
        claims
    }

    fn compare(&mut self, way: Way, cases: impl Iterator<Item = Node> + Clone) {
        for holds in [true, false] {
            let side = usize::from(holds);
            let new = self.rules.graph.all - self.rules.start.known[side];
            let known = |case: Node| self.follows[case.index()].now.known[side];
            let common = cases.clone().fold(new, |all, case| all & known(case));
            if !common.is_empty() {
                for id in common.iter() {
                    self.weigh(Node { id, holds }, way);
                }
            }
        }
    }

    /// Visits each branch's consequences and the node that it ends in.
    fn each_branch(&self, conclusion: Node, way: Way, mut visit: impl FnMut(&Consequences, Node)) {
        let Rules { graph, start, .. } = self.rules;
        let case = |assumption: Node| visit(&self.follows[assumption.index()], conclusion);
        match way {
            Way::Either(id) => [Node::on(id), Node::off(id)].into_iter().for_each(case),
            Way::House(house) => start.members(graph, house).map(Node::on).for_each(case),
            Way::Contradiction => {
                let found = &self.follows[conclusion.opposite().index()];
                if let Some(absurd) = found.absurd {
                    visit(found, absurd.opposite());
                    visit(found, absurd);
                }
            }
        }
    }

    fn weigh(&mut self, node: Node, way: Way) {
        let (mut own, mut inner) = (0, 0);
        self.each_branch(node, way, |found, end| {
            let size = found.size(self.rules, end);
            (own, inner) = (own + usize::from(size.own), inner.max(size.inner.into()));
        });
        // Of two inner chains of one size, Sudoku Explainer prefers cases to a contradiction.
        let rank = self.allowed.map_or(way, |_| Way::Contradiction);
        let best = self.best[node.index()];
        let is_wanted = |size| (size, rank) < best && size <= self.limit;
        // Branches may share lemmas, so count the total size of the distinct ones.
        if inner > 0 && is_wanted(own + inner) {
            let mut used = Used::default();
            self.each_branch(node, way, |found, end| {
                found.trace(self.rules, &[end], &mut |link| used.note(found, link))
            });
            inner = used.size;
        }
        let size = own + inner;
        if is_wanted(size) {
            self.best[node.index()] = (size, way);
            if let Some(allowed) = self.allowed {
                let base = self.rules.technique.base();
                let ceiling = base.for_chain(size).max(allowed);
                self.limit = self.limit.min(base.longest_chain(ceiling));
            }
            self.all.push(Claim { node, way, size });
        }
    }

    pub fn within_limit(&self) -> impl Iterator<Item = Claim> {
        let all = self.all.iter().copied();
        all.filter(|claim| claim.size <= self.limit)
    }

    /// The best claim within `limit` for each conclusion, the shortest first.
    pub fn best(&self) -> Vec<Claim> {
        let is_best = |own: &Claim| (own.size, own.way) == self.best[own.node.index()];
        let mut best = Vec::from_iter(self.within_limit().filter(is_best));
        best.sort_by_key(|claim| (claim.size, claim.way));
        best
    }

    pub fn proof(&self, claim: Claim) -> Proof {
        let (conclusion, way) = (claim.node, claim.way);
        let (mut branches, mut lemmas) = (Vec::new(), Vec::new());
        let mut gather = |found: &Consequences, ends: &[Node]| {
            let mut links = Vec::with_capacity(32);
            found.trace(self.rules, ends, &mut |(node, mut ground)| {
                if let Ground::Lemma(index) = &mut ground {
                    lemmas.push(found.lemmas[usize::from(*index)].clone());
                    *index = lemmas.len() as u16 - 1;
                }
                links.push((node, ground));
            });
            branches.push(links);
        };
        let refuted = &self.follows[conclusion.opposite().index()];
        match refuted.absurd.filter(|_| way == Way::Contradiction) {
            Some(absurd) => gather(refuted, &[absurd.opposite(), absurd]),
            None => self.each_branch(conclusion, way, |found, end| gather(found, &[end])),
        }
        let technique = match way {
            // The houses after the cells are those of units.
            Way::House(81..) if !self.rules.dynamic => UnitForcingChains,
            _ => self.rules.technique,
        };
        Proof {
            technique,
            claim,
            branches,
            lemmas,
        }
    }
}
