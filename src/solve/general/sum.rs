//! A weighted sum: bounds, and exact for up to three open cells.

use std::cmp::min;

use super::{Cell, Cells, DeadEnd, Domains, Propagated};
use crate::grid::{BitSet, Number, Values};
use crate::solve::engine::widely;

pub(crate) type Term = (Cell, Number);

#[derive(Clone, Debug)]
pub(super) struct Sum {
    /// The cells, group by group.
    pub cells: Vec<Cell>,
    /// The weight and the length of each group: cells of one weight that are all peers of each other.
    groups: Vec<(Number, usize)>,
    total: Number,
}

#[derive(Clone, Copy, Default)]
struct Open {
    cell: Cell,
    values: Values,
    weight: Number,
    group: usize,
}

/// The least and the most that the different values of some cells can total, and those values.
#[derive(Clone, Copy, Default)]
struct Extremes {
    lowest: u32,
    highest: u32,
    least: Number,
    most: Number,
}

impl Extremes {
    #[inline(always)]
    fn of(cells: &[Cell], domains: &[Values]) -> Self {
        let mut extremes = Self::default();
        for &cell in cells {
            extremes.add(domains[usize::from(cell)]);
        }
        extremes
    }

    /// Adds a cell. It takes the first free value from its least upwards, and the first from its greatest
    /// downwards. The bits of `highest` are reversed.
    #[inline(always)]
    fn add(&mut self, values: Values) {
        let first_free = |taken: u32, from: u8| min((!taken & !0 << from).trailing_zeros(), 31);
        let low = first_free(self.lowest, values.least());
        let high = first_free(self.highest, 31 - values.greatest());
        (self.lowest, self.highest) = (self.lowest | 1 << low, self.highest | 1 << high);
        (self.least, self.most) = (self.least + low as Number, self.most + 31 - high as Number);
    }
}

