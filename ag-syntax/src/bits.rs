//! A dense set of small numbers.
//!
//! Procedural macros run unoptimised, so the hot loops here are plain indexed ones.

/// A set of numbers below a size that is fixed at creation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bits {
    words: Vec<u64>,
}

impl Bits {
    /// An empty set with room for `0..size`.
    pub fn new(size: usize) -> Self {
        Bits { words: vec![0; size.div_ceil(64)] }
    }

    /// Adds `n`, and tells whether it was new.
    pub fn insert(&mut self, n: usize) -> bool {
        let word = &mut self.words[n / 64];
        let bit = 1 << (n % 64);
        let new = *word & bit == 0;
        *word |= bit;
        new
    }

    /// Whether `n` is a member.
    pub fn contains(&self, n: usize) -> bool {
        self.words[n / 64] & (1 << (n % 64)) != 0
    }

    /// Adds all of `other`, and tells whether anything was new.
    pub fn union(&mut self, other: &Bits) -> bool {
        let ours = self.words.as_mut_slice();
        let theirs = other.words.as_slice();
        let mut new = 0;
        let mut i = 0;
        while i < theirs.len() {
            new |= theirs[i] & !ours[i];
            ours[i] |= theirs[i];
            i += 1;
        }
        new != 0
    }

    /// Keeps only what `other` has too.
    pub fn intersect(&mut self, other: &Bits) {
        for (ours, theirs) in self.words.iter_mut().zip(&other.words) {
            *ours &= theirs;
        }
    }

    /// Removes all that `other` has.
    pub fn subtract(&mut self, other: &Bits) {
        for (ours, theirs) in self.words.iter_mut().zip(&other.words) {
            *ours &= !theirs;
        }
    }

    /// Whether every member is also in `other`.
    pub fn is_subset(&self, other: &Bits) -> bool {
        self.words.iter().zip(&other.words).all(|(ours, theirs)| ours & !theirs == 0)
    }

    /// Whether there is no member.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The members, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        let mut next_word = 0;
        let mut rest = 0u64;
        std::iter::from_fn(move || {
            while rest == 0 {
                rest = *self.words.get(next_word)?;
                next_word += 1;
            }
            let bit = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some((next_word - 1) * 64 + bit)
        })
    }
}
