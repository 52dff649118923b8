//! Reads the lines of one production, and changes lexers where its rules start and end.

use attrgram_engine::Span;

use super::starts::{Distance, Lookahead};
use super::words::Piece;
use super::written::{Alternative, Layout, MAX_SYMBOLS, Outcome, Word, too_many_symbols};
use crate::Fault;
use crate::read::faults::shown;
use crate::read::names::{MAX_NAME, is_letter};
use crate::read::page::Line;
use crate::read::rules::{Block, Token, stray, unclosed_quote};
use crate::read::scanner::Scanner;

pub struct Reader<'s, 'a> {
    text: &'a str,
    words: &'s Scanner<'a, Piece>,
    lookahead: &'s Lookahead<'s, 'a>,
    layout: &'s mut Layout,
    /// The alternatives so far, of which the last is being read.
    alternatives: Vec<Alternative>,
    /// The first of them on the last line that had symbols.
    row: usize,
    /// The rules that are being read, with the number of braces that are open in them.
    open: Option<(Block, usize)>,
}

impl<'s, 'a> Reader<'s, 'a> {
    pub fn read(
        words: &'s Scanner<'a, Piece>,
        lookahead: &'s Lookahead<'s, 'a>,
        layout: &'s mut Layout,
        left: Span,
        lines: &[Line],
    ) -> Outcome {
        let text = lookahead.text;
        let mut reader =
            Reader { text, words, lookahead, layout, alternatives: vec![], row: 0, open: None };
        let arrow = text[left.end..lines[0].span.start].trim_start();
        let end = lines[0].span.start;
        reader.begin(reader.bare(left), Span::new(end - arrow.len(), end))?;
        let has_brace = |line: &Line| {
            text[line.span.range()].contains('{')
                && words.all(line.span).any(|(piece, _)| piece == Piece::OpenBrace)
        };
        let has_braces = lines.len() > 1 && lines.iter().any(has_brace);
        reader.rest_of_line(lines[0].span)?;
        for line in &lines[1..] {
            reader.start_line(line, has_braces)?;
            reader.rest_of_line(line.span)?;
        }
        if let Some((block, _)) = reader.open.as_ref().filter(|(block, _)| block.is_braced) {
            let brace = Span::new(block.span.start, block.span.start + 1);
            let help =
                "end the rules with `}`; a brace that is a terminal goes in quotes, as in `'{'`";
            return Err(Fault::error(brace, "this `{` is not closed").help(help).into());
        }
        reader.close_rules();
        reader.layout.alternatives.append(&mut reader.alternatives);
        Ok(())
    }

    fn bare(&self, span: Span) -> Word {
        Word { text: self.text[span.range()].into(), is_quoted: false, span }
    }

    fn current(&mut self) -> &mut Alternative {
        self.alternatives.last_mut().expect("a production starts with an alternative")
    }

    fn begin(&mut self, left: Word, opening: Span) -> Outcome {
        if left.text.chars().count() > MAX_NAME {
            let message = format!("a name has at most {MAX_NAME} characters");
            return Err(Fault::error(left.span, message).into());
        }
        self.alternatives.push(Alternative {
            left,
            right: vec![],
            blocks: vec![],
            precedence: None,
            opening,
        });
        Ok(())
    }

    /// Decides whether a line after the first has rules, an alternative or more symbols.
    fn start_line(&mut self, line: &Line, has_braces: bool) -> Outcome {
        let text = &self.text[line.span.range()];
        let is_alternative = text.starts_with('|') && !text.starts_with("||");
        if let Some((block, _)) = &mut self.open {
            block.tokens.push((Token::LineEnd, Span::new(block.span.end, block.span.end)));
            self.row = self.alternatives.len();
            return Ok(());
        }
        let last = self.alternatives.len() - 1;
        let alternative = &self.alternatives[last];
        let is_bare = alternative.right.is_empty() && alternative.blocks.is_empty();
        let may_go_on = (has_braces || is_bare) && !line.is_labelled;
        let distance = if may_go_on { Distance::Gap } else { Distance::Line };
        if is_alternative {
            self.row = last + 1;
        } else if self.lookahead.starts_rule(line.span, distance, alternative) {
            self.open_rules(self.row.min(last), line.span.start, false);
        } else if text.starts_with('{') || (may_go_on && self.has_symbols(line)) {
            self.row = last;
        } else {
            let help = "a rule is `X.a = value`, and an alternative starts with `|`; a right side \
                goes on over several lines only if its rules are in braces, and the lines are indented";
            let fault = Fault::error(line.span, "this line is neither a production nor a rule");
            return Err(fault.help(help).into());
        }
        Ok(())
    }

