//! Groups the characters that no pattern tells apart.

use std::ops::Range;

/// Sorted, inclusive ranges of characters.
pub(super) type CharSet = Vec<(char, char)>;

/// The characters that examples use, best first.
const READABLE: &str = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ\
    _+-*/=<>.,:;!?#$%&@^|~()[]{}'\"`\\ \n\t";

/// A partition of all characters, such that each of some sets is a union of classes.
pub(super) struct Alphabet {
    /// Sorted pairs of a first code point and the class from there on.
    pub runs: Vec<(u32, usize)>,
    /// The most readable member of each class. Classes with better ones have lower numbers.
    pub samples: Vec<char>,
}

impl Alphabet {
    pub fn new<'a>(sets: impl Iterator<Item = &'a CharSet> + Clone) -> Self {
        let mut starts = vec![0];
        for &(first, last) in sets.clone().flatten() {
            starts.push(u32::from(first));
            // This steps over the surrogates, so that every run starts with a character.
            starts.extend((last..=char::MAX).nth(1).map(u32::from));
        }
        starts.sort_unstable();
        starts.dedup();
        let runs = starts.into_iter().map(|start| (start, 0)).collect();
        let mut alphabet = Alphabet { runs, samples: Vec::new() };
        // For each class: the last set that cut it, and the class that the part in that set became.
        let mut cut_by: Vec<Option<(usize, usize)>> = vec![None];
        for (index, set) in sets.enumerate() {
            for &range in set {
                for run in alphabet.runs_in(range) {
                    let class = &mut alphabet.runs[run].1;
                    if cut_by[*class].is_none_or(|(by, _)| by != index) {
                        cut_by[*class] = Some((index, cut_by.len()));
                        cut_by.push(None);
                    }
                    *class = cut_by[*class].map_or(0, |(_, part)| part);
                }
            }
        }
        alphabet.number_by_readability(cut_by.len());
        alphabet
    }

    /// The classes that make up one of the sets that the alphabet was made from.
    pub fn classes_in(&self, set: &CharSet) -> Vec<usize> {
        let runs = set.iter().flat_map(|&range| self.runs_in(range));
        let mut classes: Vec<usize> = runs.map(|run| self.runs[run].1).collect();
        classes.sort_unstable();
        classes.dedup();
        classes
    }

    fn runs_in(&self, (first, last): (char, char)) -> Range<usize> {
        run_of(&self.runs, first)..run_of(&self.runs, last) + 1
    }

    fn number_by_readability(&mut self, old_count: usize) {
        let starts =
            self.runs.iter().filter_map(|&(start, class)| Some((char::from_u32(start)?, class)));
        let readable = READABLE.chars().map(|c| (c, class_in(&self.runs, c)));
        let letters = starts.clone().filter(|(c, _)| c.is_alphanumeric());
        let mut numbers = vec![None; old_count];
        for (c, class) in readable.chain(letters).chain(starts) {
            if numbers[class].is_none() {
                numbers[class] = Some(self.samples.len());
                self.samples.push(c);
            }
        }
        for (_, class) in &mut self.runs {
            *class = numbers[*class].unwrap_or(0);
        }
    }
}

pub(super) fn class_in(runs: &[(u32, usize)], c: char) -> usize {
    runs[run_of(runs, c)].1
}

fn run_of(runs: &[(u32, usize)], c: char) -> usize {
    runs.partition_point(|&(start, _)| start <= u32::from(c)) - 1
}
