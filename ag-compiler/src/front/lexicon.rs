//! The tokens and skips of a spec, as one automaton.

use attrgram_format::tables::{LexerTable, TokenRules};

use crate::fault::{Fault, Faults, Place};
use crate::lexer::{self, Dfa, Pattern};
use crate::model::{Grammar, LayoutToken, Symbol, SymbolId, SymbolKind, quoted};
use crate::notation::syntax::Then;

/// One character at a time, so that a token such as `"\n"` is still found after blanks.
const WHITESPACE: &str = r"[\s\x{FEFF}]";
/// A lone CR counts too, as in Python. As a blank it would join two lines in silence.
const LINE_END: &str = r"\r?\n|\r";

pub use attrgram_format::tables::Lexeme;

/// The lexer of a spec.
pub struct Lexicon {
    /// The automaton.
    pub dfa: Dfa,
    /// What a match of each of its patterns means, and then its contests.
    pub lexemes: Vec<Lexeme>,
    /// What the automaton cannot say.
    pub rules: TokenRules,
    /// One for each pattern.
    pub(super) entries: Vec<Entry>,
}

/// A pattern, and what messages need to know of it.
pub(super) struct Entry {
    pub pattern: Pattern,
    pub lexeme: Lexeme,
    /// The serial of its `then`.
    pub then: Option<usize>,
    /// As a sentence names it.
    pub title: String,
    pub place: Place,
    /// `None` for whitespace, which nobody declared.
    pub layer: Option<usize>,
}

impl Lexicon {
    /// Builds the lexer. Its terminals are numbered as those of [`super::Syntax`].
    pub fn new(grammar: &Grammar) -> Result<Lexicon, Vec<Fault>> {
        let mut faults = Faults::default();
        Lexicon::checked(grammar, &mut faults).ok_or(faults.0)
    }

    /// A lexer that was made elsewhere, and needs only its automaton. It serves only to be packed.
    pub fn of_automaton(dfa: Dfa, lexemes: Vec<Lexeme>) -> Lexicon {
        Lexicon { dfa, lexemes, rules: TokenRules::default(), entries: vec![] }
    }

    pub(super) fn checked(grammar: &Grammar, faults: &mut Faults) -> Option<Lexicon> {
        let errors_before = faults.errors();
        let mut entries = literals(grammar, faults);
        entries.extend(regexes(grammar));
        let patterns: Vec<Pattern> = entries.iter().map(|entry| entry.pattern.clone()).collect();
        let rules = token_rules(grammar, &entries);
        let may_yield = |entry: &Entry| {
            entry.then.is_some() || matches!(entry.lexeme, Lexeme::Token(t) if rules.is_soft(t))
        };
        let may_yield = Vec::from_iter(entries.iter().map(may_yield));
        let dfa = match lexer::build_contested(&patterns, &may_yield) {
            Ok(dfa) => dfa,
            Err(errors) => {
                for error in errors {
                    faults.error(entries[error.pattern].place, error.message).help = error.help;
                }
                return None;
            }
        };
        let mut lexemes: Vec<Lexeme> = entries.iter().map(|entry| entry.lexeme.clone()).collect();
        lexemes.extend(dfa.contests.iter().cloned().map(Lexeme::Contest));
        (faults.errors() == errors_before).then_some(Lexicon { dfa, lexemes, rules, entries })
    }

    /// The lexer, in the form that is packed for the engine.
    pub fn table(&self) -> LexerTable<'_> {
        let Lexicon { dfa, lexemes, rules, .. } = self;
        LexerTable { lexemes, classes: &dfa.classes, next: &dfa.next, accepts: &dfa.accepts, rules }
    }

    /// A short text that is read as this terminal.
    pub fn example(&self, terminal: usize) -> Option<&str> {
        let pattern = self.lexemes.iter().position(|lexeme| *lexeme == Lexeme::Token(terminal))?;
        let is_whole = self.entries[pattern].then.is_none();
        let can_win = self.dfa.beaten_by[pattern].is_none();
        (is_whole && can_win).then(|| self.dfa.examples[pattern].as_str())
    }

    /// The pattern that takes the start of a text and how many bytes, if the parser can take any
    /// token. `None` also where only an opener matches, since its function decides.
    pub(super) fn longest(&self, text: &str) -> Option<(usize, usize)> {
        let (accepted, length) = self.dfa.longest(text)?;
        let Lexeme::Contest(patterns) = &self.lexemes[accepted] else {
            return Some((accepted, length));
        };
        let winner = patterns.iter().find(|&&pattern| self.entries[pattern].then.is_none())?;
        Some((*winner, length))
    }
}

