//! Cuts EBNF into words.

use attrgram_engine::Span;

use super::brackets::{self, Bracket};
use super::chars::{self, Chars};
use super::style::{DEFINERS, Style, is_blank, is_name};
use crate::bnf::Faults;

/// Why the reading stopped, and where.
pub type Refusal = (Span, String);

/// Other ways to write a sign. All but the dots are from ISO 14977.
const SYNONYMS: [(&str, char); 8] = [
    ("(/", '['),
    ("/)", ']'),
    ("(:", '{'),
    (":)", '}'),
    ("/", '|'),
    ("!", '|'),
    ("...", '…'),
    ("..", '…'),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word {
    /// One word of a name.
    Name(String),
    /// A whole name, from between `<` and `>`.
    Angled(String),
    Text(String),
    Class(Chars),
    /// From between `?` and `?`.
    Special(String),
    Number(usize),
    Defines,
    Sign(char),
}

pub struct Placed {
    pub word: Word,
    pub span: Span,
    pub starts_line: bool,
}

struct Scanner<'a> {
    text: &'a str,
    style: &'a Style<'a>,
    faults: &'a mut Faults,
    at: usize,
    starts_line: bool,
    words: Vec<Placed>,
    has_told_of_escapes: bool,
}

/// Comments, the numbers of rules and notes such as `[ wfc: ]` are left out.
pub fn words(text: &str, style: &Style, faults: &mut Faults) -> Result<Vec<Placed>, Refusal> {
    let mut scanner = Scanner {
        text,
        style,
        faults,
        at: style.title,
        starts_line: true,
        words: Vec::new(),
        has_told_of_escapes: false,
    };
    while let Some(first) = text[scanner.at..].chars().next() {
        let start = scanner.at;
        let (word, length) = scanner
            .word(first)
            .map_err(|message| (Span::new(start, start + first.len_utf8()), message.to_string()))?;
        scanner.at += length;
        if let Some(word) = word {
            let starts_line = std::mem::take(&mut scanner.starts_line);
            scanner.words.push(Placed { word, span: Span::new(start, scanner.at), starts_line });
        } else {
            scanner.starts_line |= text[start..scanner.at].contains(['\n', '\r']);
        }
    }
    Ok(scanner.words)
}

/// A word, if it matters, and its length.
type Scanned = Result<(Option<Word>, usize), &'static str>;

