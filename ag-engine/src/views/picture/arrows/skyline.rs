//! Stacks intervals, so that two which overlap are never on one level.

use std::collections::BTreeMap;

/// The outline of all that has been stacked.
#[derive(Default)]
pub(super) struct Skyline {
    /// How many levels are taken from each point on, up to the next.
    heights: BTreeMap<i64, usize>,
    /// The most that are taken anywhere.
    pub levels: usize,
}

impl Skyline {
    /// Lays an interval, with both its ends, on top of all that it overlaps, and gives its level.
    /// The steps that it covers are gone, so each is looked at once.
    pub fn stack(&mut self, from: i64, to: i64) -> usize {
        let height_at = |at: i64| self.heights.range(..=at).next_back().map_or(0, |step| *step.1);
        let mut level = height_at(from);
        let after = height_at(to + 1);
        while let Some((&at, &height)) = self.heights.range(from..=to).next() {
            level = level.max(height);
            self.heights.remove(&at);
        }
        self.heights.insert(from, level + 1);
        self.heights.insert(to + 1, after);
        self.levels = self.levels.max(level + 1);
        level
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_interval_lies_just_above_those_that_it_overlaps() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..100 {
            let mut skyline = Skyline::default();
            let mut heights = [0; 40];
            for _ in 0..30 {
                let from = random.usize(..30);
                let to = from + random.usize(..10);
                let level = skyline.stack(from as i64, to as i64);
                assert_eq!(Some(&level), heights[from..=to].iter().max());
                heights[from..=to].fill(level + 1);
            }
        }
    }
}