fn token_rules(grammar: &Grammar, entries: &[Entry]) -> TokenRules {
    let terminals = super::terminals(grammar);
    let terminal = |symbol: SymbolId| terminals.partition_point(|&other| other < symbol);
    let layout = |token| grammar.layout_token(token).map(terminal);
    let opener = |&(layer, then): &(usize, &Then)| {
        entries.iter().position(|own| own.layer == Some(layer) && own.then == Some(then.serial))
    };
    TokenRules {
        soft: grammar.lexis.soft.iter().copied().map(terminal).collect(),
        openers: grammar.end_finders().iter().filter_map(opener).collect(),
        brackets: grammar.lexis.brackets.iter().map(|pair| pair.map(terminal)).collect(),
        newline: layout(LayoutToken::Newline),
        indent: layout(LayoutToken::Indent),
        dedent: layout(LayoutToken::Dedent),
    }
}

/// The literal tokens and the openers of nested comments, which win ties.
fn literals(grammar: &Grammar, faults: &mut Faults) -> Vec<Entry> {
    let mut entries = vec![];
    for (terminal, id) in super::terminals(grammar).into_iter().enumerate() {
        let symbol = &grammar.symbols[id];
        match &symbol.kind {
            SymbolKind::Literal(text) if text.is_empty() => {
                faults.error(symbol.place, "a literal token cannot be empty").help(
                    "an empty right side is written `%empty`, and an optional token `\"x\"?`",
                );
            }
            SymbolKind::Literal(text) => entries.push(Entry {
                pattern: match grammar.is_caseless(text) {
                    true => Pattern::Caseless(text.clone()),
                    false => Pattern::Literal(text.clone()),
                },
                then: None,
                lexeme: Lexeme::Token(terminal),
                title: format!("the token `{}`", symbol.name),
                place: symbol.place,
                layer: Some(symbol.layer),
            }),
            _ => {}
        }
    }
    for (layer, skip) in &grammar.lexis.skips {
        let Some(closer) = &skip.close else { continue };
        if let Some(empty) = [&skip.pattern, closer].into_iter().find(|b| b.value().is_empty()) {
            faults
                .error(empty.span(), "a bracket of a nested comment cannot be empty")
                .help("give both brackets, as in `skip nested \"(*\" \"*)\";`");
            continue;
        }
        let open = skip.pattern.value();
        entries.push(Entry {
            pattern: Pattern::Literal(open.clone()),
            then: None,
            title: format!("the comment that opens with `{}`", quoted(&open)),
            lexeme: Lexeme::Nested { open, close: closer.value() },
            place: skip.pattern.span().into(),
            layer: Some(*layer),
        });
    }
    entries
}

/// The regular expressions in the order of their declarations, and then line ends and whitespace.
fn regexes(grammar: &Grammar) -> Vec<Entry> {
    // Skips go in first, so that the stable sort leaves each before the token that follows it.
    let mut ranked = vec![];
    for (layer, skip) in grammar.lexis.skips.iter().filter(|(_, skip)| skip.close.is_none()) {
        let entry = Entry {
            pattern: Pattern::Regex(skip.pattern.value()),
            lexeme: Lexeme::Skip,
            then: skip.then.as_ref().map(|then| then.serial),
            title: format!("the skip `{}`", skip.pattern.token()),
            place: skip.pattern.span().into(),
            layer: Some(*layer),
        };
        ranked.push(((*layer, skip.after_tokens), entry));
    }
    let mut declared = vec![0; grammar.layers.len()];
    for (terminal, id) in super::terminals(grammar).into_iter().enumerate() {
        let symbol = &grammar.symbols[id];
        let SymbolKind::Pattern(regex, _) = &symbol.kind else { continue };
        let entry = Entry {
            pattern: Pattern::Regex(regex.value()),
            then: grammar.lexis.openers.get(&id).map(|then| then.serial),
            lexeme: Lexeme::Token(terminal),
            title: format!("the token `{}`", symbol.name),
            place: regex.span().into(),
            layer: Some(symbol.layer),
        };
        ranked.push(((symbol.layer, declared[symbol.layer]), entry));
        declared[symbol.layer] += 1;
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    let built_in = |regex: &str, lexeme, title: &str| Entry {
        pattern: Pattern::Regex(regex.into()),
        lexeme,
        then: None,
        title: title.into(),
        place: grammar.symbols[grammar.start].place,
        layer: None,
    };
    let mut entries = Vec::from_iter(ranked.into_iter().map(|(_, entry)| entry));
    if let Some(token) = LayoutToken::ALL.into_iter().find_map(|own| grammar.layout_token(own)) {
        let Symbol { place, layer, .. } = grammar.symbols[token];
        let line_end = built_in(LINE_END, Lexeme::LineEnd, "a line end");
        entries.push(Entry { place, layer: Some(layer), ..line_end });
    }
    if !grammar.lexis.keeps_whitespace {
        entries.push(built_in(WHITESPACE, Lexeme::Skip, "whitespace"));
    }
    entries
}
