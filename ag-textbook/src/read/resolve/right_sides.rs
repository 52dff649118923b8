//! Turns the words of each production into occurrences of symbols.

use std::collections::{HashMap, HashSet};

use attrgram_engine::Span;

use super::left_sides;
use super::mentions::Mentions;
use crate::Fault;
use crate::read::faults::{Faults, shown};
use crate::read::layout::{Alternative, Layout, MAX_SYMBOLS, Word, too_many_symbols};
use crate::read::names::{MAX_NAME, Name, class_of, is_letter, is_name};
use crate::spelling::{self, is_epsilon, is_epsilon_alone};

/// An occurrence whose symbol has no number yet.
#[derive(Clone)]
pub struct Spelt {
    pub symbol: String,
    /// What rules call it.
    pub name: String,
    pub sort: Sort,
    pub span: Span,
    /// The index of its word on the right side.
    pub word: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Nonterminal,
    /// It has no productions.
    Bare,
    Quoted,
}

/// A word, or a piece of one.
struct Piece<'a> {
    text: &'a str,
    word: (usize, &'a Word),
    span: Span,
}

struct Names<'a> {
    nonterminals: HashSet<String>,
    /// The terminals that a declaration names.
    declared: HashSet<&'a str>,
}

/// The occurrences of each alternative, its left side first.
pub fn read(layout: &Layout, mentions: &[Mentions], faults: &mut Faults) -> Vec<Vec<Spelt>> {
    let lefts: HashMap<String, String> = left_sides::symbols(&layout.alternatives, faults);
    let levels = layout.levels.iter().flat_map(|(_, words)| words);
    let declared = layout.tokens.iter().map(|(name, _)| name).chain(levels).map(|word| &*word.text);
    let names =
        Names { nonterminals: lefts.values().cloned().collect(), declared: declared.collect() };

    let alternatives = || layout.alternatives.iter().zip(mentions);
    let mut rights: Vec<Vec<Piece>> =
        alternatives().map(|(it, mentions)| names.pieces(it, mentions, faults)).collect();
    let is_unspaced = rights.iter().flatten().any(Piece::is_cut);
    let short =
        rights.iter().flatten().map(|piece| piece.text).filter(|text| text.chars().count() == 1);
    let letters: HashSet<char> = short.flat_map(str::chars).filter(|c| !c.is_uppercase()).collect();
    let has_digits =
        rights.iter().flatten().any(|piece| piece.text.bytes().all(|byte| byte.is_ascii_digit()));
    let digits: String = rights
        .iter()
        .flatten()
        .map(|piece| piece.text)
        .filter(|text| text.parse::<u32>().is_ok())
        .collect();
    let digits: HashSet<char> = digits.chars().collect();
    let anywhere: HashSet<&str> =
        mentions.iter().flat_map(|mentions| mentions.keys().copied()).collect();

    let mut productions = vec![];
    for ((alternative, mentions), right) in alternatives().zip(&mut rights) {
        if is_unspaced {
            *right = right
                .drain(..)
                .flat_map(|piece| names.cut_terminals(piece, &letters, mentions))
                .collect();
        }
        if let Some(piece) = right.get(MAX_SYMBOLS) {
            faults.push(too_many_symbols(piece.span));
            continue;
        }
        let name = Name::new(&alternative.left.text).whole();
        let span = alternative.left.span;
        let mut occurrences = vec![Spelt {
            symbol: lefts[&name].clone(),
            name,
            sort: Sort::Nonterminal,
            span,
            word: 0,
        }];
        for piece in right.iter() {
            let spelt = names.occurrence(piece, mentions);
            let is_mentioned = mentions.contains_key(&*spelt.name)
                || (!piece.is_cut() && anywhere.contains(&*spelt.name));
            let fault = match spelt.sort {
                Sort::Nonterminal if !is_mentioned && spelt.name != spelt.symbol => {
                    let is_digit =
                        |digit| digits.contains(&digit) || (piece.is_cut() && has_digits);
                    doubt_occurrence(piece, &spelt, is_digit)
                }
                Sort::Bare if !is_mentioned => names.doubt_terminal(piece, is_unspaced),
                _ => None,
            };
            fault.into_iter().for_each(|fault| faults.push(fault));
            occurrences.push(spelt);
        }
        productions.push(occurrences);
    }
    productions
}

