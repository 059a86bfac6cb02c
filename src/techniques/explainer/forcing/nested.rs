//! The outermost search of the nested levels, where the time goes. All assumptions go deeper together,
//! a round at a time, and those that can no longer give a short enough proof drop out. Nothing is
//! shared within a round, so the result does not depend on the threads.

use super::consequences::Size;
use super::search::{Helper, helpers};
use super::threads::Threads;
use super::{Claims, Consequences, Rules, Searcher};
use crate::solve::Deadline;
use crate::techniques::explainer::prelude::*;

/// What may be spent on nested chains.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub threads: &'a Threads,
    pub deadline: Deadline,
}

/// The steps of the first level that has any: its lowest rated, and all no harder than `allowed`. If
/// time or the levels run out, the error is the lowest rating that the next step can have.
pub fn easiest(at: &Position, allowed: Rating, effort: Effort) -> Result<Vec<Deduction>, Rating> {
    let graph = Graph::canonical(at, Order::Explainer);
    let start = View::new(&graph);
    // The consequences of each assumption, found with the helpers in `used`.
    let (mut follows, mut used): (_, &[Helper]) = (Vec::new(), &[]);
    let mut searchers = Vec::new();
    effort.threads.during(|| {
        for level in Technique::NESTED {
            let (rules, helpers) = (Rules::new(&graph, &start, level), helpers(level));
            let others = &helpers[..helpers.len() - 1];
            // A level that only adds a helper goes on from where the one before it ended.
            if std::mem::replace(&mut used, helpers) != others {
                follows = Searcher::default().follow_all(&rules, others);
            }
            match search(&rules, &mut follows, &mut searchers, allowed, effort) {
                Ok(steps) if steps.is_empty() => {}
                found => return found.map_err(|_| level.base()),
            }
        }
        Err(TwiceNestedChains.base())
    })
}

fn search(
    rules: &Rules,
    follows: &mut [Consequences],
    searchers: &mut Vec<Searcher>,
    allowed: Rating,
    Effort { threads, deadline }: Effort,
) -> Decided<Vec<Deduction>> {
    let (mut floors, mut limit) = (vec![0; follows.len()], usize::MAX);
    loop {
        let all = follows.iter_mut().zip(&mut floors);
        let live = all.filter(|(_, floor)| **floor < limit);
        threads.share_out(live, searchers, |searcher, (found, floor)| {
            if deadline.check().is_ok() {
                *floor = deepen(searcher, rules, found).unwrap_or(usize::MAX);
            }
        });
        deadline.check()?;
        let claims = Claims::new(rules, follows, Some(allowed));
        limit = claims.limit;
        if floors.iter().all(|&floor| floor >= limit) {
            let step = |claim| claims.proof(claim).step(rules.graph);
            return Ok(claims.best().into_iter().map(step).collect());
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
    let size = |&(id, _): &_| found.size(rules, Node::off(id));
    let total = |size: Size| usize::from(size.own) + usize::from(size.inner);
    eliminations.iter().map(size).map(total).min()
}
