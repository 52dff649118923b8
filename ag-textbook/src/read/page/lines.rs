//! Sorts the lines of a file, and drops those that say nothing.

use attrgram_engine::Span;

use super::labels::{head, is_decoration, is_header, is_prose, without_labels};
use crate::Fault;
use crate::read::faults::{Faults, shown};
use crate::read::names::{is_letter, is_name};
use crate::spelling::ARROWS;

/// Signs that are typed for an arrow, and are none.
const FALSE_ARROWS: [&str; 5] = ["=>", "⇒", "⟹", "- >", "==>"];

pub struct Line {
    pub kind: LineKind,
    /// Without its labels, and without a production's left side and arrow.
    pub span: Span,
    pub is_indented: bool,
    /// Whether words with a colon were dropped.
    pub is_labelled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    /// It starts a production, with this left side.
    Production(Span),
    /// `%left + -`
    Declaration,
    /// `function f(a) = a`, of which the span has all but the first word.
    Function,
    /// It goes on with what is above it.
    More,
}

pub fn lines(text: &str, faults: &mut Faults) -> Vec<Line> {
    let mut lines: Vec<Line> = vec![];
    let mut has_production = false;
    let mut start = 0;
    for whole in text.split('\n') {
        let end = start + whole.trim_end().len();
        start += whole.len() + 1;
        let line = whole.trim();
        let tail = |rest: &str| Span::new(end - rest.len(), end);
        // After `c ?`, what stands before a colon is a value.
        let is_choice = lines.last().is_some_and(|last| text[last.span.range()].ends_with('?'));
        let (rest, is_labelled) =
            if is_choice && head(line).is_none() { (line, false) } else { without_labels(line) };
        let is_indented = whole.starts_with([' ', '\t']);
        let is_open = lines.last().is_some_and(|last| last.kind != LineKind::Declaration);
        let (kind, span) = if let Some((left, right)) = head(rest) {
            has_production = true;
            let start = tail(rest).start;
            (LineKind::Production(Span::new(start, start + left.len())), tail(right))
        } else if rest.is_empty()
            || is_decoration(line)
            || (is_header(rest) && (!is_indented || rest.contains(' ')))
        {
            continue;
        } else if is_declaration(rest) {
            (LineKind::Declaration, tail(rest))
        } else if let Some(function) = after_function(rest) {
            (LineKind::Function, tail(function))
        } else if let Some(fault) = false_production(rest, tail(rest)) {
            faults.push(fault);
            has_production = true;
            continue;
        } else if is_prose(rest) {
            if has_production {
                faults.push(sentence(tail(line), is_indented));
            }
            continue;
        } else if is_open
            && (has_production
                || is_indented
                || rest.contains(['=', '('])
                || !rest.starts_with(char::is_uppercase))
        {
            (LineKind::More, tail(rest))
        } else {
            // A title is dropped, but not what may be a first production with a slip in it.
            if has_production || rest.contains(['{', '=', '←']) || rest.starts_with('|') {
                faults.push(stray(tail(line)));
                lines.push(Line {
                    kind: LineKind::More,
                    span: tail(rest),
                    is_indented,
                    is_labelled,
                });
                has_production = true;
            }
            continue;
        };
        lines.push(Line { kind, span, is_indented, is_labelled });
    }
    if !has_production {
        let fault = Fault::error(Span::default(), "there is no production here");
        faults.push(
            fault.help("write one with its rule, as in `E -> E1 + T { E.val = E1.val + T.val }`"),
        );
    }
    lines
}

fn is_declaration(line: &str) -> bool {
    let is_word = line.strip_prefix('%').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    is_word && !line.starts_with("%empty") && !line.starts_with("%prec ")
}

/// After the `function` of `function f(`.
fn after_function(line: &str) -> Option<&str> {
    let (keyword, rest) = line.split_once([' ', '\t'])?;
    let rest = rest.trim_start();
    let after_name = rest.trim_start_matches(|c| is_name(c) || c == '-').trim_start();
    let is_function = keyword.eq_ignore_ascii_case("function") && rest.starts_with(is_letter);
    (is_function && after_name.starts_with(['(', '='])).then_some(rest)
}

/// The fault of a line that was meant to start a production, and does not.
fn false_production(line: &str, span: Span) -> Option<Fault> {
    let after_name = line.trim_start_matches(|c| is_name(c) || "'<>".contains(c)).trim_start();
    if let Some(sign) = FALSE_ARROWS.iter().find(|sign| after_name.starts_with(**sign)) {
        let start = span.end - after_name.len();
        let message = format!("{} is not the arrow of a production", shown(sign));
        let fault = Fault::error(Span::new(start, start + sign.len()), message);
        return Some(fault.help("write `->`, `→` or `::=`"));
    }
    let before = &line[..ARROWS.iter().filter_map(|arrow| line.find(arrow)).min()?];
    if before.contains(['{', '}', '"', '=', '←'])
        || before.contains(" '")
        || before.contains("('")
        || is_prose(before)
    {
        return None;
    }
    let help = if before.starts_with('|') {
        "a Markdown table needs a ruler such as `|---|---|` below its header; an arrow that is a terminal goes in quotes"
    } else {
        "a name of several words goes in `<` and `>`, and each production names its left side again"
    };
    Some(Fault::error(span, "a production has one name before its arrow").help(help))
}

fn sentence(span: Span, is_indented: bool) -> Fault {
    if is_indented {
        Fault::error(span, "this line reads as a sentence, and not as a rule")
            .help("write a rule such as `E.val = T.val`, or start the line with `//` to make it a comment")
    } else {
        Fault::warning(span, "this line reads as a sentence, so it is left out")
            .help("start it with `//` to make it a comment")
    }
}

fn stray(span: Span) -> Fault {
    Fault::error(span, "this line belongs to no production")
        .help("a production is `Name -> symbols`, and its rules come after it; a comment starts with `//`")
}
