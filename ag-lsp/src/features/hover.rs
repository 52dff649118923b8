//! Hover: what `%hover` says, or else the values of the node at the cursor.

use std::collections::HashSet;

use attrgram_engine::__private::{Fact, Verb};
use attrgram_engine::Span;
use gen_lsp_types::{Hover, MarkupContent, MarkupKind, TextDocumentPositionParams};

use super::file::File;
use crate::project::Project;

/// An attribute with parameters may have any number of values at one node.
const MAX_LINES: usize = 40;

pub fn hover(project: &Project, params: &TextDocumentPositionParams) -> Option<Hover> {
    project.read(&params.text_document, |file| {
        let offset = file.offset(params.position);
        let (span, lines) = stated(file, offset).or_else(|| values(file, offset))?;
        let contents = MarkupContent { kind: MarkupKind::PlainText, value: lines.join("\n") };
        Some(Hover { contents: contents.into(), range: Some(file.range(span)) })
    })
}

fn stated(file: &File, offset: usize) -> Option<(Span, Vec<String>)> {
    let sites = file.sites_at(&[Verb::Hover], offset);
    let mut lines = Vec::new();
    let mut seen = HashSet::new();
    for (_, site) in &sites {
        if let Some(Fact::Text(text)) = file.editor.fact(site)
            && !text.is_empty()
            && seen.insert(text.clone())
        {
            lines.push(text);
        }
    }
    let (_, first) = sites.first().filter(|_| !lines.is_empty())?;
    Some((first.place.span(), lines))
}

/// Those of the innermost node that has any, and of the nodes above it with the same text.
fn values(file: &File, offset: usize) -> Option<(Span, Vec<String>)> {
    let path = file.path(offset);
    path.last().filter(|last| last.is_token())?;
    let mut span = None;
    let mut lines = Vec::new();
    for node in path.into_iter().rev() {
        if span.is_some_and(|span| span != node.span()) {
            break;
        }
        for (name, value) in file.editor.values(node) {
            span = Some(node.span());
            lines.push(format!("{}.{name} = {value}", node.symbol()));
        }
    }
    if lines.len() > MAX_LINES {
        let left_out = lines.split_off(MAX_LINES).len();
        lines.push(format!("and {left_out} more"));
    }
    Some((span?, lines))
}