    /// Whether a line may be a part of a right side, and no remark or production without its arrow.
    fn has_symbols(&self, line: &Line) -> bool {
        let words: Vec<&str> =
            self.words.all(line.span).map(|(_, span)| &self.text[span.range()]).collect();
        match words[..] {
            ["..." | "…"] => false,
            _ if line.is_indented => true,
            [name, "=" | ":=" | ":" | ">", ..] if self.lookahead.is_nonterminal(name) => false,
            _ => words.iter().any(|word| *word == "{" || self.lookahead.is_nonterminal(word)),
        }
    }

    fn rest_of_line(&mut self, mut rest: Span) -> Outcome {
        loop {
            let end = if self.open.is_some() { self.rule_token(rest)? } else { self.word(rest)? };
            let Some(end) = end else { return Ok(()) };
            rest.start = end;
        }
    }

    /// Starts a block of rules for the alternatives from `first` on.
    fn open_rules(&mut self, first: usize, start: usize, is_braced: bool) {
        for alternative in &mut self.alternatives[first..] {
            alternative.blocks.push((alternative.right.len(), self.layout.blocks.len()));
        }
        self.open = Some((Block { tokens: vec![], span: Span::new(start, start), is_braced }, 0));
    }

    fn close_rules(&mut self) {
        self.layout.blocks.extend(self.open.take().map(|(block, _)| block));
    }

    /// Reads one token of the open rules, and tells where to go on.
    fn rule_token(&mut self, rest: Span) -> Outcome<Option<usize>> {
        let Some((token, span)) = self.lookahead.tokens.first(rest) else { return Ok(None) };
        let Some((block, depth)) = &mut self.open else { return Ok(None) };
        // In `E.code = a | b`, a bar was meant to be two.
        let ends_rules = || {
            let starts_line = matches!(block.tokens.last(), Some((Token::LineEnd, _)));
            let mut later = self.words.all(Span::new(span.end, rest.end)).take(MAX_SYMBOLS);
            starts_line
                || later
                    .any(|(_, span)| ["=", ":=", "←", "print"].contains(&&self.text[span.range()]))
        };
        let is_argument = matches!(block.tokens.last(), Some((Token::Sign("("), _)));
        match token {
            Token::Unclosed => return Err(unclosed_quote(span).into()),
            Token::Stray('|') if !block.is_braced && *depth == 0 && !is_argument => {
                if !ends_rules() {
                    return Err(stray('|', span, None).into());
                }
                self.row = self.alternatives.len();
                self.close_rules();
                return Ok(Some(span.start));
            }
            Token::Sign("}") if block.is_braced && *depth == 0 => {
                block.span.end = span.end;
                self.close_rules();
                return Ok(Some(span.end));
            }
            Token::Sign("{") => *depth += 1,
            Token::Sign("}") => *depth = depth.saturating_sub(1),
            _ => {}
        }
        block.span.end = span.end;
        block.tokens.push((token, span));
        Ok(Some(span.end))
    }

    /// Reads one word of the right side, and tells where to go on.
    fn word(&mut self, rest: Span) -> Outcome<Option<usize>> {
        let Some((piece, span)) = self.words.first(rest) else { return Ok(None) };
        let last = self.alternatives.len() - 1;
        match piece {
            Piece::Bare => return self.bare_word(rest, span),
            Piece::Quoted(None) => return Err(unclosed_quote(span).into()),
            Piece::Quoted(Some(text)) => self.push(Word { text, is_quoted: true, span })?,
            Piece::Bar => {
                let left = self.current().left.clone();
                self.begin(left, span)?;
            }
            Piece::OpenBrace => self.open_rules(last, span.start, true),
            Piece::CloseBrace => {
                let fault = Fault::error(span, "this `}` closes nothing");
                return Err(fault
                    .help("start the rules with `{`, or write `'}'` for a terminal")
                    .into());
            }
            Piece::Arrow => self.second_arrow(span)?,
            Piece::Precedence => return self.precedence(span, rest).map(Some),
        }
        Ok(Some(span.end))
    }