impl Sum {
    /// Each cell is in one term. `peers` has the peers of each cell.
    pub fn new<const W: usize>(mut terms: Vec<Term>, total: Number, peers: &[Cells<W>]) -> Self {
        let (mut cells, mut groups) = (Vec::with_capacity(terms.len()), Vec::new());
        while let Some(&(_, weight)) = terms.first() {
            let start = cells.len();
            let alike = terms.iter().filter(|term| term.1 == weight);
            let mut fitting = Cells::from_iter(alike.map(|term| term.0));
            // The group takes the cell with the most peers among those that still fit.
            let seen = |cell: Cell, among: Cells<W>| among & peers[usize::from(cell)];
            while let Some(cell) = fitting.iter().max_by_key(|&cell| seen(cell, fitting).len()) {
                fitting = seen(cell, fitting);
                cells.push(cell);
            }
            terms.retain(|term| !cells[start..].contains(&term.0));
            groups.push((weight, cells.len() - start));
        }
        Self {
            cells,
            groups,
            total,
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = (Number, &[Cell])> {
        let mut rest = &self.cells[..];
        let take = move |&(weight, length): &_| Some((weight, rest.split_off(..length)?));
        self.groups.iter().map_while(take)
    }

    /// How far the total is from the nearer of the least and the most that cells of weight 1 can make.
    pub fn slack(&self, cells: &[Values]) -> Number {
        let (mut least, mut most) = (0, 0);
        for (_, group) in self.groups() {
            let extremes = Extremes::of(group, cells);
            (least, most) = (least + extremes.least, most + extremes.most);
        }
        (self.total - least).min(most - self.total)
    }

    pub fn propagate(&self, domains: &mut Domains) -> Propagated {
        widely(
            #[inline(always)]
            || self.narrow(domains),
        )
    }

    #[inline(always)]
    fn narrow(&self, domains: &mut Domains) -> Propagated {
        let (mut open, mut count, mut rest) = ([Open::default(); 4], 0, self.total);
        let (mut least, mut most, mut widest) = (0, 0, 0);
        for (group, (weight, cells)) in self.groups().enumerate() {
            let mut extremes = Extremes::default();
            for &cell in cells {
                let values = domains.get(cell);
                open[count.min(3)] = Open {
                    cell,
                    values,
                    weight,
                    group,
                };
                let (is_open, term) = (values.has_several(), weight * Number::from(values.least()));
                count += usize::from(is_open);
                rest -= if is_open { 0 } else { term };
                extremes.add(values);
            }
            let ends = [weight * extremes.least, weight * extremes.most];
            let [low, high] = if weight > 0 { ends } else { [ends[1], ends[0]] };
            (least, most, widest) = (least + low, most + high, widest.max(high - low));
        }
        let slack = [self.total - least, most - self.total];
        let is_unit = |open: Open| open.weight.abs() == 1;
        match open[..count.min(4)] {
            _ if slack[0] < 0 || slack[1] < 0 => Err(DeadEnd),
            [] => Ok(()),
            [b, c] if is_unit(b) && is_unit(c) => exact(None, [b, c], rest, domains),
            [a, b, c] if is_unit(b) && is_unit(c) => exact(Some(a), [b, c], rest, domains),
            _ if slack[0].min(slack[1]) >= widest => Ok(()),
            _ => self.bound(slack, domains),
        }
    }

    /// Narrows by bounds: no group can be further above its least, or below its most, than the sum's slack
    /// allows.
    #[inline(always)]
    fn bound(&self, [up, down]: [Number; 2], domains: &mut Domains) -> Propagated {
        for (weight, cells) in self.groups() {
            let [up, down] = match weight {
                1 => [up, down],
                -1 => [down, up],
                2.. => [up / weight, down / weight],
                _ => [down / -weight, up / -weight],
            }
            .map(|slack| slack.min(31) as u32);
            let extremes = Extremes::of(cells, &domains.cells);
            let (lowest, highest) = (u64::from(extremes.lowest), u64::from(extremes.highest));
            // The values that are at most `slack` past one that the extreme takes.
            let near = |taken: u64, slack: u32| {
                let (mut near, mut reach) = (taken, 0);
                while reach < slack {
                    let step = (reach + 1).min(slack - reach);
                    (near, reach) = (near | near << step, reach + step);
                }
                near as u32
            };
            let allowed = Values(near(lowest, up) & near(highest, down).reverse_bits());
            for &cell in cells {
                domains.keep(cell, allowed)?;
            }
        }
        Ok(())
    }
}

/// Keeps just the values with which two or three cells make `sum`. The last two weigh 1 or -1.
#[inline(always)]
fn exact(lead: Option<Open>, [b, c]: [Open; 2], sum: Number, domains: &mut Domains) -> Propagated {
    // The bits of `c` are laid out so that one rotation lines them up with the matching values of `b`.
    let is_mirrored = b.weight == c.weight;
    let framed = |values: Values| match is_mirrored {
        true => u64::from(values.0.reverse_bits()) << 1,
        false => u64::from(values.0) << 32,
    };
    let (mut of_a, mut of_b, mut of_c, in_frame) = (Values::NONE, 0, 0, framed(c.values));
    let a = lead.unwrap_or(Open {
        values: Values::of(0),
        group: usize::MAX,
        ..Open::default()
    });
    for x in a.values.iter() {
        let rest = (sum - a.weight * Number::from(x)) * b.weight;
        let own_b = u64::from(a.group == b.group) << x;
        let own_c = u64::from(a.group == c.group) << if is_mirrored { 32 - x } else { 32 + x };
        let turn = (rest - 32) as u32 % 64;
        let mut met = u64::from(b.values.0) & !own_b & (in_frame & !own_c).rotate_left(turn);
        if b.group == c.group && rest % 2 == 0 {
            met &= !(1 << ((rest / 2) & 63));
        }
        // Outside this range, the rotation would wrap round and give false matches.
        if !(if is_mirrored { 2..=50 } else { -24..=24 }).contains(&rest) {
            met = 0;
        }
        of_a |= Values(u32::from(met != 0) << x);
        (of_b, of_c) = (of_b | met, of_c | met.rotate_right(turn));
    }
    lead.map_or(Ok(()), |a| domains.keep(a.cell, of_a))?;
    domains.keep(b.cell, Values(of_b as u32))?;
    let of_c = match is_mirrored {
        true => ((of_c >> 1) as u32).reverse_bits(),
        false => (of_c >> 32) as u32,
    };
    domains.keep(c.cell, Values(of_c))
}
