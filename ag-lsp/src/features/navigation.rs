//! Definition, references and highlights.

use std::collections::{BTreeMap, HashSet};

use attrgram_engine::__private::Verb;
use attrgram_engine::Span;
use gen_lsp_types::{
    DocumentHighlight, DocumentHighlightKind, Location, Position, ReferenceParams,
    TextDocumentPositionParams,
};

use super::file::File;
use super::names::{EVERYWHERE, Names};
use crate::project::Project;

pub fn definition(project: &Project, params: &TextDocumentPositionParams) -> Option<Vec<Location>> {
    project.read(&params.text_document, |file| {
        let name = Names::new(file).at(file, file.offset(params.position))?;
        let mut spans = Vec::from_iter(name.targets.iter().map(|target| target.span));
        // What both declares and refers, as an import does, leads on.
        if spans.len() > 1 {
            spans.retain(|&span| span != name.site.place.span());
        }
        (!spans.is_empty()).then(|| spans.into_iter().map(|span| file.location(span)).collect())
    })
}

pub fn references(project: &Project, params: &ReferenceParams) -> Option<Vec<Location>> {
    let TextDocumentPositionParams { text_document, position } =
        &params.text_document_position_params;
    project.read(text_document, |file| {
        let mut places = places(file, *position, EVERYWHERE)?;
        places.retain(|_, is_target| params.context.include_declaration || !*is_target);
        let mut spans = Vec::from_iter(places.into_keys());
        spans.sort_by_key(|span| file.editor.sources().file_at(span.start).name);
        Some(spans.into_iter().map(|span| file.location(span)).collect())
    })
}

pub fn highlights(
    project: &Project,
    params: &TextDocumentPositionParams,
) -> Option<Vec<DocumentHighlight>> {
    project.read(&params.text_document, |file| {
        let highlight = |(span, is_target)| DocumentHighlight {
            range: file.range(span),
            kind: Some(if is_target {
                DocumentHighlightKind::Write
            } else {
                DocumentHighlightKind::Read
            }),
        };
        Some(places(file, params.position, file.span())?.into_iter().map(highlight).collect())
    })
}

/// The places in a range that mean the same as the name at a cursor. Each says whether it is what
/// the others refer to.
fn places(file: &File, cursor: Position, range: Span) -> Option<BTreeMap<Span, bool>> {
    let mut names = Names::new(file);
    let name = names.at(file, file.offset(cursor))?;
    let wanted = HashSet::<Span>::from_iter(name.targets.iter().map(|target| target.span));
    let mut places = BTreeMap::new();
    for site in file.editor.sites(Verb::Refers, range) {
        if names.targets(&site).iter().any(|target| wanted.contains(&target.span)) {
            places.insert(site.place.span(), false);
        }
    }
    let within =
        wanted.into_iter().filter(|span| range.start <= span.start && span.end <= range.end);
    places.extend(within.map(|span| (span, true)));
    Some(places)
}
