//! All that follows from one assumption, with the grounds for each part of it.

use std::cell::Cell;
use std::hint::select_unpredictable;
use std::sync::Arc;

use crate::techniques::explainer::prelude::*;

/// Where a search starts, and how freely it may reason.
pub struct Rules<'a> {
    pub graph: &'a Graph,
    pub start: &'a View,
    pub technique: Technique,
    rivals: &'a [IdSet],
    lists: &'a [Rivals],
    /// Only the assumed digit is followed.
    pub one_digit: bool,
    /// Eliminations add up, so that a larger house can come down to one candidate.
    pub dynamic: bool,
}

impl<'a> Rules<'a> {
    pub fn new(graph: &'a Graph, start: &'a View, technique: Technique) -> Self {
        let one_digit = technique == Nishio;
        Self {
            graph,
            start,
            technique,
            rivals: graph.rivals(one_digit),
            lists: graph.rival_lists(one_digit),
            one_digit,
            dynamic: technique != CellForcingChains,
        }
    }
}

/// `own` counts the nodes that lead to a node, itself included; `inner` sums the sizes of their lemmas.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub own: u16,
    pub inner: u16,
}

#[derive(Clone)]
struct Fact {
    ground: Ground,
    /// Zero until the size is first asked for.
    size: Cell<Size>,
}

impl From<Ground> for Fact {
    fn from(ground: Ground) -> Self {
        let size = Cell::default();
        Self { ground, size }
    }
}

pub struct Consequences {
    pub now: View,
    /// A node that was found though its opposite was known. The search stops there.
    pub absurd: Option<Node>,
    pub lemmas: Vec<Arc<Lemma>>,
    /// Indexed by node, and meaningful only for known nodes. The last entry is a spare for unwanted writes.
    facts: Vec<Fact>,
    /// The first `found` entries are the false candidates, in order; the first `followed` have been propagated.
    falsified: Vec<u16>,
    found: usize,
    followed: usize,
}

impl Consequences {
    pub fn new(start: &View) -> Self {
        Self {
            now: *start,
            absurd: None,
            lemmas: Vec::new(),
            facts: Vec::new(),
            falsified: Vec::new(),
            found: 0,
            followed: 0,
        }
    }

    /// Starts afresh, and follows the singles breadth first, so that short grounds are found before long ones.
    pub fn assume(&mut self, rules: &Rules, node: Node) {
        (self.now, self.found, self.followed) = (*rules.start, 0, 0);
        self.lemmas.clear();
        let count = rules.graph.candidates.len();
        if self.falsified.len() <= count {
            self.facts.resize(2 * count + 1, Ground::Assumed.into());
            self.falsified.resize(count + 1, 0);
        }
        let learnt = self.learn(rules, node, Ground::Assumed);
        self.absurd = learnt.and_then(|()| self.spread(rules)).err();
    }

    /// Makes all the `eliminations` false at once, and then follows the singles.
    pub fn eliminate(&mut self, rules: &Rules, eliminations: &Eliminations) {
        let learnt = eliminations.iter().try_for_each(|(id, lemma)| {
            let ground = Ground::Lemma(self.lemmas.len() as u16);
            self.lemmas.push(Arc::clone(lemma));
            self.learn(rules, Node::off(*id), ground)
        });
        self.absurd = learnt.and_then(|()| self.spread(rules)).err();
    }

    /// The current view, unless a contradiction has been found.
    pub fn unless_absurd(&self) -> Option<&View> {
        self.absurd.is_none().then_some(&self.now)
    }

    fn spread(&mut self, rules: &Rules) -> Result<(), Node> {
        while self.followed < self.found {
            let id = Id::from(self.falsified[self.followed]);
            self.followed += 1;
            let (houses, places) = (&rules.graph.houses[id], &rules.graph.places[id]);
            for (&house, &place) in houses.iter().zip(places).skip(rules.one_digit.into()) {
                let left = self.now.houses[house] & !place;
                if rules.dynamic {
                    self.now.houses[house] = left;
                }
                if is_one(left) {
                    let last = rules.graph.first_at(house, left);
                    self.learn(rules, Node::on(last), Ground::LastIn(house as u16))?;
                }
            }
        }
        Ok(())
    }

