//! The outermost search of the nested levels, where the time goes. All assumptions go deeper together,
//! a round at a time, and those that can no longer give a short enough proof drop out. Nothing is
//! shared within a round, so the result does not depend on the threads.

use super::claims::Claims;
use super::consequences::{Consequences, Rules};
use super::search::{Helper, Searcher, helpers};
use super::threads::Threads;
use crate::solve::{Deadline, Undecided};
use crate::techniques::explainer::assumed_graph::{Node, View};
use crate::techniques::explainer::graph::{Graph, Order};
use crate::techniques::explainer::{Deduction, Position};
use crate::techniques::rating::Rating;
use crate::techniques::technique::Technique;

/// What may be spent on nested chains.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub threads: &'a Threads,
    pub deadline: Deadline,
}

/// The steps of the first level that has any: its lowest rated, and all no harder than `allowed`. If
/// time or the levels run out, the error is the lowest rating that the next step can have.
pub(in crate::techniques) fn easiest(
    position: &Position,
    allowed: Rating,
    effort: Effort,
) -> Result<Vec<Deduction>, Rating> {
    let graph = Graph::canonical(position, Order::Explainer);
    let (start, mut least) = (View::new(&graph), Rating::default());
    let mut outer = Outer {
        allowed,
        effort,
        searchers: Vec::new(),
        follows: Vec::new(),
        used: &[],
    };
    let levels = Technique::NESTED.into_iter().map_while(|technique| {
        least = technique.base();
        outer.search(&Rules::new(&graph, &start, technique)).ok()
    });
    let steps = effort
        .threads
        .during(|| { levels }.find(|steps| !steps.is_empty()));
    steps.ok_or(least)
}

struct Outer<'a> {
    allowed: Rating,
    effort: Effort<'a>,
    searchers: Vec<Searcher>,
    /// The consequences of each assumption, found with the helpers in `used`.
    follows: Vec<Consequences>,
    used: &'static [Helper],
}

impl Outer<'_> {
    fn search(&mut self, rules: &Rules) -> Result<Vec<Deduction>, Undecided> {
        let (Effort { threads, deadline }, helpers) = (self.effort, helpers(rules.technique));
        let others = &helpers[..helpers.len() - 1];
        // A level that only adds a helper goes on from where the one before it ended.
        if self.used != others {
            self.follows = Searcher::default().follow_all(rules, others);
        }
        self.used = helpers;
        let (mut floors, mut limit) = (vec![0; self.follows.len()], usize::MAX);
        loop {
            let live = self
                .follows
                .iter_mut()
                .zip(&mut floors)
                .filter(|(_, floor)| **floor < limit);
            threads.share_out(live, &mut self.searchers, |searcher, (found, floor)| {
                if deadline.check().is_ok() {
                    *floor = deepen(searcher, rules, found).unwrap_or(usize::MAX);
                }
            });
            deadline.check()?;
            let claims = Claims::new(rules, &self.follows, Some(self.allowed));
            limit = claims.limit;
            if floors.iter().all(|&floor| floor >= limit) {
                let best = claims.best().into_iter();
                return Ok(best
                    .map(|claim| claims.proof(claim).step(rules.graph))
                    .collect());
            }
        }
    }
}

/// Calls a level's last helper once. If more may follow, returns a size that every later proof will exceed.
fn deepen(searcher: &mut Searcher, rules: &Rules, found: &mut Consequences) -> Option<usize> {
    let (&last, others) = helpers(rules.technique).split_last()?;
    let eliminations = searcher.ask(last, rules.graph, found.unless_absurd()?);
    found.eliminate(rules, &eliminations);
    if !eliminations.is_empty() {
        searcher.exhaust(rules, found, others);
    }
    found.unless_absurd()?;
    let sizes = eliminations
        .iter()
        .map(|&(id, _)| found.size(rules, Node::off(id)));
    sizes
        .map(|size| usize::from(size.own) + usize::from(size.inner))
        .min()
}
