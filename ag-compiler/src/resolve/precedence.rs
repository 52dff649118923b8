//! Precedence lines, as a partial order of levels.

use std::collections::HashSet;

use super::Resolver;
use crate::bits::Bits;
use crate::model::RankedWord;
use crate::notation::syntax::{PrecedenceLine, Word};

impl Resolver<'_> {
    pub(super) fn precedence(&mut self) {
        let lines = self.parts.iter().map(|part| part.rules.precedence.len()).sum();
        let mut tighter_than = vec![Bits::new(lines); lines];
        for (layer, part) in self.parts.iter().enumerate() {
            let mut previous: Option<usize> = None;
            // New levels bind tighter than the bases' unless a later line places them below one.
            let mut unplaced = None;
            for line in &part.rules.precedence {
                let known = self.grammar.precedence.assoc.len();
                let level = self.level(line, layer);
                match previous.filter(|&looser| looser != level) {
                    Some(looser) if tighter_than[looser].contains(level) => {}
                    Some(looser) => order(&mut tighter_than, level, looser),
                    None => {}
                }
                if level < known {
                    unplaced = Some(None);
                } else if unplaced.is_none() {
                    unplaced = Some(Some(level));
                }
                // A line that only adds tokens to an earlier level does not move the next one.
                if previous.is_none_or(|looser| !tighter_than[looser].contains(level)) {
                    previous = Some(level);
                }
            }
            if let Some(Some(first)) = unplaced {
                for word in &self.grammar.levels {
                    if word.layer != layer && self.sees(layer, word.layer) {
                        order(&mut tighter_than, first, word.level);
                    }
                }
            }
        }
        tighter_than.truncate(self.grammar.precedence.assoc.len());
        self.grammar.precedence.tighter_than = tighter_than;
        self.check_precedence_names();
    }

    /// The level of a line: that of a token which has one already, or else a new one.
    fn level(&mut self, line: &PrecedenceLine, layer: usize) -> usize {
        let levels = &mut self.grammar.levels;
        let assoc = &mut self.grammar.precedence.assoc;
        let level_of = |levels: &[RankedWord], word: &Word| {
            levels.iter().position(|known| known.spelling == word.shown())
        };
        let joined = line.tokens.iter().find_map(|word| level_of(levels, word));
        let level = joined.map_or(assoc.len(), |entry| levels[entry].level);
        match joined {
            Some(entry) if assoc[level] != line.assoc => {
                let message =
                    format!("`{}` already has another associativity", levels[entry].spelling);
                self.faults.error(line.place, message).label(levels[entry].place, "given here");
            }
            Some(_) => {}
            None => assoc.push(line.assoc),
        }
        for word in &line.tokens {
            match level_of(levels, word).map(|entry| &levels[entry]) {
                Some(&RankedWord { level: other, place, .. }) if other != level => {
                    let fault = self.faults.error(
                        word.place(),
                        format!("`{}` is already on another level", word.shown()),
                    );
                    fault
                        .label(place, "put there here")
                        .help("a line can join only one existing level");
                }
                _ => levels.push(RankedWord {
                    spelling: word.shown(),
                    level,
                    layer,
                    place: word.place(),
                }),
            }
        }
        level
    }

    fn check_precedence_names(&mut self) {
        let levels = &self.grammar.levels;
        let alternatives = self.parts.iter().flat_map(|part| &part.rules.alternatives);
        for word in alternatives.filter_map(|alternative| alternative.precedence.as_ref()) {
            let name = word.shown();
            if !levels.iter().any(|known| known.spelling == name) {
                let fault = self.faults.error(word.place(), format!("`{name}` has no precedence"));
                fault
                    .help(format!("add a line such as `right {name};`"))
                    .suggest(&name, levels.iter().map(|known| known.spelling.as_str()));
            }
        }
        let mut seen = HashSet::new();
        for RankedWord { spelling: name, place, .. } in levels {
            if seen.insert(name)
                && self
                    .symbols
                    .get(name)
                    .is_some_and(|&id| self.grammar.symbols[id].is_nonterminal())
            {
                let fault = self.faults.error(
                    *place,
                    format!("`{name}` is a nonterminal, and only tokens have a precedence"),
                );
                fault.help("put a new name on the line, and write `%prec NAME` after the production's symbols");
            }
        }
    }
}

/// Makes `tighter` bind tighter than `looser`, and keeps the order transitive.
fn order(tighter_than: &mut [Bits], tighter: usize, looser: usize) {
    let mut below = tighter_than[looser].clone();
    below.insert(looser);
    for (level, set) in tighter_than.iter_mut().enumerate() {
        if level == tighter || set.contains(tighter) {
            set.union(&below);
        }
    }
}
