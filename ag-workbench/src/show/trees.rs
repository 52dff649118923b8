//! What follows from a left parse: the parse tree, the syntax tree and the derivations.

use std::collections::HashSet;

use attrgram_engine::Ast;
use attrgram_syntax::lr::{Rule, Sym};

use crate::grammar::Grammar;
use crate::tokens::Token;

/// The terminals that a syntax tree's shape makes needless.
const PUNCTUATION: [&str; 9] = ["(", ")", "[", "]", "{", "}", ",", ";", "$"];
/// Terminals that stand for values, even where no rule has one alone.
const OPERANDS: [&str; 7] = ["id", "ident", "identifier", "name", "num", "number", "var"];
/// The most symbols that one derivation shows. Its size is the square of the input's.
const MAX_DERIVED: usize = 1_000_000;

/// An input that has been parsed.
pub struct Parsed<'a> {
    pub grammar: &'a Grammar,
    pub text: &'a str,
    pub tokens: &'a [Token],
}

/// A child, while its parent is made.
enum Child<T> {
    Token(Token),
    Made(T),
}

/// A node that still lacks some children.
struct Open<'a, T> {
    rule: &'a Rule,
    children: Vec<Child<T>>,
}

impl Parsed<'_> {
    /// Makes something of each node from its nonterminal and its children, without recursion.
    fn fold<T>(
        &self,
        left_parse: &[usize],
        mut make: impl FnMut(&str, Vec<Child<T>>) -> T,
    ) -> Option<T> {
        let cfg = &self.grammar.cfg;
        let mut tokens = self.tokens.iter().copied();
        let mut nodes =
            left_parse.iter().map(|&id| Open { rule: &cfg.rules[id], children: vec![] });
        let mut node = nodes.next()?;
        let mut ancestors = vec![];
        loop {
            match node.rule.rhs.get(node.children.len()) {
                Some(Sym::Terminal(_)) => node.children.push(Child::Token(tokens.next()?)),
                Some(Sym::Nonterminal(_)) => {
                    ancestors.push(node);
                    node = nodes.next()?;
                }
                None => {
                    let made = make(&cfg.nonterminals[node.rule.lhs], node.children);
                    let Some(parent) = ancestors.pop() else { return Some(made) };
                    node = parent;
                    node.children.push(Child::Made(made));
                }
            }
        }
    }

    /// Whether a token has more to it than its terminal says.
    fn has_text(&self, token: Token) -> bool {
        let grammar = self.grammar;
        let is_fixed = grammar.layout_token(token.terminal).is_some()
            || grammar.caseless.contains(&token.terminal);
        !is_fixed && self.text[token.span.range()] != grammar.texts[token.terminal]
    }

    fn leaf(&self, token: Token) -> Ast {
        let name = &self.grammar.texts[token.terminal];
        if self.has_text(token) {
            Ast::leaf(name, &self.text[token.span.range()])
        } else {
            Ast::node(name, [])
        }
    }

    pub fn parse_tree(&self, left_parse: &[usize]) -> Ast {
        let node = |name: &str, children: Vec<Child<Ast>>| {
            let empty = children.is_empty().then(|| Ast::node("ε", []));
            let children = children.into_iter().map(|child| match child {
                Child::Token(token) => self.leaf(token),
                Child::Made(made) => made,
            });
            Ast::node(name, children.chain(empty))
        };
        self.fold(left_parse, node).expect("a left parse fits its tokens")
    }

    /// The parse tree without brackets, separators and single-child nodes, and with each operator
    /// lifted into its parent.
    pub fn syntax_tree(&self, left_parse: &[usize]) -> Ast {
        let Grammar { cfg, texts, .. } = self.grammar;
        let alone: HashSet<&[Sym]> =
            cfg.rules.iter().map(|rule| &rule.rhs[..]).filter(|rhs| rhs.len() == 1).collect();
        let is_sign = |token: Token| !texts[token.terminal].contains(char::is_alphanumeric);
        let is_operand = |token: Token| {
            let is_word_alone =
                !is_sign(token) && alone.contains(&[Sym::Terminal(token.terminal)][..]);
            self.has_text(token)
                || is_word_alone
                || OPERANDS.contains(&&*texts[token.terminal].to_lowercase())
        };
        let is_punctuation = |token: Token| {
            PUNCTUATION.contains(&&*texts[token.terminal])
                || self.grammar.layout_token(token.terminal).is_some()
        };
        // A node gives a tree, or an operator if that is all it has, as with `Op -> +`.
        let node = |name: &str, mut children: Vec<Child<Option<Child<Ast>>>>| {
            children
                .retain(|child| !matches!(child, Child::Token(token) if is_punctuation(*token)));
            let flatten = |child| match child {
                Child::Made(made) => made,
                Child::Token(token) => Some(Child::Token(token)),
            };
            let mut children: Vec<Child<Ast>> = children.into_iter().filter_map(flatten).collect();
            if children.len() < 2 {
                return children.pop();
            }
            let mut operators = vec![];
            let mut operands = vec![];
            for child in children {
                match child {
                    Child::Token(token) if is_operand(token) => operands.push(self.leaf(token)),
                    Child::Token(token) => operators.push(&*texts[token.terminal]),
                    Child::Made(made) => operands.push(made),
                }
            }
            let label = if operators.is_empty() { name.into() } else { operators.join("-") };
            Some(Child::Made(Ast::node(label, operands)))
        };
        match self.fold(left_parse, node).flatten() {
            Some(Child::Made(tree)) => tree,
            Some(Child::Token(token)) => self.leaf(token),
            None => Ast::node("ε", []),
        }
    }

    /// Each sentential form. `rules` is the left parse, or for a rightmost derivation its mirror.
    pub fn derivation(&self, rules: &[usize], is_rightmost: bool) -> Vec<Vec<String>> {
        let cfg = &self.grammar.cfg;
        let mut size = 0;
        let mut form = vec![Sym::Nonterminal(cfg.start)];
        let mut rows = vec![vec![String::new(), self.grammar.symbols(&form)]];
        for (step, &rule) in rules.iter().enumerate() {
            let mut open = (0..form.len()).filter(|&at| matches!(form[at], Sym::Nonterminal(_)));
            let Some(at) = (if is_rightmost { open.next_back() } else { open.next() }) else {
                break;
            };
            form.splice(at..=at, cfg.rules[rule].rhs.iter().copied());
            size += 1 + form.len();
            if size > MAX_DERIVED {
                rows.push(vec!["⇒".into(), format!("… {} more steps", rules.len() - step)]);
                break;
            }
            rows.push(vec![
                "⇒".into(),
                self.grammar.symbols(&form),
                format!("by {}", self.grammar.numbered(rule)),
            ]);
        }
        rows
    }
}
