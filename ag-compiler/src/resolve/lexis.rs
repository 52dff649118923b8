//! Looks up the symbols that `soft`, `brackets` and `describe` name, and checks the use of layout.

use syn::LitStr;

use super::Resolver;
use crate::model::{LayoutToken, SymbolId};
use crate::notation::syntax::Word;

impl Resolver<'_> {
    /// The productions must have been read, since their literals are declared by use.
    pub(super) fn lexis(&mut self) {
        for (layer, part) in self.parts.iter().enumerate() {
            let lexis = &mut self.grammar.lexis;
            lexis.skips.extend(part.rules.skips.iter().map(|skip| (layer, skip.clone())));
            lexis.ignore_case |= part.options.ignore_case;
            if let Some(is_skipped) = part.options.whitespace {
                lexis.keeps_whitespace = !is_skipped;
            }
            self.soften(&part.rules.soft);
            part.rules.brackets.iter().for_each(|pair| self.brackets(pair));
            self.descriptions(&part.rules.descriptions);
        }
        self.check_blocks();
    }

    fn soften(&mut self, words: &[Word]) {
        let mut words = words.iter();
        while let Some(word) = words.next() {
            if word.shown() == "skip" && !self.symbols.contains_key("skip") {
                self.faults
                    .error(word.place(), "a skip cannot be soft")
                    .help("declare it apart, as `skip r\"...\";`: a skip competes everywhere");
                // Its pattern.
                words.next();
                continue;
            }
            let token = self.known_token(word, "be soft");
            self.grammar.lexis.soft.extend(token);
        }
    }

    fn brackets(&mut self, pair: &[Word; 2]) {
        let [open, close] = pair.each_ref().map(|word| self.known_token(word, "be a bracket"));
        let (Some(open), Some(close)) = (open, close) else { return };
        if let Some(word) = pair.iter().find(|word| matches!(word, Word::Layout(..))) {
            self.faults
                .error(word.place(), format!("`{}` cannot be a bracket", word.shown()))
                .help("remove this pair: brackets are the tokens between which there is no layout");
        } else if open == close {
            self.faults
                .error(pair[1].place(), format!("`{}` cannot close itself", pair[1].shown()))
                .note("the lexer counts the open brackets, and could not tell which of the two this is")
                .help("remove this pair. With `soft %newline;` a line goes on wherever it cannot end");
        } else if is_opener(&pair[1]) {
            let [open, close] = pair.each_ref().map(Word::shown);
            self.faults.error(pair[1].place(), format!("`{close}` cannot close `{open}`")).help(
                r#"write each opener and then its closer, as in `brackets "(" ")" "[" "]";`"#,
            );
        } else {
            self.grammar.lexis.brackets.push([open, close]);
        }
    }

    /// Those of one layer, which replace those of its bases.
    fn descriptions(&mut self, descriptions: &[(Word, LitStr)]) {
        for (index, (word, text)) in descriptions.iter().enumerate() {
            let Some(symbol) = self.known_symbol(word) else { continue };
            let mut earlier = descriptions[..index].iter().map(|(other, _)| other);
            if let Some(first) = earlier.find(|other| other.shown() == word.shown()) {
                self.faults
                    .error(word.place(), format!("`{}` is described twice", word.shown()))
                    .label(first.place(), "first here")
                    .help("remove one");
            } else if text.value().trim().is_empty() {
                self.faults
                    .error(text.span(), "a description cannot be empty")
                    .help("write what follows \"expected\" in a syntax error, such as \"a name\"");
            } else if text.value().contains(char::is_control) {
                self.faults
                    .error(
                        text.span(),
                        "a description cannot have a line end or a control character",
                    )
                    .help("write a few words, such as \"a name\": they stand inside a sentence");
            }
            self.grammar.lexis.descriptions.insert(symbol, text.value());
        }
    }

    /// `%indent` and `%dedent` come in pairs, so one without the other could never be parsed.
    fn check_blocks(&mut self) {
        let indent = self.grammar.layout_token(LayoutToken::Indent);
        let dedent = self.grammar.layout_token(LayoutToken::Dedent);
        let (present, absent) = match (indent, dedent) {
            (Some(indent), None) => (&self.grammar.symbols[indent], "%dedent"),
            (None, Some(dedent)) => (&self.grammar.symbols[dedent], "%indent"),
            _ => return,
        };
        self.faults
            .error(present.place, format!("this grammar has `{}`, but no `{absent}`", present.name))
            .note("each block that `%indent` opens is closed by a `%dedent`")
            .help("write a block as `%newline %indent Stmt+ %dedent`");
    }

    fn known_token(&mut self, word: &Word, purpose: &str) -> Option<SymbolId> {
        let symbol = self.known_symbol(word)?;
        if !self.grammar.symbols[symbol].is_token() {
            let name = word.shown();
            self.faults
                .error(
                    word.place(),
                    format!("`{name}` is a nonterminal, and only a token can {purpose}"),
                )
                .help("list its tokens instead");
            return None;
        }
        Some(symbol)
    }

    fn known_symbol(&mut self, word: &Word) -> Option<SymbolId> {
        let name = word.shown();
        let known = self.symbols.get(&name).copied();
        if known.is_some() {
            return known;
        }
        let is_name = matches!(word, Word::Name(_));
        let message = match is_name {
            true => format!("`{name}` is neither a token nor a nonterminal"),
            false => format!("no production has `{name}`"),
        };
        let fault = self.faults.error(word.place(), message);
        let as_literal = format!("\"{name}\"");
        if is_name && self.symbols.contains_key(&as_literal) {
            fault.help(format!("a literal is written in quotes: `{as_literal}`"));
        } else {
            let spellings = self.symbols.keys().map(String::as_str);
            fault.help("remove it here, or use it in a production").suggest(&name, spellings);
        }
        None
    }
}

fn is_opener(word: &Word) -> bool {
    matches!(word, Word::Literal(text) if ["(", "[", "{"].contains(&text.value().as_str()))
}
