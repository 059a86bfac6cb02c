//! An automaton along cells, unrolled once into layers of states.

use std::collections::BTreeMap;

use super::{Cell, DeadEnd, Domains, Lists, Propagated};
use crate::grid::Values;
use crate::grid::rules::{Memory, Transition};

#[derive(Clone, Debug)]
pub(super) struct Automaton {
    pub cells: Vec<Cell>,
    /// The edges for each cell. State 0 is the start, and state 1 the end.
    edges: Lists<Edge>,
    states: usize,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: u32,
    to: u32,
    values: Values,
}

const START: u32 = 0;
const END: u32 = 1;

/// Flags for a state: the start reaches it, and it leads to the end.
const REACHED: u8 = 1;
const LEADS_ON: u8 = 2;

impl Automaton {
    pub fn new(cells: Vec<Cell>, next: &Transition, domains: &[Values]) -> Self {
        let (mut layers, mut states) = (Vec::new(), END + 1);
        let mut layer = BTreeMap::from([(Memory::default(), START)]);
        for (index, &cell) in cells.iter().enumerate() {
            let mut edges: Vec<Edge> = Vec::new();
            for (memory, from) in std::mem::take(&mut layer) {
                let own = edges.len();
                for value in domains[usize::from(cell)].iter() {
                    let Some(memory) = next(memory, index, value.into()) else {
                        continue;
                    };
                    let to = match index + 1 == cells.len() {
                        true => END,
                        false => *layer.entry(memory).or_insert(states),
                    };
                    states = states.max(to + 1);
                    let values = Values::of(value);
                    match edges[own..].iter_mut().find(|edge| edge.to == to) {
                        Some(edge) => edge.values |= values,
                        None => edges.push(Edge { from, to, values }),
                    }
                }
            }
            layers.push(edges);
        }
        let mut leads_on = vec![false; states as usize];
        leads_on[END as usize] = true;
        for layer in layers.iter_mut().rev() {
            layer.retain(|edge| leads_on[edge.to as usize]);
            for edge in layer {
                leads_on[edge.from as usize] = true;
            }
        }
        Self {
            cells,
            edges: layers.into_iter().collect(),
            states: states as usize,
        }
    }

    /// A pass forward finds the states that can be reached, and a pass back those of them that lead on.
    pub fn propagate(&self, domains: &mut Domains) -> Propagated {
        let mut marks = std::mem::take(&mut domains.scratch);
        marks.clear();
        marks.resize(self.states, 0);
        marks[START as usize] = REACHED;
        for (index, &cell) in self.cells.iter().enumerate() {
            let values = domains.get(cell);
            for edge in &self.edges[index] {
                marks[edge.to as usize] |=
                    marks[edge.from as usize] & u8::from(edge.values.intersects(values));
            }
        }
        marks[END as usize] |= LEADS_ON;
        for (index, &cell) in self.cells.iter().enumerate().rev() {
            let (values, mut supported) = (domains.get(cell), Values::NONE);
            for edge in &self.edges[index] {
                let is_live = (marks[edge.from as usize] & REACHED != 0)
                    & (marks[edge.to as usize] & LEADS_ON != 0)
                    & edge.values.intersects(values);
                marks[edge.from as usize] |= LEADS_ON * u8::from(is_live);
                supported |= if is_live { edge.values } else { Values::NONE };
            }
            if domains.keep(cell, supported).is_err() {
                domains.scratch = marks;
                return Err(DeadEnd);
            }
        }
        domains.scratch = marks;
        Ok(())
    }
}
