//! Folding and selection ranges, which follow from the tree alone.

use std::collections::BTreeMap;

use attrgram_engine::{Node, Span};
use gen_lsp_types::{
    FoldingRange, FoldingRangeKind, FoldingRangeParams, Position, Range, SelectionRange,
    SelectionRangeParams,
};

use super::file::File;
use crate::project::Project;

/// Readers of JSON limit its depth.
const MAX_SELECTIONS: usize = 64;

pub fn folds(project: &Project, params: &FoldingRangeParams) -> Option<Vec<FoldingRange>> {
    project.read(&params.text_document, |file| {
        // An editor has one fold for a line. The innermost comes last, and stays.
        let mut folds = BTreeMap::new();
        let blocks =
            file.nodes().filter_map(|node| lines_of(file, node)).map(|lines| (lines, None));
        let comments = comment_runs(file).into_iter();
        let comments = comments.map(|lines| (lines, Some(FoldingRangeKind::Comment)));
        for ((start_line, end_line), kind) in comments.chain(blocks) {
            if start_line < end_line {
                let fold = FoldingRange { start_line, end_line, kind, ..Default::default() };
                folds.insert(start_line, fold);
            }
        }
        Some(folds.into_values().collect())
    })
}

/// The first and the last line of a node that can be folded. A mere sequence of others cannot.
fn lines_of(file: &File, node: Node) -> Option<(u32, u32)> {
    let Range { start, end } = file.range(without_blanks(node));
    if start.line == end.line {
        return None;
    }
    let children = Vec::from_iter(node.children().filter(|child| !child.is_computed()));
    let (first, last) = (children.first().unwrap_or(&node), children.last().unwrap_or(&node));
    if !first.is_token() && !last.is_token() {
        return None;
    }
    // A closer on a line of its own stays in sight.
    let before = &file.source.text[..file.source.within(last.span()).start];
    let starts_line = before.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
    let is_closer = last.is_token() && *last != node && !last.text().trim().is_empty();
    Some((start.line, end.line - u32::from(is_closer && starts_line && !last.is_missing())))
}

/// A node may end with a token of layout.
fn without_blanks(node: Node) -> Span {
    let start = node.span().start;
    Span::new(start, start + node.text().trim_end().len())
}

/// The lines of each run of comments that have lines of their own.
fn comment_runs(file: &File) -> Vec<(u32, u32)> {
    let mut runs: Vec<(u32, u32)> = Vec::new();
    for comment in file.comments() {
        let before =
            file.source.text[..file.source.within(comment).start].trim_end_matches([' ', '\t']);
        if !before.is_empty() && !before.ends_with(['\n', '\r']) {
            continue;
        }
        let Range { start, end } = file.range(comment);
        match runs.last_mut() {
            Some((_, last)) if *last + 1 == start.line => *last = end.line,
            _ => runs.push((start.line, end.line)),
        }
    }
    runs
}

pub fn selections(project: &Project, params: &SelectionRangeParams) -> Option<Vec<SelectionRange>> {
    project.read(&params.text_document, |file| {
        Some(params.positions.iter().map(|&position| selection(file, position)).collect())
    })
}

fn selection(file: &File, position: Position) -> SelectionRange {
    let mut spans = vec![file.span()];
    spans.extend(file.path(file.offset(position)).iter().map(Node::span));
    spans.dedup();
    if spans.len() > MAX_SELECTIONS {
        spans.drain(1..=spans.len() - MAX_SELECTIONS);
    }
    let whole = SelectionRange { range: file.range(spans[0]), parent: None };
    let within =
        |parent, &span| SelectionRange { range: file.range(span), parent: Some(Box::new(parent)) };
    spans[1..].iter().fold(whole, within)
}
