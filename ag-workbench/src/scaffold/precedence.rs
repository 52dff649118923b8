//! Writes the precedence lines of a new spec, and the word after each `%prec`.

use attrgram_syntax::lr::Assoc;

use super::names::Names;
use super::outline::{Outline, terminals};

/// The levels of an outline, in the words of a spec.
pub struct Ranking {
    pub lines: Vec<String>,
    /// For each rule that needs a `%prec`, what follows it.
    pub precs: Vec<Option<String>>,
}

/// A spec warns of a precedence that settles nothing, so where that is known it is left out.
pub fn ranking(outline: &Outline, names: &mut Names) -> Ranking {
    let cfg = &outline.cfg;
    let tables = outline.tables.as_ref();
    let mut is_listed = Vec::from_iter(
        (0..cfg.end()).map(|id| tables.is_none_or(|tables| tables.deciding_terminals.contains(id))),
    );
    let mut level_words = vec![None; cfg.precedence.assoc.len()];
    let mut precs = vec![None; cfg.rules.len()];
    for (id, rule) in cfg.rules.iter().enumerate() {
        let decides = tables.is_none_or(|tables| tables.deciding_rules.contains(id));
        let Some(level) = rule.level.filter(|_| decides) else { continue };
        match terminals(rule).last() {
            Some(last) if cfg.terminals[last].level == Some(level) && !rule.has_prec => {
                is_listed[last] = true;
            }
            _ => {
                let wanted = outline.level_names[level].as_deref().unwrap_or("LEVEL");
                let word = level_words[level].get_or_insert_with(|| names.fresh(wanted));
                precs[id] = Some(word.clone());
            }
        }
    }

    let mut members = vec![Vec::new(); level_words.len()];
    let mut idle = Vec::new();
    for terminal in outline.used_terminals() {
        if let Some(level) = cfg.terminals[terminal].level {
            let list = if is_listed[terminal] { &mut members[level] } else { &mut idle };
            list.push(names.terminals[terminal].as_str());
        }
    }
    let mut levels = Vec::from_iter(0..members.len());
    levels.sort_by_cached_key(|&level| cfg.precedence.tighter_than[level].iter().count());
    let mut lines = Vec::new();
    for level in levels {
        members[level].extend(level_words[level].as_deref());
        let keyword = match cfg.precedence.assoc[level] {
            Assoc::Left => "left",
            // What Bison's `%precedence` leaves open, it settles by shifting.
            Assoc::Right | Assoc::Unstated => "right",
            Assoc::None => "nonassoc",
        };
        if !members[level].is_empty() {
            lines.push(format!("{keyword} {};", members[level].join(" ")));
        }
    }
    if !idle.is_empty() {
        lines.push(format!("// These had a precedence that settles nothing: {}", idle.join(" ")));
    }
    Ranking { lines, precs }
}
