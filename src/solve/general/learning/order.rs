//! Which candidate to guess: the one that has had most to do with recent dead ends.

use super::Candidate;

/// How much more each dead end counts than the one before.
const GROWTH: f32 = 1.02;
const ABSENT: u32 = u32::MAX;

/// A binary heap by activity.
pub(super) struct Order {
    heap: Vec<Candidate>,
    /// By candidate: its index in the heap, and its activity.
    slots: Vec<u32>,
    activities: Vec<f32>,
    bump: f32,
}

impl Order {
    pub fn new(activities: Vec<f32>) -> Self {
        let count = activities.len();
        let mut order = Self {
            heap: Vec::with_capacity(count),
            slots: vec![ABSENT; count],
            activities,
            bump: 1.0,
        };
        (0..count).for_each(|candidate| order.insert(candidate));
        order
    }

    pub fn insert(&mut self, candidate: usize) {
        if self.slots[candidate] == ABSENT {
            self.heap.push(candidate as Candidate);
            self.rise(self.heap.len() - 1);
        }
    }

    pub fn bump(&mut self, candidate: usize) {
        self.activities[candidate] += self.bump;
        if self.slots[candidate] != ABSENT {
            self.rise(self.slots[candidate] as usize);
        }
    }

    /// Makes later bumps count for more than earlier ones.
    pub fn age(&mut self) {
        const LARGE: f32 = 1e20;
        self.bump *= GROWTH;
        if self.bump > LARGE {
            self.bump /= LARGE;
            self.activities.iter_mut().for_each(|own| *own /= LARGE);
        }
    }

    pub fn pop(&mut self) -> Option<Candidate> {
        let (top, last) = (*self.heap.first()?, self.heap.pop()?);
        self.slots[top as usize] = ABSENT;
        if !self.heap.is_empty() {
            // The last entry belongs near the bottom, so the gap at the top first sinks all the way.
            let mut slot = 0;
            while let Some(&[left, right]) = self.heap.get(2 * slot + 1..2 * slot + 3) {
                let child = 2 * slot + 1 + usize::from(self.activity(right) > self.activity(left));
                self.put(slot, self.heap[child]);
                slot = child;
            }
            if 2 * slot + 1 < self.heap.len() {
                self.put(slot, self.heap[2 * slot + 1]);
                slot = 2 * slot + 1;
            }
            self.heap[slot] = last;
            self.rise(slot);
        }
        Some(top)
    }

    fn activity(&self, candidate: Candidate) -> f32 {
        self.activities[candidate as usize]
    }

    fn put(&mut self, slot: usize, candidate: Candidate) {
        (self.heap[slot], self.slots[candidate as usize]) = (candidate, slot as u32);
    }

    fn rise(&mut self, mut slot: usize) {
        let candidate = self.heap[slot];
        while slot > 0 && self.activity(self.heap[(slot - 1) / 2]) < self.activity(candidate) {
            self.put(slot, self.heap[(slot - 1) / 2]);
            slot = (slot - 1) / 2;
        }
        self.put(slot, candidate);
    }
}