impl Scanner<'_> {
    fn word(&mut self, first: char) -> Scanned {
        let text = &self.text[self.at..];
        let run = |from: usize, belongs: fn(char) -> bool| {
            text[from..].find(|c| !belongs(c)).map_or(text.len(), |length| from + length)
        };
        let found = |word, length| Ok((Some(word), length));
        if is_blank(first) {
            Ok((None, run(0, is_blank)))
        } else if let Some(length) = self.heading() {
            Ok((None, length))
        } else if let Some(comment) = text.strip_prefix("/*") {
            Ok((None, comment.find("*/").ok_or("this comment has no closing `*/`")? + 4))
        } else if text.starts_with("(*") {
            Ok((None, nested_comment(text).ok_or("this comment has no closing `*)`")?))
        } else if text.starts_with("#x") && run(2, |c| c.is_ascii_hexdigit()) > 2 {
            let end = run(2, |c| c.is_ascii_hexdigit());
            let code = chars::read(&text[..end], false).as_ref().and_then(chars::single);
            found(Word::Text(code.ok_or("no character has this code")?.into()), end)
        } else if text.starts_with("//") || text.starts_with("<?") || first == '#' {
            Ok((None, run(0, |c| c != '\n')))
        } else if let Some(&(written, sign)) = SYNONYMS.iter().find(|(s, _)| text.starts_with(s)) {
            found(Word::Sign(sign), written.len())
        } else if let Some(definer) = DEFINERS.iter().find(|sign| text.starts_with(**sign)) {
            found(Word::Defines, definer.len())
        } else if let Some(index) = "\"'`“‘”’".chars().position(|quote| quote == first) {
            self.literal(first, ['"', '\'', '`', '”', '’', '”', '’'][index])
        } else if first == '[' {
            self.bracket()
        } else if let Some(inside) = self.special() {
            found(Word::Special(inside.trim().into()), inside.len() + 2)
        } else if first == '<' {
            let end = run(1, |c| is_name(c) || " -'/.".contains(c));
            let words = Vec::from_iter(text[1..end].split_whitespace());
            match text[end..].starts_with('>') && !words.is_empty() {
                true => found(Word::Angled(words.join(" ")), end + 1),
                false => found(Word::Sign('<'), 1),
            }
        } else if is_name(first) {
            let name = name(text);
            match (name, name.parse()) {
                ("ε" | "ϵ", _) => found(Word::Text(String::new()), name.len()),
                (_, Ok(number)) => found(Word::Number(number), name.len()),
                _ => found(Word::Name(name.into()), name.len()),
            }
        } else {
            found(Word::Sign(first), first.len_utf8())
        }
    }

    /// A heading is not indented, and the rule before it is complete.
    fn heading(&self) -> Option<usize> {
        let last = self.words.last().map(|placed| &placed.word);
        let awaits_more = matches!(last, Some(Word::Defines | Word::Sign('|' | ',')));
        let is_placed = self.text[..self.at].ends_with('\n') && !awaits_more;
        is_placed.then(|| self.style.heading(&self.text[self.at..]))?
    }

    fn literal(&mut self, open: char, close: char) -> Scanned {
        let text = &self.text[self.at..];
        // Wirth writes a quote as `""""`, and others as `"""`.
        if let Some(quotes) = ["\"\"\"\"", "\"\"\"", "'''"].iter().find(|q| text.starts_with(**q)) {
            return Ok((Some(Word::Text(open.into())), quotes.len()));
        }
        let has_escapes = !self.style.has_lone_backslash && open != '`';
        let mut value = String::new();
        let mut rest = text.char_indices().skip(1).peekable();
        while let Some((at, c)) = rest.next().filter(|&(_, c)| c != '\n' && c != '\r') {
            if c == close {
                return Ok((Some(Word::Text(value)), at + c.len_utf8()));
            }
            let is_escape = |&(_, next): &(usize, char)| "nrt\\".contains(next) || next == close;
            match rest.next_if(|next| c == '\\' && has_escapes && is_escape(next)) {
                Some((_, escaped)) => {
                    self.tell_of_escapes(at);
                    let control = "nrt".find(escaped).map(|index| ['\n', '\r', '\t'][index]);
                    value.push(control.unwrap_or(escaped));
                }
                None => value.push(c),
            }
        }
        Err("this literal is not closed on its line")
    }

    fn tell_of_escapes(&mut self, offset: usize) {
        if !std::mem::replace(&mut self.has_told_of_escapes, true) {
            let message = "EBNF has no escapes, but those in this file are read as in C; \
                           `#x5C` is a backslash";
            self.faults.warning(Span::new(self.at + offset, self.at + offset + 1), message);
        }
    }

    fn bracket(&mut self) -> Scanned {
        match brackets::classify(&self.text[self.at..], self.style, self.starts_line) {
            Bracket::Remark(length) => return Ok((None, length)),
            Bracket::Class(inside) => {
                let plain = chars::read(inside, false);
                let class = chars::read(inside, !self.style.has_lone_backslash);
                if class != plain {
                    self.tell_of_escapes(inside.find('\\').map_or(0, |at| at + 1));
                }
                let class = class.ok_or(
                    "this class has a range that runs backwards, or a code that is no character; \
                     an option is written `( ... )?`",
                )?;
                return Ok((Some(Word::Class(class)), inside.len() + 2));
            }
            Bracket::Doubtful(name) => self.faults.warning(
                Span::new(self.at, self.at + name.len() + 2),
                format!("this is read as `{name}?`; write `\"{name}\"` for the character"),
            ),
            Bracket::Option => {}
        }
        Ok((Some(Word::Sign('[')), 1))
    }

    /// What stands between this `?` and the next, unless this one makes an operand optional.
    fn special(&self) -> Option<&str> {
        let rest = self.text[self.at..].strip_prefix('?')?;
        let last = self.words.last()?;
        let ends_operand = match last.word {
            Word::Sign(sign) => ")]}*+?".contains(sign),
            Word::Defines => false,
            _ => true,
        };
        let inside = &rest[..rest.find('?')?];
        let is_apart = self.style.is_iso && last.span.end < self.at;
        let is_prose = inside.chars().all(|c| is_name(c) || c == ' ' || c == '-');
        (!ends_operand || is_apart && is_prose).then_some(inside)
    }
}

/// The name that starts a text. A hyphen between two letters belongs to it, and so do primes.
fn name(text: &str) -> &str {
    let mut rest = text.trim_start_matches(is_name);
    while let Some(after) = rest.strip_prefix('-').filter(|after| after.starts_with(is_name)) {
        rest = after.trim_start_matches(is_name);
    }
    let unprimed = rest.trim_start_matches(['\'', '′']);
    // In `a'+'` and `a' '` the apostrophe opens a literal.
    let opens_literal = unprimed.chars().nth(1) == Some('\'');
    if unprimed.chars().next().is_none_or(|c| is_blank(c) || ";,)".contains(c)) && !opens_literal {
        rest = unprimed;
    }
    &text[..text.len() - rest.len()]
}

fn nested_comment(text: &str) -> Option<usize> {
    let mut depth = 1_usize;
    let mut at = 2;
    while depth > 0 {
        (depth, at) = match text.as_bytes().get(at..at + 2)? {
            b"(*" => (depth + 1, at + 2),
            b"*)" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}
