//! Completion: the keywords that can come next, and the names that `%complete` gives.
//!
//! A `%complete` needs a name at the cursor to stand at. If the tree has none, the file is analysed
//! with one put in, and then as it was. In `class A { | }`:
//!
//! ```text
//! class A { x }        a repair would skip the name
//! class A { x x ; }    so some of what would finish the text follows it
//! ```

use std::collections::BTreeSet;

use attrgram_engine::__private::internals::NodeInternals;
use attrgram_engine::__private::schema::Kind;
use attrgram_engine::__private::{Fact, Parser, Verb};
use attrgram_engine::{Node, Span};
use gen_lsp_types::{CompletionItem, CompletionItemKind, TextDocumentPositionParams, TextEdit};

use super::file::{File, is_in_word};
use crate::project::Project;

/// What a name may look like in most languages, the least likely to be in use first.
const NAMES: [&str; 6] = ["xqzx", "XQZX", "_xqzx", "$xqzx", "x", "X"];
/// The same for other tokens.
const VALUES: [&str; 3] = ["0", "\"\"", "''"];
/// How many tokens may be put in after the name.
const MAX_FOLLOWING: usize = 6;

/// The names on offer, and the offset in the file from which one replaces the text.
type Offer = (BTreeSet<String>, usize);

pub fn complete(
    project: &mut Project,
    params: &TextDocumentPositionParams,
) -> Option<Vec<CompletionItem>> {
    let name = project.name(&params.text_document.uri);
    let text = project.workspace.text(&name)?.to_owned();
    let lines = project.lines(&name);
    let cursor = lines.offset(params.position);
    let start = text[..cursor].trim_end_matches(is_in_word).len();
    let end = text.len() - text[cursor..].trim_start_matches(is_in_word).len();
    let word = Span::new(start, end);

    let parser = project.workspace.parser();
    let expected = parser.expected(&text, start);
    let (names, names_start) =
        names(project, &name, &text, word, cursor, &expected).unwrap_or_default();
    let keywords =
        expected.iter().filter_map(|&symbol| match parser.schema().symbols[symbol].kind {
            Kind::Literal(literal) if literal.contains(char::is_alphabetic) => Some(literal),
            _ => None,
        });
    let item = |label: &str, kind, start| {
        let edit =
            TextEdit { range: lines.range(Span::new(start, cursor)), new_text: label.into() };
        let (label, text_edit) = (label.into(), Some(edit.into()));
        CompletionItem { label, kind: Some(kind), text_edit, ..Default::default() }
    };
    let keywords = BTreeSet::from_iter(keywords.filter(|&keyword| !names.contains(keyword)));
    let names = names.iter().map(|name| item(name, CompletionItemKind::Variable, names_start));
    let keywords = keywords.into_iter().map(|own| item(own, CompletionItemKind::Keyword, start));
    Some(names.chain(keywords).collect())
}

fn names(
    project: &mut Project,
    name: &str,
    text: &str,
    word: Span,
    cursor: usize,
    expected: &[usize],
) -> Option<Offer> {
    let mut needs_a_name = false;
    let offer = project.read_named(name, |file| {
        // Without a word, the cursor is not in the token that ends at it.
        let offset = file.source.start + if word.is_empty() { cursor } else { word.start };
        let path = file.path(offset);
        let token = path.last().filter(|last| last.kind() == Kind::Pattern);
        // A repair may have made room for a name where the text has none, as for half a keyword.
        let fits =
            |token: &Node| token.span().start < offset || expected.contains(&token.__symbol());
        let is_in_name = token.is_some_and(|token| offset < token.span().end && fits(token));
        needs_a_name = !is_in_name && file.editor.has(Verb::Complete);
        is_in_name.then(|| offer(file, offset))?
    });
    if !needs_a_name {
        return offer;
    }
    let parser = project.workspace.parser();
    let fits = |name: &&str| parser.token_symbol(name).is_some_and(|own| expected.contains(&own));
    let probe = with_name(parser, text, word, NAMES.into_iter().find(fits)?)?;
    project.workspace.set(name, &probe);
    let offer = project.read_named(name, |file| self::offer(file, file.source.start + word.start));
    project.workspace.set(name, text);
    // What was put in may have declared a name.
    let (mut names, start) = offer?;
    let is_in_text = |name: &str| text.split(|c| !is_in_word(c)).any(|word| word == name);
    names.retain(|name| !NAMES.contains(&name.as_str()) || is_in_text(name));
    Some((names, start))
}

fn offer(file: &File, offset: usize) -> Option<Offer> {
    let sites = file.sites_at(&[Verb::Complete], offset);
    let place = sites.first().map(|(_, site)| site.place).filter(|own| offset < own.span().end)?;
    let mut all = BTreeSet::new();
    for (_, site) in &sites {
        if let Some(Fact::Names(names)) = file.editor.fact(site) {
            all.extend(names);
        }
    }
    // The protocol wants an edit on one line.
    let is_on_line =
        file.range(place.span()).start.line == file.range(Span::new(offset, offset)).start.line;
    let start = if is_on_line { place.span().start } else { offset };
    Some((all, start - file.source.start))
}

/// The text with `name` in the place of the word, such that its tree has the name, and as few
/// errors as can be.
fn with_name(parser: &'static Parser, text: &str, word: Span, name: &str) -> Option<String> {
    let head = format!("{}{name}", &text[..word.start]);
    let (finished, _) = parser.parse_repairing(&head);
    let is_after = |token: &Node| token.is_missing() && token.span().start >= head.len();
    let missing = finished.root().descendants().filter(is_after).take(MAX_FOLLOWING);
    let spellings = missing.map_while(|token| match token.kind() {
        Kind::Literal(literal) => Some(literal),
        _ => NAMES
            .into_iter()
            .chain(VALUES)
            .find(|own| parser.token_symbol(own) == Some(token.__symbol())),
    });
    let spellings = Vec::from_iter(spellings);

    let mut best: Option<(usize, String)> = None;
    for count in 0..=spellings.len() {
        let probe = format!("{head} {} {}", spellings[..count].join(" "), &text[word.end..]);
        let (tree, errors) = parser.parse_repairing(&probe);
        let is_name =
            |node: Node| node.is_token() && node.span() == Span::new(word.start, head.len());
        if tree.root().descendants().any(is_name)
            && best.as_ref().is_none_or(|(fewest, _)| errors.len() < *fewest)
        {
            best = Some((errors.len(), probe.clone()));
        }
        if errors.is_empty() {
            break;
        }
    }
    best.map(|(_, probe)| probe)
}
