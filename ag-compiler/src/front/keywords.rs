//! Sees when a conflict comes from letting a keyword be a name, as `Name -> id | "map"` does.

use super::causes::Reporter;
use crate::lexer::{self, Pattern};
use crate::lr::{Conflict, Sym};
use crate::model::{Symbol, SymbolKind};

/// A rule that makes a name of a keyword.
struct Alias<'a> {
    rule: usize,
    keyword: &'a Symbol,
    /// The token that would match the keyword's text.
    name: &'a Symbol,
}

impl Reporter<'_> {
    /// The advice to use `soft`, if that would settle all these conflicts.
    pub fn soften_keywords(&self, conflicts: &[&Conflict]) -> Option<String> {
        // Conflicts that differ only in their lookaheads need one answer.
        let mut conflicts = conflicts.to_vec();
        conflicts
            .dedup_by_key(|conflict| (conflict.reductions.clone(), conflict.shifts.is_empty()));
        let aliases: Vec<Alias> =
            conflicts.iter().map(|conflict| self.sole_alias(conflict)).collect::<Option<_>>()?;
        let first = aliases.first()?;
        let cfg = &self.syntax.cfg;
        let lhs = &cfg.nonterminals[cfg.rules[first.rule].lhs];
        let mut keywords = Vec::from_iter(aliases.iter().map(|alias| alias.keyword.name.as_str()));
        keywords.sort_unstable();
        keywords.dedup();
        let keywords = keywords.join(" ");
        Some(format!(
            "take `{keywords}` out of `{lhs}` and write `soft {keywords};`, which is read as `{}` \
             where the keyword or the token after it does not fit",
            first.name.name
        ))
    }

    /// The side of a conflict that is such a rule, if it has just one other side, or only shifts.
    fn sole_alias(&self, conflict: &Conflict) -> Option<Alias<'_>> {
        let mut aliases =
            Vec::from_iter(conflict.reductions.iter().filter_map(|&rule| self.alias(rule)));
        let sides = conflict.reductions.len() + usize::from(!conflict.shifts.is_empty());
        aliases.pop().filter(|_| aliases.is_empty() && sides == 2)
    }

    fn alias(&self, rule: usize) -> Option<Alias<'_>> {
        let rules = &self.syntax.cfg.rules;
        let keyword = self.lone_token(&rules[rule].rhs)?;
        let SymbolKind::Literal(text) = &keyword.kind else { return None };
        let matches_keyword = |symbol: &&Symbol| {
            let SymbolKind::Pattern(regex, _) = &symbol.kind else { return false };
            let alone = lexer::build(&[Pattern::Regex(regex.value())]);
            alone.is_ok_and(|dfa| dfa.longest(text) == Some((0, text.len())))
        };
        let siblings = rules.iter().filter(|other| other.lhs == rules[rule].lhs);
        let name =
            siblings.filter_map(|other| self.lone_token(&other.rhs)).find(matches_keyword)?;
        Some(Alias { rule, keyword, name })
    }

    fn lone_token(&self, rhs: &[Sym]) -> Option<&Symbol> {
        let &[Sym::Terminal(terminal)] = rhs else { return None };
        Some(&self.grammar.symbols[self.syntax.terminals[terminal]])
    }
}
