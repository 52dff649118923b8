//! The outline of a file, and the search among all declarations.

use std::cmp::Reverse;

use attrgram_engine::__private::{KINDS, Site};
use attrgram_engine::Span;
use gen_lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolParams, SymbolInformation, SymbolKind,
    WorkspaceSymbolParams,
};

use super::file::File;
use super::names::{self, EVERYWHERE, declarations};
use crate::project::Project;

/// Readers of JSON limit its depth, so deeper declarations are listed beside their parents.
const MAX_DEPTH: usize = 32;
/// An editor asks again as more is typed.
const MAX_FOUND: usize = 1000;

pub fn outline(project: &Project, params: &DocumentSymbolParams) -> Option<Vec<DocumentSymbol>> {
    project.read(&params.text_document, |file| {
        let mut sites = declarations(file.editor, file.span());
        sites.sort_by_key(|site| (extent(site).start, Reverse(extent(site).end)));
        let mut outermost = Vec::new();
        let mut open: Vec<DocumentSymbol> = Vec::new();
        let mut close = |open: &mut Vec<DocumentSymbol>| {
            let last = open.pop();
            match open.last_mut() {
                Some(parent) => parent.children.get_or_insert_default().extend(last),
                None => outermost.extend(last),
            }
        };
        for site in &sites {
            let symbol = symbol(file, site);
            let range = symbol.range;
            let holds_it =
                |outer: &DocumentSymbol| range.end <= outer.range.end && range != outer.range;
            while open.len() >= MAX_DEPTH || open.last().is_some_and(|last| !holds_it(last)) {
                close(&mut open);
            }
            open.push(symbol);
        }
        while !open.is_empty() {
            close(&mut open);
        }
        Some(outermost)
    })
}

/// The outline for an editor that cannot nest it.
pub fn of_file(project: &Project, params: &DocumentSymbolParams) -> Option<Vec<SymbolInformation>> {
    project.read(&params.text_document, |file| {
        let sites = declarations(file.editor, file.span());
        Some(sites.iter().map(|site| information(file, site, extent(site))).collect())
    })
}

/// The declarations that have the letters of the query in order, in any case. The shortest come first.
pub fn search(project: &Project, params: &WorkspaceSymbolParams) -> Vec<SymbolInformation> {
    let query = params.query.to_lowercase();
    let matches = |site: &Site| {
        let mut letters = site.place.text().chars().flat_map(char::to_lowercase);
        query.chars().all(|wanted| letters.any(|letter| letter == wanted))
    };
    let mut trees = project.workspace.names();
    if project.workspace.has_files() {
        trees.truncate(1);
    }
    let mut found = Vec::new();
    for name in trees {
        project.read_named(name, |file| {
            let mut sites = declarations(file.editor, EVERYWHERE);
            sites.retain(matches);
            sites.sort_by_cached_key(|site| (site.place.text().len(), site.place.file()));
            let best = sites.iter().take(MAX_FOUND);
            found.extend(best.map(|site| information(file, site, site.place.span())));
            Some(())
        });
    }
    found.sort_by_key(|symbol| symbol.base_symbol_information.name.len());
    found.truncate(MAX_FOUND);
    found
}

/// The protocol wants the name within it, which that of a computed node need not have.
fn extent(site: &Site) -> Span {
    let (whole, name) = (site.extent.span(), site.place.span());
    if whole.start <= name.start && name.end <= whole.end { whole } else { name }
}

#[expect(deprecated, reason = "the field `deprecated` has to be given")]
fn symbol(file: &File, site: &Site) -> DocumentSymbol {
    DocumentSymbol {
        name: site.place.text().into(),
        kind: kind(file, site),
        range: file.range(extent(site)),
        selection_range: file.range(site.place.span()),
        detail: None,
        tags: None,
        deprecated: None,
        children: None,
    }
}

#[expect(deprecated, reason = "the field `deprecated` has to be given")]
fn information(file: &File, site: &Site, span: Span) -> SymbolInformation {
    let (name, kind) = (site.place.text().into(), kind(file, site));
    SymbolInformation {
        base_symbol_information: BaseSymbolInformation {
            name,
            kind,
            tags: None,
            container_name: None,
        },
        location: file.location(span),
        deprecated: None,
    }
}

fn kind(file: &File, site: &Site) -> SymbolKind {
    match names::kind(file.editor, site) {
        "parameter" => SymbolKind::Variable,
        "label" => SymbolKind::Key,
        kind => SymbolKind::from(1 + KINDS.iter().take_while(|&&own| own != kind).count() as u32),
    }
}
