//! Notices a sample's expectations that are not in comments, as far as the spec can tell.
//!
//! A comment is what the spec skips. If its comments are tokens, the expectations in them are never
//! read. If it has none, each is a syntax error. Neither says anything about the spec's values.

use attrgram_engine::__private::Language;
use attrgram_engine::__private::internals::NodeInternals;
use attrgram_engine::__private::schema::Kind;
use attrgram_engine::{Diagnostic, Node, Span, Tree};

const KEYWORD: &str = "expect";
const CASES: &str = "put the input and its result in a cases file: `agc test SPEC --cases FILE`";

/// A note for standard error, if some expectation is not in a comment.
pub(crate) fn advice(language: &Language, text: &str) -> Option<String> {
    let markers = markers(text);
    if markers.is_empty() {
        return None;
    }
    let (tree, errors) = (language.parse)(text);
    if let Some(Diagnostic { line, .. }) = stumble(text, &markers, &errors) {
        return Some(format!(
            "note: the spec does not skip the comment on line {line}, and so reads it as input\n  \
             {CASES}\n"
        ));
    }
    let hidden = inside_tokens(&tree?, &markers);
    let line = 1 + text[..hidden.first()?.start].matches('\n').count();
    let found = match hidden.len() {
        1 => format!("the expectation on line {line} is inside a token, and was"),
        count => format!("{count} expectations, from line {line}, are inside tokens, and were"),
    };
    Some(format!("warning: {found} not checked\n  have the spec skip its comments, or {CASES}\n"))
}

/// Each `expect:` and `expect above:`, in source order.
fn markers(text: &str) -> Vec<Span> {
    let marker = |(start, _)| {
        let is_in_word = text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let rest = text[start + KEYWORD.len()..].trim_start_matches([' ', '\t']);
        let rest = rest.strip_prefix("above").unwrap_or(rest);
        let rest = rest.trim_start_matches([' ', '\t']).strip_prefix(':')?;
        (!is_in_word).then(|| Span::new(start, text.len() - rest.len()))
    };
    text.match_indices(KEYWORD).filter_map(marker).collect()
}

/// The first syntax error that is in a marker, or in the marks that open its comment.
fn stumble<'a>(text: &str, markers: &[Span], errors: &'a [Diagnostic]) -> Option<&'a Diagnostic> {
    errors.iter().find(|error| {
        let at = error.span.start;
        let next = markers.partition_point(|marker| marker.end <= at);
        markers.get(next).is_some_and(|marker| {
            let between = text.get(at..marker.start).unwrap_or_default();
            between.trim_end_matches([' ', '\t']).chars().all(|c| c.is_ascii_punctuation())
        })
    })
}

fn inside_tokens(tree: &Tree, markers: &[Span]) -> Vec<Span> {
    // What `%error` skipped may hold comments.
    let is_token = |node: &Node| node.is_token() && node.kind() != Kind::Error;
    let tokens = tree.root().descendants().filter(is_token);
    let mut hidden = Vec::new();
    for token in tokens {
        let first = markers.partition_point(|marker| marker.start < token.span().start);
        let last = markers.partition_point(|marker| marker.start < token.span().end);
        hidden.extend(&markers[first..last]);
    }
    hidden
}
