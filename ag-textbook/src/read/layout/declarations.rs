//! Reads the lines that start with `%`.

use attrgram_engine::__private::printable;
use attrgram_engine::Span;

use super::words::Piece;
use super::written::{Layout, Outcome, Word};
use crate::Fault;
use crate::definition::Associativity;
use crate::read::faults::shown;
use crate::read::names::{is_letter, is_name};
use crate::read::scanner::Scanner;

pub fn declare(text: &str, words: &Scanner<Piece>, line: Span, layout: &mut Layout) -> Outcome {
    let after = text[line.start + 1..line.end].trim_start_matches(char::is_alphabetic);
    let keyword = Span::new(line.start, line.end - after.len());
    let rest = Span::new(line.end - after.trim_start().len(), line.end);
    let associativity = match &text[keyword.range()] {
        "%left" => Associativity::Left,
        "%right" => Associativity::Right,
        "%nonassoc" => Associativity::None,
        "%token" => return token(text, words, line, rest, layout),
        "%first" => return first(&text[rest.range()], line, layout),
        other => {
            let help = if other == "%start" {
                "the start symbol is the left side of the first production, so put that first"
            } else {
                "the declarations are `%left`, `%right`, `%nonassoc`, `%token` and `%first`"
            };
            let message = format!("there is no declaration {}", shown(other));
            return Err(Fault::error(keyword, message).help(help).into());
        }
    };
    let terminals = terminals(text, words, rest)?;
    if terminals.is_empty() {
        let fault = Fault::error(keyword, "this line names no terminal");
        return Err(fault.help("list the operators of one level, as in `%left + -`").into());
    }
    layout.levels.push((associativity, terminals));
    Ok(())
}

fn terminals(text: &str, words: &Scanner<Piece>, within: Span) -> Outcome<Vec<Word>> {
    let word = |(piece, span): (Piece, Span)| match piece {
        Piece::Quoted(Some(text)) if !text.is_empty() => Ok(Word { text, is_quoted: true, span }),
        Piece::Quoted(_) => Err(Fault::error(span, "these quotes hold no terminal")
            .help("put the terminal between two quotes, as in `'+'`")
            .into()),
        _ => Ok(Word { text: text[span.range()].into(), is_quoted: false, span }),
    };
    words.all(within).map(word).collect()
}

fn first(number: &str, line: Span, layout: &mut Layout) -> Outcome {
    let Ok(number) = number.parse::<u32>() else {
        let fault = Fault::error(line, "`%first` takes the number of the first instruction");
        return Err(fault.help("write a whole number, as in `%first 1`").into());
    };
    if layout.first_instruction.replace(number.into()).is_some() {
        return Err(Fault::error(line, "this is the second `%first`")
            .help("keep one of them")
            .into());
    }
    Ok(())
}

/// `%token name /regex/`, or names alone, as yacc has them.
fn token(
    text: &str,
    words: &Scanner<Piece>,
    line: Span,
    rest: Span,
    layout: &mut Layout,
) -> Outcome {
    let malformed = || {
        Fault::error(line, "`%token` takes a name, and then a regular expression between slashes")
            .help("write it as in `%token num /[0-9]+/`")
    };
    let is_comment =
        |text: &str| text.starts_with("//") || (text.starts_with("/*") && text.ends_with("*/"));
    let written = &text[rest.range()];
    let (names, pattern) = written.split_at(written.find('/').unwrap_or(written.len()));
    let is_names = names
        .split_whitespace()
        .all(|name| name.starts_with(is_letter) && name.chars().all(is_name));
    let mut names = terminals(text, words, Span::new(rest.start, rest.start + names.len()))?;
    if !is_names || names.is_empty() {
        return Err(malformed().into());
    }
    if pattern.is_empty() || is_comment(pattern) {
        layout.tokens.extend(names.into_iter().map(|name| (name, None)));
        return Ok(());
    }
    let mut slashes = pattern.match_indices('/').skip(1).map(|(at, _)| at);
    let is_last =
        |&at: &usize| at + 1 == pattern.len() || is_comment(pattern[at + 1..].trim_start());
    let (Some(end), Some(name), true) = (slashes.find(is_last), names.pop(), names.is_empty())
    else {
        return Err(malformed().into());
    };
    // A control character becomes its escape, which means the same and is safe to print.
    let start = rest.end - pattern.len();
    let span = Span::new(start, start + end + 1);
    layout
        .tokens
        .push((name, Some(Word { text: printable(&pattern[1..end]), is_quoted: true, span })));
    Ok(())
}
