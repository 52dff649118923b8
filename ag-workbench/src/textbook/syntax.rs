//! The context-free grammar and the lexer of a definition. Rules keep their productions' numbers.

use attrgram_format::tables::Lexeme;
use attrgram_syntax::bits::Bits;
use attrgram_syntax::lexer::{self, Pattern};
use attrgram_syntax::lr::{self, Assoc, Cfg, Precedence, Sym};
use attrgram_textbook::definition::{
    Associativity, Placement, Production, Rule, Symbol, SymbolId, SymbolKind,
};
use attrgram_textbook::{Definition, Fault};

use crate::grammar::Grammar;
use crate::tokens::Lexer;

/// The grammar of a definition, and what each of its symbols is there.
pub fn grammar(definition: &Definition) -> Result<(Grammar, Vec<Option<Sym>>), Fault> {
    let mut levels = vec![None; definition.symbols.len()];
    for (level, line) in definition.precedence.iter().enumerate() {
        for terminal in &line.terminals {
            levels[terminal.0] = Some(level);
        }
    }
    // A terminal that only `%prec` names must not take text from the others.
    let mut is_used = vec![false; definition.symbols.len()];
    for occurrence in definition.productions.iter().flat_map(|own| &own.occurrences) {
        is_used[occurrence.symbol.0] = true;
    }

    let mut terminals = vec![];
    let mut tokens = vec![];
    let mut nonterminals = vec![];
    let mut numbers = vec![];
    for (index, symbol) in definition.symbols.iter().enumerate() {
        let name = symbol.name.clone();
        numbers.push(if !is_used[index] {
            None
        } else if symbol.is_terminal() {
            terminals.push(lr::Terminal { name, level: levels[index] });
            tokens.push(symbol);
            Some(Sym::Terminal(terminals.len() - 1))
        } else {
            nonterminals.push(name);
            Some(Sym::Nonterminal(nonterminals.len() - 1))
        });
    }
    let number = |symbol: SymbolId| numbers[symbol.0].expect("a production has it");
    let index = |symbol| match number(symbol) {
        Sym::Terminal(index) | Sym::Nonterminal(index) => index,
    };
    let rule = |own: &Production| {
        let right = own.occurrences[1..].iter().map(|occurrence| occurrence.symbol);
        let deciding = own.precedence.into_iter().chain(right.clone().rev());
        lr::Rule {
            lhs: index(own.occurrences[0].symbol),
            rhs: right.map(number).collect(),
            level: deciding.filter_map(|symbol| levels[symbol.0]).next(),
            has_prec: own.precedence.is_some(),
        }
    };
    let rules = definition.productions.iter().map(rule).collect();
    let start = index(definition.start);
    let cfg = Cfg { terminals, nonterminals, rules, start, precedence: precedence(definition) };

    let mut lexer = lexer_of(&tokens)?;
    if let Some(marker) = definition.end_marker.filter(|&marker| always_ends(&cfg, number(marker)))
    {
        lexer = Lexer::Marked(Box::new(lexer), index(marker));
    }
    let texts = tokens.iter().map(|token| token.name.clone()).collect();
    let mut grammar = Grammar::new(cfg, texts, lexer);
    grammar.patterns = tokens.iter().map(|token| pattern(token)).collect();
    grammar.comments = definition.productions.iter().map(comments).collect();
    Ok((grammar, numbers))
}

/// One regular expression for all that a terminal matches besides its name.
fn pattern(token: &Symbol) -> Option<String> {
    let SymbolKind::Terminal(patterns) = &token.kind else { return None };
    let regexes = Vec::from_iter(patterns.iter().map(|pattern| pattern.regex.as_str()));
    (!regexes.is_empty()).then(|| regexes.join("|"))
}

/// A production's rules, each with its place if that is not the end.
fn comments(production: &Production) -> Vec<String> {
    let comment = |rule: &Rule| match rule.placement {
        Placement::Before(at) => {
            format!("before {}: {}", production.occurrences[at].name, rule.text)
        }
        Placement::End => rule.text.clone(),
    };
    production.rules.iter().map(comment).collect()
}

/// Whether every sentence ends with this symbol, by the start symbol's own productions.
fn always_ends(cfg: &Cfg, marker: Sym) -> bool {
    let mut rules = cfg.rules.iter().filter(|rule| rule.lhs == cfg.start);
    rules.all(|rule| rule.rhs.last() == Some(&marker))
}

fn precedence(definition: &Definition) -> Precedence {
    let mut precedence = Precedence::default();
    let mut looser = Bits::new(definition.precedence.len());
    for (level, line) in definition.precedence.iter().enumerate() {
        precedence.assoc.push(match line.associativity {
            Associativity::Left => Assoc::Left,
            Associativity::Right => Assoc::Right,
            Associativity::None => Assoc::None,
        });
        precedence.tighter_than.push(looser.clone());
        looser.insert(level);
    }
    precedence
}

/// On a tie a terminal's own spelling wins, and then the pattern with the better reason.
fn lexer_of(tokens: &[&Symbol]) -> Result<Lexer, Fault> {
    let mut entries = vec![];
    for (terminal, token) in tokens.iter().enumerate() {
        entries.push((None, terminal, Pattern::Literal(token.name.clone())));
        let SymbolKind::Terminal(patterns) = &token.kind else { continue };
        for pattern in patterns {
            entries.push((Some(pattern.source), terminal, Pattern::Regex(pattern.regex.clone())));
        }
    }
    entries.sort_by_key(|&(source, ..)| source);
    let mut lexemes = Vec::from_iter(entries.iter().map(|&(_, own, _)| Lexeme::Token(own)));
    let mut patterns = Vec::from_iter(entries.into_iter().map(|(.., pattern)| pattern));
    lexemes.push(Lexeme::Skip);
    patterns.push(Pattern::Regex(r"\s".into()));
    let dfa = lexer::build(&patterns).map_err(|_| {
        Fault::error(tokens[0].span, "the terminals are too many or too intricate to tell apart")
            .help("simplify the patterns of the `%token` lines")
    })?;
    Ok(Lexer::of_definition(dfa, lexemes))
}
