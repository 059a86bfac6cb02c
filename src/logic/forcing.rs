//! Nishio, and cell, unit and dynamic forcing chains. An assumption that leads to a contradiction is
//! false; and what follows in every one of some cases, of which one must hold, is true.

use super::consequences::{Consequences, Node, Rules};
use super::graph::{self, Graph, HOUSES};
use super::inference::House;
use super::position::Position;
use super::rating::Rating;
use super::step::{Finds, Reason, Step};
use super::technique::Technique;

struct Forcing<'a> {
    graph: &'a Graph,
    technique: Technique,
    finds: &'a mut Finds,
    /// By candidate, then by truth: the fewest nodes in which it has been proved.
    shortest: Vec<[usize; 2]>,
}

pub(super) fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    let graph = Graph::canonical(position);
    let rules = Rules::new(&graph, position, technique);
    let by_cases = technique != Technique::Nishio;
    let shortest = vec![[usize::MAX; 2]; graph.candidates.len()];
    let mut forcing = Forcing {
        graph: &graph,
        technique,
        finds,
        shortest,
    };
    let if_true: Vec<Consequences> = graph
        .ids()
        .map(|id| rules.follow(Node { id, holds: true }))
        .collect();
    for (id, if_true) in if_true.iter().enumerate().filter(|_| rules.dynamic) {
        let assumption = Node { id, holds: true };
        let if_false = rules.follow(assumption.opposite());
        forcing.contradiction(assumption, if_true);
        forcing.contradiction(assumption.opposite(), &if_false);
        if by_cases && graph.members(graph.houses[id][0]).len() > 2 {
            forcing.cases(None, &[if_true, &if_false]);
        }
    }
    for house in (0..HOUSES).filter(|&house| by_cases && graph.members(house).len() > 1) {
        let cases: Vec<&Consequences> = graph.members(house).map(|id| &if_true[id]).collect();
        forcing.cases(Some(graph::house(house)), &cases);
    }
}

impl Forcing<'_> {
    fn contradiction(&mut self, assumption: Node, found: &Consequences) {
        let Some(absurd) = found.absurd else { return };
        let targets = [absurd.opposite(), absurd];
        if let Some(rating) = self.rate(
            assumption.opposite(),
            targets.iter().map(|&target| (found, target)),
        ) {
            let reason = Reason::Absurd(found.chain(self.graph, &targets));
            self.add(
                assumption.opposite(),
                Step::of_chains(self.technique, rating, reason),
            );
        }
    }

    fn cases(&mut self, house: Option<House>, cases: &[&Consequences]) {
        let technique = match (self.technique, house) {
            (Technique::CellForcingChains, Some(House::Unit(..))) => Technique::UnitForcingChains,
            (technique, _) => technique,
        };
        for holds in [true, false] {
            let known = cases.iter().map(|case| case.known[usize::from(holds)]);
            for id in known
                .reduce(|all, known| all & known)
                .unwrap_or_default()
                .iter()
            {
                let conclusion = Node { id, holds };
                if let Some(rating) =
                    self.rate(conclusion, cases.iter().map(|&case| (case, conclusion)))
                {
                    let chains = cases
                        .iter()
                        .map(|case| case.chain(self.graph, &[conclusion]))
                        .collect();
                    self.add(
                        conclusion,
                        Step::of_chains(technique, rating, Reason::Cases(house, chains)),
                    );
                }
            }
        }
    }

    /// The rating of these branches' proofs together, if they are the best yet and good enough.
    fn rate<'c>(
        &mut self,
        conclusion: Node,
        branches: impl Iterator<Item = (&'c Consequences, Node)> + Clone,
    ) -> Option<Rating> {
        let shortest = &mut self.shortest[conclusion.id][usize::from(conclusion.holds)];
        let rate = |nodes| {
            Some(self.technique.base().for_chain(nodes))
                .filter(|&r| nodes < *shortest && self.finds.wants(r))
        };
        rate(
            branches
                .clone()
                .map(|(found, target)| found.depth(target))
                .sum(),
        )?;
        let nodes = branches
            .map(|(found, target)| found.proof(self.graph, &[target]).len())
            .sum();
        let rating = rate(nodes)?;
        *shortest = nodes;
        Some(rating)
    }

    fn add(&mut self, conclusion: Node, step: Step) {
        let candidate = self.graph.candidates[conclusion.id];
        self.finds.add(if conclusion.holds {
            step.placing(candidate.cell, candidate.digit)
        } else {
            step.removing(vec![candidate])
        });
    }
}