    /// Takes a name or a sign for a symbol, unless a rule starts with it.
    fn bare_word(&mut self, rest: Span, span: Span) -> Outcome<Option<usize>> {
        let last = self.alternatives.len() - 1;
        let alternative = &self.alternatives[last];
        let blanks = &self.text[rest.start..span.start];
        let is_gap = (blanks.len() > 1 || blanks == "\t") && !alternative.right.is_empty();
        let rest = Span::new(span.start, rest.end);
        let text = &self.text[rest.range()];
        if is_gap && is_row_number(text) {
            return Ok(None);
        }
        if text.starts_with(|c| is_letter(c) || c == '<') {
            let distance = if is_gap { Distance::Gap } else { Distance::Near };
            let start = after_rule_label(text).map_or(span.start, |after| rest.end - after.len());
            if start > span.start || self.lookahead.starts_rule(rest, distance, alternative) {
                self.open_rules(last, start, false);
                return Ok(Some(start));
            }
            if let Some(span) = self.lookahead.stray_attribute(rest) {
                let message = format!(
                    "{} stands among the symbols of the right side",
                    shown(&self.text[span.range()])
                );
                let help =
                    "put its rule in `{ }`; if these are three symbols, put blanks around the dot";
                return Err(Fault::error(span, message).help(help).into());
            }
            if is_gap && self.lookahead.may_be_prose(rest) {
                let help = "write a rule such as `E.val = T.val`, put `//` before a comment, or leave one blank between symbols";
                return Err(Fault::error(rest, "these words may be symbols, or a rule in prose")
                    .help(help)
                    .into());
            }
            if !alternative.right.is_empty() && self.lookahead.may_be_action(rest) {
                let name = &self.text[span.range()];
                let message = format!("this {} may start a rule, or be a terminal", shown(name));
                let help = format!("put a rule in `{{ }}`, or write `'{name}'` for a terminal");
                return Err(Fault::error(span, message).help(help).into());
            }
        }
        self.push(self.bare(span))?;
        Ok(Some(span.end))
    }

    fn push(&mut self, word: Word) -> Outcome {
        if self.current().right.len() == MAX_SYMBOLS {
            return Err(too_many_symbols(word.span).into());
        }
        self.current().right.push(word);
        Ok(())
    }

    /// After a closing brace, another production may start on the same line.
    fn second_arrow(&mut self, arrow: Span) -> Outcome {
        let alternative = self.current();
        let after_rules = alternative.blocks.last().map_or(0, |&(before, _)| before);
        let left = match &alternative.right[after_rules..] {
            _ if alternative.blocks.is_empty() => None,
            [left] => Some(left.clone()),
            [mark, left] if mark.text == "," || mark.text == ";" => Some(left.clone()),
            _ => None,
        };
        let Some(left) = left.filter(|left| !left.is_quoted && left.text.starts_with(is_letter))
        else {
            let help = "start a new line for a new production, or put a terminal in quotes";
            return Err(Fault::error(arrow, "this production already has an arrow")
                .help(help)
                .into());
        };
        alternative.right.truncate(after_rules);
        self.row = self.alternatives.len();
        self.begin(left, arrow)
    }

    fn precedence(&mut self, keyword: Span, rest: Span) -> Outcome<usize> {
        let word = match self.words.first(Span::new(keyword.end, rest.end)) {
            Some((Piece::Bare, span)) => self.bare(span),
            Some((Piece::Quoted(Some(text)), span)) => Word { text, is_quoted: true, span },
            _ => {
                let fault = Fault::error(keyword, "`%prec` needs a terminal after it");
                return Err(fault.help("write it as in `E -> - E1 %prec UMINUS`").into());
            }
        };
        let end = word.span.end;
        if self.current().precedence.replace(word).is_some() {
            let fault = Fault::error(keyword, "this production already has a `%prec`");
            return Err(fault.help("keep one of them").into());
        }
        Ok(end)
    }
}

/// `(3)`, at the end of a line.
fn is_row_number(text: &str) -> bool {
    let number = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    number.is_some_and(|number| number.len() < 4 && number.parse::<u32>().is_ok())
}

/// After a `Semantic rule:` that shares its line with the production.
fn after_rule_label(text: &str) -> Option<&str> {
    let labels = ["semantic rule:", "semantic rules:", "semantic action:", "semantic actions:"];
    let is_here = |label: &&str| {
        text.get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label))
    };
    labels.into_iter().find(is_here).map(|label| &text[label.len()..])
}
