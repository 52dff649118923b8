//! The precedence lines and the `%prec`s that would settle all the conflicts of one cause.

use std::collections::{BTreeMap, BTreeSet};

use super::causes::Reporter;
use crate::fault::listed;
use crate::lr::{Action, Assoc, Conflict, Sym};
use crate::model::{ProductionId, RankedWord};

/// How most languages rank their operators, loosest first. It only shapes suggestions.
const CUSTOM: [(&str, &str); 17] = [
    ("left", "; ,"),
    ("right", ""),
    ("right", "= := += -= *= /= -> =>"),
    ("right", "? :"),
    ("left", "|| or"),
    ("left", "&& and"),
    ("right", "not"),
    ("nonassoc", "== != <> < <= > >="),
    ("left", "|"),
    ("left", "&"),
    ("left", "<< >>"),
    ("left", "+ -"),
    ("left", "* / % div mod"),
    ("left", ""),
    ("right", "! ~"),
    ("right", "^ **"),
    ("left", "( [ ."),
];
/// The line of [`CUSTOM`] for words such as `else`, whose operand reaches as far as it can.
const KEYWORDS: usize = 1;
/// The line of [`CUSTOM`] for all other operators.
const UNKNOWN: usize = 13;

/// The token that no precedence line can name.
const ERROR: &str = "%error";