    /// Records a node and, if it holds, that its rivals do not.
    #[inline(always)]
    fn learn(&mut self, rules: &Rules, node: Node, ground: Ground) -> Result<(), Node> {
        if self.now.knows(node) {
            return Ok(());
        }
        self.now.known[usize::from(node.holds)].insert(node.id);
        self.facts[node.index()] = ground.into();
        if self.now.knows(node.opposite()) {
            return Err(node);
        }
        if node.holds {
            return self.exclude_rivals(rules, node.id);
        }
        self.falsified[self.found] = node.id as u16;
        self.found += 1;
        Ok(())
    }

    fn exclude_rivals(&mut self, rules: &Rules, id: Id) -> Result<(), Node> {
        let [are_false, are_true] = &mut self.now.known;
        let (rivals, spare, mut found) = (&rules.lists[id], self.facts.len() - 1, self.found);
        // Whether a rival is new is unpredictable, so the code does not branch on `is_new`.
        for rival in rivals.iter() {
            let is_new = !are_false.contains(rival);
            let entry = select_unpredictable(is_new, Node::off(rival).index(), spare);
            self.facts[entry] = Ground::Rival(id as u16).into();
            self.falsified[found] = rival as u16;
            found += usize::from(is_new);
            if are_true.contains(rival) {
                let earlier = rivals.iter().take_while(|&other| other != rival);
                *are_false |= &IdSet::from_iter(earlier.chain([rival]));
                return Err(Node::off(rival));
            }
        }
        *are_false |= &rules.rivals[id];
        self.found = found;
        Ok(())
    }

    pub fn size(&self, rules: &Rules, node: Node) -> Size {
        let fact = &self.facts[node.index()];
        if let Ground::Rival(id) = fact.ground {
            let mut size = self.size(rules, Node::on(id.into()));
            size.own += 1;
            return size;
        }
        if fact.size.get().own == 0 {
            let (mut own, mut used) = (0, Used::default());
            self.trace(rules, &[node], &mut |link| {
                own += 1;
                used.note(self, link);
            });
            let inner = used.size.try_into().unwrap_or(u16::MAX);
            fact.size.set(Size { own, inner });
        }
        fact.size.get()
    }

    /// Visits the nodes that lead to `targets`, these included, each after those that it needs.
    pub fn trace(&self, rules: &Rules, targets: &[Node], visit: &mut impl FnMut(Link)) {
        let mut seen = rules.start.known;
        for &target in targets {
            self.retrace(rules.graph, target, &mut seen, visit);
        }
    }

    fn retrace(&self, graph: &Graph, node: Node, seen: &mut Known, visit: &mut impl FnMut(Link)) {
        if seen[usize::from(node.holds)].contains(node.id) {
            return;
        }
        seen[usize::from(node.holds)].insert(node.id);
        let ground = self.facts[node.index()].ground;
        let mut need = |node| self.retrace(graph, node, seen, visit);
        match ground {
            Ground::Assumed => {}
            Ground::Rival(id) => need(Node::on(id.into())),
            Ground::LastIn(house) => {
                let others = graph.members(house.into()).filter(|&id| id != node.id);
                others.map(Node::off).for_each(need);
            }
            Ground::Lemma(index) => {
                let needs = self.lemmas[usize::from(index)].needs;
                needs.iter().map(Node::off).for_each(need);
            }
        }
        visit((node, ground));
    }
}

/// The sum of the sizes of distinct lemmas.
#[derive(Default)]
pub struct Used {
    identities: Vec<u64>,
    pub size: usize,
}

impl Used {
    pub fn note(&mut self, found: &Consequences, (_, ground): Link) {
        if let Ground::Lemma(index) = ground
            && let lemma = &found.lemmas[usize::from(index)]
            && !self.identities.contains(&lemma.identity)
        {
            self.identities.push(lemma.identity);
            self.size += lemma.size;
        }
    }
}
