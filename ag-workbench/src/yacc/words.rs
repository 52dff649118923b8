//! Cuts a yacc file into words, up to its second `%%`.

use attrgram_engine::Span;

use super::code::{self, Language};
use super::literal;

/// Why the reading stopped, and where.
pub type Refusal = (Span, String);

/// How a symbol is written. Bison keeps `a`, `'a'` and `"a"` apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Spelling {
    Name(String),
    Character(char),
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word<'a> {
    /// `%%`.
    Section,
    /// Without its `%`.
    Directive(&'a str),
    Symbol(Spelling),
    Number {
        is_zero: bool,
    },
    /// `<type>`.
    Tag,
    /// An action, a predicate or the argument of a directive.
    Code,
    /// `%{ ... %}`.
    Prologue,
    Sign(char),
}

/// Comments, commas and named references such as `[left]` are left out.
pub fn words(text: &str) -> Result<Vec<(Word<'_>, Span)>, Refusal> {
    let mut words = Vec::new();
    let mut language = Language::C;
    let mut sections = 0;
    let mut at = title(text);
    while at < text.len() {
        let start = at;
        let rest = &text[start..];
        let (word, length) = word(rest, language).map_err(|message| {
            let first = rest.chars().next().map_or(0, char::len_utf8);
            (Span::new(start, start + first), message.to_string())
        })?;
        at += length;
        let Some(word) = word else { continue };
        if let (Some((Word::Directive("language"), _)), Word::Symbol(Spelling::Text(name))) =
            (words.last(), &word)
            && name.eq_ignore_ascii_case("d")
        {
            language = Language::D;
        }
        sections += usize::from(word == Word::Section);
        if sections == 2 {
            break;
        }
        words.push((word, Span::new(start, at)));
    }
    Ok(words)
}

/// The length of a first line that is prose.
fn title(text: &str) -> usize {
    let rest = text.trim_start_matches(is_blank);
    let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
    let is_title = line.starts_with(char::is_alphanumeric)
        && !line.contains("/*")
        && after.lines().any(|line| line.trim_start().starts_with("%%"))
        && !line.trim_end().ends_with(';')
        && !after.trim_start().starts_with([':', '|', ';']);
    if is_title { text.len() - after.len() } else { 0 }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

fn is_name(c: char) -> bool {
    unicode_ident::is_xid_continue(c) || c == '.' || c == '-'
}

/// The first word of a text, if it matters, and its length.
fn word(text: &str, language: Language) -> Result<(Option<Word<'_>>, usize), &'static str> {
    let run = |from: usize, belongs: fn(char) -> bool| {
        text[from..].find(|c| !belongs(c)).map_or(text.len(), |length| from + length)
    };
    let action = |from: usize| {
        let length = code::braces(&text[from..], language).ok_or(
            "this code has no closing `}`; look for an open brace, string or comment in it",
        )?;
        Ok((Some(Word::Code), from + length))
    };
    let mut characters = text.chars();
    let first = characters.next().unwrap_or_default();
    let (word, length) = match (first, characters.next()) {
        (',', _) => return Ok((None, 1)),
        _ if is_blank(first) => return Ok((None, run(0, is_blank))),
        ('/', Some('/')) | ('#', _) => return Ok((None, run(0, |c| c != '\n'))),
        ('/', Some('*')) => {
            let inside = text[2..].find("*/").ok_or("this comment has no closing `*/`")?;
            return Ok((None, inside + 4));
        }
        ('[', _) => {
            let end = run(1, |c| is_name(c) || is_blank(c));
            return match text[end..].starts_with(']') {
                true => Ok((None, end + 1)),
                false => Err("a named reference is written `[name]`, and the token `'['`"),
            };
        }
        ('{', _) => return action(0),
        ('%', Some('?')) if text[run(2, is_blank)..].starts_with('{') => {
            return action(run(2, is_blank));
        }
        ('%', Some('%')) => (Word::Section, 2),
        ('%', Some('{')) => {
            let length = code::prologue(text, language).ok_or("this `%{` has no closing `%}`")?;
            (Word::Prologue, length)
        }
        ('%', Some(letter)) if letter.is_ascii_alphabetic() => {
            let end = run(1, is_name);
            (Word::Directive(&text[1..end]), end)
        }
        ('<', _) => {
            let length = tag(text).ok_or("this type has no closing `>`; the token is `'<'`")?;
            (Word::Tag, length)
        }
        ('\'' | '"', _) => quoted(text, first)?,
        // An alias that is to be translated.
        ('_', Some('(')) if text[run(2, is_blank)..].starts_with('"') => {
            let start = run(2, is_blank);
            let (word, length) = quoted(&text[start..], '"')?;
            let end = run(start + length, is_blank);
            text[end..].strip_prefix(')').ok_or("this `_(` has no closing `)`")?;
            (word, end + 1)
        }
        ('0'..='9', _) => {
            let end = run(0, |c| c.is_ascii_alphanumeric());
            let is_zero = text[..end].trim_start_matches(['0', 'x', 'X']).is_empty();
            (Word::Number { is_zero }, end)
        }
        _ if is_name(first) && first != '-' => {
            let end = run(0, is_name);
            (Word::Symbol(Spelling::Name(text[..end].into())), end)
        }
        _ => (Word::Sign(first), first.len_utf8()),
    };
    Ok((Some(word), length))
}

fn quoted(text: &str, quote: char) -> Result<(Word<'static>, usize), &'static str> {
    let (value, length) = literal::read(text, quote)
        .ok_or("this literal is not closed on its line, or has a wrong escape")?;
    let spelling = match value.parse() {
        Ok(character) if quote == '\'' => Spelling::Character(character),
        _ => Spelling::Text(value),
    };
    Ok((Word::Symbol(spelling), length))
}

/// The length of a type such as `<std::map<int, f()->g>>`.
fn tag(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, c) in text.char_indices() {
        match c {
            '<' => depth += 1,
            '>' if text[..at].ends_with('-') => {}
            '>' if depth == 1 => return Some(at + 1),
            '>' => depth -= 1,
            _ => {}
        }
    }
    None
}