impl Reporter<'_> {
    /// For conflicts between the operators of one nonterminal.
    pub fn rank_operators(&self, operand: Sym, conflicts: &[&Conflict]) -> String {
        let cfg = &self.syntax.cfg;
        let infix = self.tokens(conflicts);
        if infix.contains(&ERROR) {
            return self.choose_a_parse(conflicts);
        }
        let mut lines: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        let mut add = |word, otherwise| {
            let line = lines.entry(customary_line(word).unwrap_or(otherwise)).or_default();
            if !line.contains(&word) {
                line.push(word);
            }
        };
        for &word in infix.iter().filter(|word| self.ranked(word).is_none()) {
            add(word, UNKNOWN);
        }
        let mut remarks = vec![];
        let mut marked = BTreeSet::new();
        let operator = self.fresh("OPERATOR");
        let mut rules = BTreeSet::from_iter(reductions(conflicts));
        // An operator in a conflict of several reductions is left over once the others have levels.
        for joint in self.tables.conflicts.iter().filter(|c| c.reductions.len() > 1) {
            let is_operator = |rule: &&usize| self.operand(joint, **rule) == Some(operand);
            rules.extend(joint.reductions.iter().filter(is_operator));
        }
        for rule in rules.into_iter().filter(|&rule| cfg.rules[rule].level.is_none()) {
            match self.word(rule) {
                None => {
                    marked.insert(self.syntax.written(self.grammar, rule));
                    add(&operator, UNKNOWN);
                }
                Some(word) if !infix.contains(&word) => {
                    add(word, if word.contains(char::is_alphabetic) { KEYWORDS } else { UNKNOWN });
                }
                Some(_) if cfg.rules[rule].rhs[0] != operand => remarks.push(format!(
                    "to make `{}` bind tighter, give it `%prec {prefix}` and add a last line `right {prefix};`",
                    self.show_rule(rule),
                    prefix = self.fresh("PREFIX")
                )),
                Some(_) => {}
            }
        }
        if !lines.is_empty() {
            let show = |(line, words): (&usize, &Vec<&str>)| {
                format!("{} {};", CUSTOM[*line].0, words.join(" "))
            };
            let lines = lines.iter().map(show).collect::<Vec<_>>().join(" ");
            let among = if self.grammar.levels.is_empty() {
                ""
            } else {
                " among the other precedence lines"
            };
            let marks = self.marks(&marked, &operator);
            remarks.insert(
                0,
                format!("{marks}declare precedence{among}, loosest first, such as `{lines}`"),
            );
        }
        remarks.extend(self.order_levels(conflicts));
        remarks.join("; ")
    }

    /// For an ambiguity between ending a rule and shifting.
    ///
    /// One `right` line with every word that lacks a level makes the parser shift, if it is tighter
    /// than the rules' other levels and looser than the tokens'. Where there are both, the rules
    /// get a new word.
    pub fn choose_a_parse(&self, conflicts: &[&Conflict]) -> String {
        const REWRITE: &str = "rewrite the productions so that one parse is left";
        let tokens = self.tokens(conflicts);
        let rules = Vec::from_iter(reductions(conflicts));
        if rules.iter().any(|&rule| self.is_of_list(rule) && self.word(rule).is_none()) {
            return "put a separator or a closing token between the elements, so that it is clear where each one ends".into();
        }
        if tokens.contains(&ERROR) {
            return format!("{REWRITE}: `{ERROR}` can have no precedence");
        }
        let is_ranked = |rule: &usize| self.syntax.cfg.rules[*rule].level.is_some();
        let ranked_tokens = Vec::from_iter(tokens.iter().filter_map(|token| self.ranked(token)));
        if rules.iter().all(is_ranked) && ranked_tokens.len() == tokens.len() {
            return self.order_levels(conflicts).unwrap_or(REWRITE.into());
        }
        let needs_mark = |rule: &&usize| {
            self.word(**rule).is_none() || (is_ranked(rule) && !ranked_tokens.is_empty())
        };
        if rules.iter().filter(needs_mark).any(|&rule| self.is_of_list(rule)) {
            return REWRITE.into();
        }
        let written = |rule: &usize| self.syntax.written(self.grammar, *rule);
        let marked: BTreeSet<_> = rules.iter().filter(needs_mark).map(written).collect();
        let short = self.fresh("SHORT");
        let word = |rule: &usize| {
            let is_marked = marked.contains(&written(rule)) && !self.is_of_list(*rule);
            if is_marked { Some(short.as_str()) } else { self.word(*rule) }
        };
        let rule_words = Vec::from_iter(rules.iter().filter_map(word));
        let mut missing: Vec<&str> = vec![];
        for &word in rule_words.iter().chain(&tokens) {
            if self.ranked(word).is_none() && !missing.contains(&word) {
                missing.push(word);
            }
        }
        let caution = self.side_effects(conflicts, &missing);
        let missing = missing.join(" ");

        // An extension's lines are tighter than a base's, unless it restates those after them.
        let own = self.grammar.own_layer();
        let inherited =
            self.restated(ranked_tokens.iter().copied().filter(|word| word.layer != own));
        let lines = format!("right {missing}; {inherited}");
        let lines = lines.trim_end();
        let has_ranked_rule = rule_words.iter().any(|word| self.ranked(word).is_some());
        let (place, other_place) = match (has_ranked_rule, ranked_tokens.is_empty()) {
            (false, true) => ("", ""),
            (true, _) => (" after the other precedence lines", " before them"),
            (false, false) => (" before the other precedence lines", " after them"),
        };
        if !marked.is_empty() {
            let marks = self.marks(&marked, &short);
            return format!(
                "{REWRITE}; or, to always shift, {marks}declare `{lines}`{place}{caution}"
            );
        }
        let given = if let [token] = tokens[..] { token } else { "the token" };
        let shift = format!(
            "declare `{lines}`{place} to shift, which gives {given} to the nearest production that can take it"
        );
        let is_inherited = |word: &&str| self.ranked(word).is_some_and(|word| word.layer != own);
        // Two reductions that both beat the shift would be a new conflict.
        let can_reduce = conflicts.iter().all(|conflict| conflict.reductions.len() == 1)
            && !rule_words.iter().any(is_inherited);
        if can_reduce {
            format!("{shift}, or `left {missing};`{other_place} to reduce{caution}")
        } else {
            format!("{shift}{caution}")
        }
    }

    /// Names the other productions whose conflicts would be decided by a level for some words.
    fn side_effects(&self, conflicts: &[&Conflict], words: &[&str]) -> String {
        let has_level = |word: &str| words.contains(&word) || self.ranked(word).is_some();
        let is_decided = |other: &&Conflict| {
            !other.shifts.is_empty()
                && has_level(self.syntax.terminal_name(other.terminal))
                && other.reductions.iter().all(|&rule| self.word(rule).is_some_and(has_level))
        };
        let decided = Vec::from_iter(self.tables.conflicts.iter().filter(is_decided));
        let own = self.written(&conflicts[0].reductions);
        let mut others = self.written(&Vec::from_iter(reductions(&decided)));
        others.retain(|production| !own.contains(production));
        if others.is_empty() {
            return String::new();
        }
        let shown = others.iter().map(|&production| self.grammar.show_production(production));
        format!("; that line would also decide for {}", listed(shown))
    }

    /// For a choice between reductions, unless `%prec` cannot tell the rules apart.
    pub fn rank_reductions(&self, conflicts: &[&Conflict]) -> Option<String> {
        // Accepting has no level, and nor can one production outrank itself.
        let are_apart = |c: &&Conflict| {
            self.tables.actions[c.state][c.terminal] != Action::Accept
                && self.written(&c.reductions).len() == c.reductions.len()
        };
        if !conflicts.iter().all(are_apart) || reductions(conflicts).any(|r| self.is_of_list(r)) {
            return None;
        }
        let (high, low) = (self.fresh("HIGH"), self.fresh("LOW"));
        let others = if conflicts[0].reductions.len() == 2 { "other" } else { "others" };
        let has_level_in_use = reductions(conflicts).any(|rule| {
            self.syntax.cfg.rules[rule].has_prec || self.tables.deciding_rules.contains(rule)
        });
        let caution = if has_level_in_use { " (these replace their present levels)" } else { "" };
        Some(format!(
            "end it with `%prec {high}` and the {others} with `%prec {low}`{caution}, \
             and declare `left {low}; left {high};`"
        ))
    }

    /// For the conflicts in which both sides have a level, from bases that do not know each other.
    fn order_levels(&self, conflicts: &[&Conflict]) -> Option<String> {
        let mut words = vec![];
        for conflict in conflicts {
            let Some(token) = self.ranked(self.syntax.terminal_name(conflict.terminal)) else {
                continue;
            };
            let tighter_than = &self.syntax.cfg.precedence.tighter_than;
            let is_unrelated = |word: &&RankedWord| {
                word.level != token.level && !tighter_than[word.level].contains(token.level)
            };
            let ending =
                conflict.reductions.iter().filter_map(|&rule| self.ranked(self.word(rule)?));
            words.extend(ending.filter(is_unrelated).flat_map(|word| [word, token]));
        }
        (!words.is_empty()).then(|| {
            let lines = self.restated(words.into_iter());
            format!("some levels are not ordered; state them, loosest first, such as `{lines}`")
        })
    }

    /// A line for the level of each word, in an order that contradicts none that is known.
    fn restated<'w>(&self, words: impl Iterator<Item = &'w RankedWord>) -> String {
        let precedence = &self.syntax.cfg.precedence;
        let mut words = Vec::from_iter(words);
        words.sort_by_key(|word| (precedence.tighter_than[word.level].iter().count(), word.level));
        words.dedup_by_key(|word| word.level);
        let line = |word: &RankedWord| {
            let keyword = match precedence.assoc[word.level] {
                Assoc::Left => "left",
                Assoc::Right => "right",
                Assoc::None | Assoc::Unstated => "nonassoc",
            };
            format!("{keyword} {};", word.spelling)
        };
        Vec::from_iter(words.into_iter().map(line)).join(" ")
    }

    /// The start of a sentence that asks for a `%prec` on some productions.
    fn marks(&self, productions: &BTreeSet<ProductionId>, word: &str) -> String {
        if productions.is_empty() {
            return String::new();
        }
        let shown = productions.iter().map(|&production| self.grammar.show_production(production));
        format!("end {} with `%prec {word}` and ", listed(shown))
    }

    /// The lookaheads of some conflicts, each once.
    fn tokens(&self, conflicts: &[&Conflict]) -> Vec<&str> {
        let terminals: BTreeSet<usize> = conflicts.iter().map(|c| c.terminal).collect();
        terminals.into_iter().map(|terminal| self.syntax.terminal_name(terminal)).collect()
    }

    /// The word that a line would have to name to give a rule a level.
    fn word(&self, rule: usize) -> Option<&str> {
        self.syntax.precedence_word(self.grammar, rule).filter(|&word| word != ERROR)
    }

    fn ranked(&self, word: &str) -> Option<&RankedWord> {
        self.grammar.levels.iter().find(|known| known.spelling == word)
    }

    /// A name for a level that means nothing yet.
    fn fresh(&self, stem: &str) -> String {
        let mut name = stem.to_string();
        while self.ranked(&name).is_some() || self.grammar.symbols.iter().any(|s| s.name == name) {
            name.push('_');
        }
        name
    }
}

/// The rules that some conflicts could reduce, each once.
fn reductions(conflicts: &[&Conflict]) -> impl Iterator<Item = usize> + use<> {
    BTreeSet::from_iter(conflicts.iter().flat_map(|c| c.reductions.iter().copied())).into_iter()
}

fn customary_line(word: &str) -> Option<usize> {
    let text = word.trim_matches('"');
    CUSTOM.iter().position(|(_, operators)| operators.split_whitespace().any(|known| known == text))
}
