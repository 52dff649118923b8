//! Takes the comments out, and tells a `#` that starts one from a `#` that is a terminal.
//!
//! ```text
//! E -> E # T | T         a terminal: the rest is symbols of the grammar
//! F -> ( E ) # grouping  a comment: the rest is prose
//! S -> a # b             a comment, with a warning: the rest could be either
//! ```

use attrgram_engine::Span;
use attrgram_textbook::spelling;

use super::faults::Faults;
use super::vocabulary::{Vocabulary, is_usual};
use super::words::{Placed, Word, symbols_in};

const HASH: Word = Word::Sign("#");

/// How the text after a `#` reads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tail {
    Prose,
    Unclear,
    Symbols,
}

/// The words without their comments.
pub fn settle<'a>(text: &str, words: &[Placed<'a>], faults: &mut Faults) -> Vec<Placed<'a>> {
    let lines = words.split_inclusive(|(word, _)| *word == Word::LineEnd);
    let uncommented = Vec::from_iter(lines.filter(|line| line[0].0 != HASH).flatten().cloned());
    let mut judge = Judge { text, vocabulary: Vocabulary::new(&uncommented), is_told: false };
    let mut kept: Vec<Placed> = vec![];
    let mut is_in_rule = false;
    for (word, span) in uncommented {
        match word {
            Word::Remark(remark) if is_in_rule => judge.remark(remark, span, &mut kept, faults),
            Word::Remark(_) => {}
            _ => {
                let opens = matches!(word, Word::Arrow | Word::Bar);
                is_in_rule = word != Word::LineEnd && (is_in_rule || opens);
                kept.push((word, span));
            }
        }
    }
    kept
}

struct Judge<'t, 'a> {
    text: &'t str,
    vocabulary: Vocabulary<'a>,
    /// A warning has said that `#` is a terminal.
    is_told: bool,
}

impl<'a> Judge<'_, 'a> {
    /// Adds to `kept` as much of a remark as is symbols.
    fn remark(
        &mut self,
        remark: &'a str,
        span: Span,
        kept: &mut Vec<Placed<'a>>,
        faults: &mut Faults,
    ) {
        if let Some(comment) = remark.strip_prefix("//") {
            let tail = symbols_in(comment, span.start + 2);
            let has_nonterminal = tail.iter().any(|(word, _)| self.vocabulary.is_nonterminal(word));
            let is_known = tail.iter().all(|(word, _)| self.is_known(word));
            if has_nonterminal && is_known && !is_set_apart(self.text, span) {
                faults.warning(
                    span,
                    "this is taken for a comment; if `//` is a terminal, write `\"//\"`",
                );
            }
            return;
        }
        let mut words = symbols_in(remark, span.start);
        words.retain(|(word, _)| !matches!(word, Word::Remark(_)));
        // Each `#` is judged by what stands between it and the next.
        for part in words.chunk_by(|_, (next, _)| *next != HASH) {
            let hash = part[0].1;
            match self.judge(kept, hash, &part[1..]) {
                Tail::Prose => return,
                Tail::Unclear => {
                    let message = "this is taken for a comment; if `#` is a terminal, write `\"#\"`, and if not, write `//`";
                    return faults.warning(hash.to(span), message);
                }
                Tail::Symbols => kept.extend_from_slice(part),
            }
            if !std::mem::replace(&mut self.is_told, true) {
                faults.warning(hash, "`#` is taken for a terminal, since symbols follow it; write `\"#\"` to say so, or `//` for a comment");
            }
        }
    }

    fn judge(&self, before: &[Placed], hash: Span, tail: &[Placed]) -> Tail {
        let words = || tail.iter().map(|(word, _)| word);
        // An action may hold anything.
        let symbols = || words().take_while(|word| **word != Word::Sign("{"));
        let has_bar = symbols().any(|word| *word == Word::Bar);
        // Without the tail, the rule would be `E -> E`.
        let would_be_cycle =
            matches!(before, [.., (left, _), (Word::Arrow, _), (only, _)] if left == only);
        let is_apart = is_set_apart(self.text, hash);
        if words().any(|word| matches!(word, Word::Arrow | Word::Unclosed)) {
            return Tail::Prose;
        }
        if symbols().all(|word| *word == Word::Empty) && !tail.is_empty() {
            return Tail::Prose;
        }
        let is_known = symbols().all(|word| self.is_known(word));
        // A comment may well be a formula, as in `# a + b`.
        let has_signs = symbols().any(|word| matches!(word, Word::Sign(_) | Word::Quoted(_)));
        let may_be_symbols = symbols().all(|word| self.may_be_symbol(word));
        let is_enclosed = before.last().is_some_and(|(_, last)| last.end == hash.start)
            && tail.first().is_some_and(|(_, next)| next.start == hash.end);
        if is_apart && !has_bar {
            if is_known { Tail::Unclear } else { Tail::Prose }
        } else if is_known && !has_signs
            || may_be_symbols && (has_bar || is_enclosed)
            || would_be_cycle && (may_be_symbols || has_bar || tail.len() == 1)
        {
            Tail::Symbols
        } else if may_be_symbols || has_bar || is_enclosed {
            Tail::Unclear
        } else {
            Tail::Prose
        }
    }

    /// Whether the grammar has this word elsewhere, or it needs no introduction.
    fn is_known(&self, word: &Word) -> bool {
        match word.bare() {
            Some(text) => self.vocabulary.symbols.contains(text),
            None => matches!(word, Word::Bar | Word::Empty | Word::Quoted(_)),
        }
    }

    fn may_be_symbol(&self, word: &Word) -> bool {
        let Word::Name(name) = word else { return true };
        let letters = name.trim_end_matches(|c| spelling::PRIMES.contains(c));
        self.is_known(word)
            || letters.chars().count() == 1
            || is_usual(name)
            || self.vocabulary.is_occurrence(name)
            || spelling::cut(name, |name| self.vocabulary.nonterminals.contains(name)).is_some()
    }
}

/// Whether a tab or two blanks stand before a word, as they do before a comment.
pub fn is_set_apart(text: &str, span: Span) -> bool {
    let before = &text[..span.start];
    before.ends_with('\t') || before.ends_with("  ")
}
