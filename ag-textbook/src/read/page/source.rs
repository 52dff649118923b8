//! The cleaned text, and the way back from its offsets to those of the file.

use attrgram_engine::Span;

use crate::definition::{Expression, ExpressionKind, Statement};
use crate::{Definition, Fault};

#[derive(Default)]
pub struct Source {
    pub text: String,
    /// For each byte of `text`, the bytes of the file that it stands for.
    origins: Vec<(u32, u32)>,
}

/// What a typesetter's character stands for.
pub fn plain(c: char) -> Option<&'static str> {
    Some(match c {
        '–' | '−' | '‐' | '‑' => "-",
        '∗' => "*",
        '‘' | '’' | '′' | 'ʹ' | '´' => "'",
        '″' => "''",
        '“' | '”' | '„' => "\"",
        '∣' | '│' => "|",
        '⟨' | '〈' => "<",
        '⟩' | '〉' => ">",
        'ﬀ' => "ff",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        // Some books put a triangle before each rule.
        '▷' | '⊳' | '▹' | '►' | '▶' => "\t",
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' => "",
        '\t' | ' ' => return None,
        _ if c.is_whitespace() => " ",
        _ => return None,
    })
}

impl Source {
    /// Adds a text that stands for a part of the file.
    pub fn push(&mut self, text: &str, origin: Span) {
        self.text.push_str(text);
        self.origins.resize(self.text.len(), (origin.start as u32, origin.end as u32));
    }

    /// Adds a part of the file, in plain characters.
    pub fn copy(&mut self, file: &str, part: Span) {
        for (offset, c) in file[part.range()].char_indices() {
            let origin = Span::new(part.start + offset, part.start + offset + c.len_utf8());
            self.push(plain(c).unwrap_or(&file[origin.range()]), origin);
        }
    }

    fn relocate(&self, span: &mut Span) {
        let last = self.origins.last().map_or(0, |origin| origin.1);
        let start = self.origins.get(span.start).map_or(last, |origin| origin.0);
        let end = if span.is_empty() { start } else { self.origins[span.end - 1].1 };
        *span = Span::new(start as usize, end as usize);
    }

    pub fn relocate_fault(&self, fault: &mut Fault) {
        self.relocate(&mut fault.span);
        fault.labels.iter_mut().for_each(|(span, _)| self.relocate(span));
    }

    pub fn relocate_definition(&self, definition: &mut Definition) {
        definition.symbols.iter_mut().for_each(|symbol| self.relocate(&mut symbol.span));
        definition.attributes.iter_mut().for_each(|attribute| self.relocate(&mut attribute.span));
        for function in &mut definition.functions {
            self.relocate_expression(&mut function.body);
        }
        for production in &mut definition.productions {
            self.relocate(&mut production.span);
            production.occurrences.iter_mut().for_each(|symbol| self.relocate(&mut symbol.span));
            for rule in &mut production.rules {
                self.relocate(&mut rule.span);
                self.relocate_statement(&mut rule.statement);
            }
        }
    }

    fn relocate_statement(&self, statement: &mut Statement) {
        match statement {
            Statement::Assign(_, value)
            | Statement::Action(value)
            | Statement::Predicate(value) => {
                self.relocate_expression(value);
            }
            Statement::If(condition, then, otherwise) => {
                self.relocate_expression(condition);
                then.iter_mut().chain(otherwise).for_each(|inner| self.relocate_statement(inner));
            }
        }
    }

    fn relocate_expression(&self, expression: &mut Expression) {
        self.relocate(&mut expression.span);
        let parts: Vec<&mut Expression> = match &mut expression.kind {
            ExpressionKind::Unary(_, operand) => vec![operand],
            ExpressionKind::Binary(_, left, right) => vec![left, right],
            ExpressionKind::If(condition, then, otherwise) => vec![condition, then, otherwise],
            ExpressionKind::List(items)
            | ExpressionKind::Builtin(_, items)
            | ExpressionKind::Call(_, items)
            | ExpressionKind::Term(_, items) => items.iter_mut().collect(),
            _ => vec![],
        };
        for part in parts {
            self.relocate_expression(part);
        }
    }
}
