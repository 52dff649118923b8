//! Tokens, nonterminals and the start symbol.

use super::{Body, Mention, Resolver};
use crate::fault::Place;
use crate::model::{LayoutToken, Symbol, SymbolId, SymbolKind};
use crate::notation::syntax::{Name, Word};

impl Resolver<'_> {
    pub(super) fn declare_symbols(&mut self) -> Option<()> {
        for (layer, part) in self.parts.iter().enumerate() {
            for token in &part.rules.tokens {
                if let Some(&earlier) = self.symbols.get(&token.name.text) {
                    let message = format!("`{}` is declared twice", token.name.text);
                    self.faults
                        .error(token.name.span, message)
                        .label(self.grammar.symbols[earlier].place, "first here");
                    continue;
                }
                let kind = SymbolKind::Pattern(token.pattern.clone(), vec![]);
                let id =
                    self.add_symbol(token.name.text.clone(), kind, token.name.span.into(), layer);
                self.grammar.symbols[id].docs = token.docs.clone();
                self.grammar.lexis.openers.extend(token.then.clone().map(|then| (id, then)));
            }
            for alternative in &part.rules.alternatives {
                let Name { text, span } = &alternative.lhs;
                match self.symbols.get(text).map(|&id| &self.grammar.symbols[id]) {
                    Some(token) if token.is_token() => {
                        let fault = self.faults.error(
                            *span,
                            format!("`{text}` is a token, so it cannot have productions"),
                        );
                        fault
                            .label(token.place, "declared as a token here")
                            .help("rename one of the two");
                    }
                    Some(_) => {}
                    None => {
                        let id = self.add_symbol(
                            text.clone(),
                            SymbolKind::Nonterminal,
                            (*span).into(),
                            layer,
                        );
                        self.grammar.symbols[id].docs = alternative.docs.clone();
                    }
                }
            }
        }
        let Some(first) = self.grammar.symbols.position(Symbol::is_nonterminal) else {
            let place = self.parts[self.grammar.own_layer()].layer.place;
            self.faults
                .error(place, "this grammar has no productions")
                .help("add a block such as `rules! { S -> \"a\" }` to the module");
            return None;
        };
        let named = self.parts.iter().rev().find_map(|part| part.options.start.as_ref());
        self.grammar.start = named.and_then(|name| self.nonterminal(name)).unwrap_or(first);
        Some(())
    }

    pub(super) fn add_symbol(
        &mut self,
        name: String,
        kind: SymbolKind,
        place: Place,
        layer: usize,
    ) -> SymbolId {
        let id = self.grammar.symbols.next_id();
        if !matches!(kind, SymbolKind::Group(_) | SymbolKind::Choice(_)) {
            self.symbols.insert(name.clone(), id);
        }
        self.grammar.symbols.push(Symbol {
            name,
            kind,
            place,
            layer,
            productions: vec![],
            attributes: vec![],
            docs: vec![],
        });
        id
    }

    /// The symbol called `name`, or `name` less a subscript, among those that `layer` knows.
    pub(super) fn subscripted(&self, name: &str, layer: usize) -> Option<SymbolId> {
        let shortest = name.trim_end_matches(|c: char| c.is_ascii_digit()).len();
        let found = || {
            (shortest..=name.len()).rev().filter_map(|end| self.symbols.get(&name[..end]).copied())
        };
        found()
            .find(|&id| self.sees(layer, self.grammar.symbols[id].layer))
            .or_else(|| found().next())
    }

    /// A base's equations were compiled with its own start symbol as the type of `root`.
    pub(super) fn check_roots(&mut self, bodies: &[Body]) {
        let definitions = bodies.iter().flat_map(|body| &body.definitions);
        let rooted = definitions.filter(|definition| definition.mentions.contains(&Mention::Root));
        let start = &self.grammar.symbols[self.grammar.start].name;
        let differs = |&layer: &usize| {
            let seen = || {
                (0..self.parts.len())
                    .filter(|&other| self.sees(layer, other))
                    .map(|other| &self.parts[other])
            };
            let first = || seen().find_map(|part| Some(&part.rules.alternatives.first()?.lhs));
            let theirs = seen().rev().find_map(|part| part.options.start.as_ref()).or_else(first);
            layer != self.grammar.own_layer() && theirs.is_some_and(|name| name.text != *start)
        };
        if let Some(layer) =
            rooted.map(|definition| self.grammar.equations[definition.equation].layer).find(differs)
        {
            let base = &self.grammar.layers[layer];
            let message = format!(
                "`{}` reads `root`, so the start symbol cannot change to `{start}`",
                base.name
            );
            self.faults
                .error(base.place, message)
                .help("add productions to the base's start symbol instead");
        }
    }

    /// Whether `layer` is `other` or builds on it.
    pub(super) fn sees(&self, layer: usize, other: usize) -> bool {
        layer == other || self.grammar.layers[layer].bases.contains(&other)
    }

    /// The symbol that a word on a right side means. A literal is declared by its first use.
    pub(super) fn word(&mut self, word: &Word, layer: usize) -> Option<SymbolId> {
        let kind = match word {
            Word::Literal(literal) => SymbolKind::Literal(literal.value()),
            Word::Error(_) => SymbolKind::Error,
            Word::Layout(token, _) => SymbolKind::Layout(*token),
            Word::Choice(members, place) => return self.choice(members, *place, layer),
            Word::Name(name) => {
                return self.subscripted(&name.text, layer).or_else(|| self.undeclared(name));
            }
        };
        let known = self.symbols.get(&word.shown()).copied();
        Some(known.unwrap_or_else(|| self.add_symbol(word.shown(), kind, word.place(), layer)))
    }

    pub(super) fn nonterminal(&mut self, name: &Name) -> Option<SymbolId> {
        let id = self.symbols.get(&name.text).copied().or_else(|| self.undeclared(name))?;
        if self.grammar.symbols[id].is_token() {
            let help = format!(
                "a token's attributes are declared with it: `token {} = r\"...\" {{ name: Type = ... }}`",
                name.text
            );
            self.faults
                .error(
                    name.span,
                    format!("`{}` is a token, and a nonterminal is needed here", name.text),
                )
                .help(help);
            return None;
        }
        Some(id)
    }

    /// The `E1` that `E_1` stands for, if `E` is a symbol.
    pub(super) fn without_underscore(&self, name: &str) -> Option<String> {
        let (symbol, subscript) = name.rsplit_once('_')?;
        let is_number = !subscript.is_empty() && subscript.bytes().all(|b| b.is_ascii_digit());
        (is_number && self.symbols.contains_key(symbol)).then(|| format!("{symbol}{subscript}"))
    }

    fn undeclared(&mut self, Name { text, span }: &Name) -> Option<SymbolId> {
        let help = match text.as_str() {
            "syn" | "inh" | "context" | "chain" | "collect" | "token" | "skip" | "soft"
            | "brackets" | "describe" | "left" | "right" | "nonassoc" => {
                "if a declaration starts here, end the production before it with `;`".into()
            }
            "ε" | "ϵ" => format!("write `%empty`; an `.sdd` file takes `{text}` as it is"),
            "λ" | "Λ" | "eps" | "epsilon" | "empty" => {
                "an empty right side is written `%empty`".into()
            }
            _ if let Some(token) = LayoutToken::known_as(text) => format!(
                "write `%{}` for the token that layout makes, or declare it with `token {text} = r\"...\";`",
                token.word()
            ),
            _ => format!(
                "give it productions, declare it with `token {text} = r\"...\";`, or write `\"{text}\"` for a literal"
            ),
        };
        if let Some(joined) = self.without_underscore(text) {
            self.faults
                .error(*span, "a subscript follows its symbol directly")
                .help(format!("write `{joined}`; an `.sdd` file takes `{text}` as it is"));
            return None;
        }
        let stem = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let fault =
            self.faults.error(*span, format!("`{text}` is neither a token nor a nonterminal"));
        fault.help(help).suggest(
            stem,
            self.symbols.keys().map(String::as_str).filter(|name| !name.starts_with(['"', '%'])),
        );
        None
    }
}
