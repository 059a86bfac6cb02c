//! Which candidate to guess: the one that has had most to do with recent dead ends.

use std::collections::BinaryHeap;

use super::Candidate;

/// How much more each dead end counts than the one before.
const GROWTH: f32 = 1.02;
/// Past this, all activities are scaled down.
const LARGE: f32 = 1e20;

pub(super) struct Order {
    /// Positive floats sort as their bits do. A candidate that grows more active is entered again.
    heap: BinaryHeap<(u32, Candidate)>,
    /// By candidate: its activity, and whether the heap has it under that.
    activities: Vec<(f32, bool)>,
    bump: f32,
}

impl Order {
    pub fn new(activities: impl Iterator<Item = f32> + Clone, bump: f32) -> Self {
        Self {
            heap: activities.clone().map(f32::to_bits).zip(0..).collect(),
            activities: activities.map(|own| (own, true)).collect(),
            bump,
        }
    }

    pub fn insert(&mut self, candidate: usize) {
        let (activity, is_entered) = &mut self.activities[candidate];
        if !std::mem::replace(is_entered, true) {
            self.heap.push((activity.to_bits(), candidate as Candidate));
        }
    }

    /// The candidate must not be open.
    pub fn bump(&mut self, candidate: usize) {
        self.activities[candidate] = (self.activities[candidate].0 + self.bump, false);
    }

    /// Makes later bumps count for more than earlier ones, and now and then clears out the old entries.
    pub fn age(&mut self) {
        self.bump *= GROWTH;
        if self.bump > LARGE || self.heap.len() > 4 * self.activities.len() {
            let scale = if self.bump > LARGE { LARGE } else { 1.0 };
            let activities = self.activities.iter().map(|own| own.0 / scale);
            *self = Self::new(activities, self.bump / scale);
        }
    }

    pub fn pop(&mut self) -> Option<Candidate> {
        let (_, candidate) = self.heap.pop()?;
        self.activities[candidate as usize].1 = false;
        Some(candidate)
    }
}