impl<'a> Piece<'a> {
    fn is_cut(&self) -> bool {
        self.span != self.word.1.span
    }

    /// The pieces that it consists of.
    fn split(&self, texts: Vec<&'a str>) -> Vec<Piece<'a>> {
        let mut start = self.span.start;
        let piece = |text: &'a str| {
            start += text.len();
            Piece { text, word: self.word, span: Span::new(start - text.len(), start) }
        };
        texts.into_iter().map(piece).filter(|piece| !is_epsilon(piece.text)).collect()
    }
}

impl Names<'_> {
    /// The nonterminal that a word is an occurrence of.
    fn nonterminal(&self, word: &str) -> Option<String> {
        let name = Name::new(word);
        [name.whole()]
            .into_iter()
            .chain(name.stems())
            .find(|symbol| self.nonterminals.contains(symbol))
    }

    fn is_known(&self, word: &str, mentions: &Mentions) -> bool {
        self.nonterminal(word).is_some()
            || self.declared.contains(word)
            || mentions.contains_key(&*Name::new(word).whole())
    }

    /// The words of a right side without ε, with those cut up that hold nonterminals.
    fn pieces<'a>(
        &self,
        alternative: &'a Alternative,
        mentions: &Mentions,
        faults: &mut Faults,
    ) -> Vec<Piece<'a>> {
        let mut pieces = vec![];
        let is_alone = alternative.right.len() == 1;
        for (index, word) in alternative.right.iter().enumerate() {
            let text = &*word.text;
            let piece = Piece { text, word: (index, word), span: word.span };
            if word.is_quoted {
                pieces.extend((!text.is_empty()).then_some(piece));
            } else if text.chars().count() > MAX_NAME {
                faults.push(Fault::error(
                    word.span,
                    format!("a name has at most {MAX_NAME} characters"),
                ));
            } else if self.is_known(text, mentions) {
                pieces.push(piece);
            } else if is_alone && (text == "..." || text == "…") {
                let fault = Fault::error(
                    word.span,
                    "dots cannot stand for the alternatives that they leave out",
                );
                faults.push(fault.help("write each one, or use a terminal such as `digit` or `letter`, which matches them all"));
            } else if !(is_epsilon(text) || (is_alone && is_epsilon_alone(text))) {
                match self.cut(text, alternative, mentions) {
                    Some(texts) => pieces.extend(piece.split(texts)),
                    None => pieces.push(piece),
                }
            }
        }
        pieces
    }

    fn cut<'a>(
        &self,
        word: &'a str,
        alternative: &Alternative,
        mentions: &Mentions,
    ) -> Option<Vec<&'a str>> {
        let mut pieces = spelling::cut(word, |_| true).filter(|_| !word.starts_with('<'))?;
        let capitals = || pieces.iter().filter(|piece| piece.starts_with(char::is_uppercase));
        // In an exam's lone `A → LM`, only the rules show that `L` and `M` are symbols.
        let is_only_here = |piece: &&str| {
            self.nonterminal(piece).is_none()
                && mentions.contains_key(&*Name::new(piece).whole())
                && alternative.right.iter().all(|word| word.text != *piece)
        };
        if !capitals().all(|piece| self.nonterminal(piece).is_some())
            && !capitals().any(is_only_here)
        {
            return None;
        }
        if let Some(at) = pieces.windows(2).position(|pair| pair == ["i", "d"]) {
            pieces.splice(at..at + 2, ["id"]);
        }
        Some(pieces)
    }

    /// In a grammar without blanks, `01` is two terminals if each is one elsewhere.
    fn cut_terminals<'a>(
        &self,
        piece: Piece<'a>,
        letters: &HashSet<char>,
        mentions: &Mentions,
    ) -> Vec<Piece<'a>> {
        let text = piece.text;
        let is_row =
            !piece.word.1.is_quoted && text.chars().all(|c| is_name(c) && letters.contains(&c));
        if !is_row || class_of(text).is_some() || self.is_known(text, mentions) {
            return vec![piece];
        }
        piece.split(text.split_inclusive(|_| true).collect())
    }

    fn occurrence(&self, piece: &Piece, mentions: &Mentions) -> Spelt {
        let text = piece.text;
        let spelt = |symbol: String, name: String, sort| Spelt {
            symbol,
            name,
            sort,
            span: piece.span,
            word: piece.word.0,
        };
        if piece.word.1.is_quoted {
            return spelt(text.into(), text.into(), Sort::Quoted);
        }
        let name = Name::new(text);
        if let Some(symbol) = self.nonterminal(text) {
            return spelt(symbol, name.whole(), Sort::Nonterminal);
        }
        let is_mentioned = mentions.contains_key(&*name.whole());
        let is_declared = self.declared.contains(text);
        let symbol = if !is_declared
            && (class_of(&name.base).is_some() || self.declared.contains(&*name.base))
        {
            name.base.clone()
        } else if !is_declared
            && (text.starts_with('<')
                || (is_mentioned && name.subscript.len() == 1)
                || (name.is_lowered && !text.contains('_')))
        {
            name.stem()
        } else {
            // The digits of `int32` belong to it.
            return spelt(
                text.into(),
                if is_mentioned { name.whole() } else { text.into() },
                Sort::Bare,
            );
        };
        spelt(symbol, name.whole(), Sort::Bare)
    }

    /// The fault of a terminal that looks like something else.
    fn doubt_terminal(&self, piece: &Piece, is_unspaced: bool) -> Option<Fault> {
        let text = piece.text;
        if !text.starts_with(|c: char| is_letter(c) || c.is_ascii_digit())
            || self.declared.contains(text)
            || class_of(text).is_some()
        {
            return None;
        }
        let mut capitals = text.matches(char::is_uppercase);
        let has_nonterminal = capitals.clone().any(|capital| self.nonterminals.contains(capital));
        let is_run = !text.starts_with(char::is_uppercase)
            && capitals.all(|capital| self.nonterminals.contains(capital));
        let message = format!("{} is read as one terminal", shown(text));
        let help = format!(
            "put blanks between its symbols if it is several, or else write {}",
            shown(&format!("'{text}'"))
        );
        (has_nonterminal && (is_unspaced || is_run))
            .then(|| Fault::warning(piece.span, message).help(help))
    }
}

/// The fault of a subscript or a prime that no rule has a use for.
fn doubt_occurrence(
    piece: &Piece,
    spelt: &Spelt,
    is_terminal: impl Fn(char) -> bool,
) -> Option<Fault> {
    let name = Name::new(piece.text);
    let (written, symbol) = (shown(piece.text), shown(&spelt.symbol));
    if name.stem() != spelt.symbol {
        let message = format!("{written} has no productions, so it is read as {symbol}");
        return Some(
            Fault::warning(piece.span, message)
                .help(format!("give it productions, or write {symbol}")),
        );
    }
    let is_unclear =
        name.is_capital() && !name.is_lowered && name.subscript.starts_with(is_terminal);
    is_unclear.then(|| {
        let (symbol, digits) = (&spelt.symbol, &name.subscript);
        Fault::error(
            piece.span,
            format!(
                "{written} may be `{symbol}` with a subscript, or `{symbol}` and then `{digits}`"
            ),
        )
        .help(format!(
            "write `{symbol}_{digits}` for a subscript, or `{symbol} {digits}` for the terminal"
        ))
    })
}
