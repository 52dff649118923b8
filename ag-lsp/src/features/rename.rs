//! Rename.

use std::collections::{BTreeSet, HashMap};

use attrgram_engine::__private::Verb;
use attrgram_engine::{Node, Span};
use gen_lsp_types::{
    Position, Range, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};
use lsp_server::ErrorCode;

use super::Refusal;
use super::file::File;
use super::names::{EVERYWHERE, Name, Names};
use crate::project::Project;

pub fn prepare(
    project: &Project,
    params: &TextDocumentPositionParams,
) -> Result<Option<Range>, Refusal> {
    let range = project.read(&params.text_document, |file| {
        let name = Names::new(file).at(file, file.offset(params.position))?;
        Some(check_declared(&name).map(|()| file.range(name.site.place.span())))
    });
    range.transpose()
}

pub fn rename(project: &Project, params: &RenameParams) -> Result<WorkspaceEdit, Refusal> {
    let TextDocumentPositionParams { text_document, position } =
        &params.text_document_position_params;
    let edit = project.read(text_document, |file| Some(edit(file, *position, &params.new_name)));
    edit.unwrap_or_else(|| Err(refusal("this file is not of the server's language".into())))
}

fn edit(file: &File, cursor: Position, new_name: &str) -> Result<WorkspaceEdit, Refusal> {
    let mut names = Names::new(file);
    let name = names.at(file, file.offset(cursor));
    let name = name.ok_or_else(|| refusal("there is no name here".into()))?;
    check_declared(&name)?;
    check_spelling(file, name.site.place, new_name)?;
    let mut changes = HashMap::<_, Vec<TextEdit>>::new();
    for span in linked(file, &mut names, name.site.place) {
        let source = file.editor.sources().file_at(span.start).name;
        if !file.project.is_editable(source) {
            return Err(refusal(format!("this name is also in {source}, which cannot be changed")));
        }
        let place = file.location(span);
        let edit = TextEdit { range: place.range, new_text: new_name.into() };
        changes.entry(place.uri).or_default().push(edit);
    }
    Ok(WorkspaceEdit { changes: Some(changes), ..Default::default() })
}

/// A place, and all those with the same text that references join it to, in either direction. So an
/// import that declares a name anew is renamed with its uses.
fn linked<'a, 'src>(
    file: &File<'a, 'src>,
    names: &mut Names<'a, 'src>,
    start: Node,
) -> BTreeSet<Span> {
    let text = start.text();
    let mut neighbours = HashMap::<Span, Vec<Span>>::new();
    let sites = file.editor.sites(Verb::Refers, EVERYWHERE);
    for site in sites.iter().filter(|site| site.place.text() == text) {
        let declarations = names.targets(site).into_iter().filter_map(|target| target.declaration);
        for declaration in declarations.filter(|own| own.place.text() == text) {
            let (from, to) = (site.place.span(), declaration.place.span());
            neighbours.entry(from).or_default().push(to);
            neighbours.entry(to).or_default().push(from);
        }
    }
    let mut found = BTreeSet::new();
    let mut pending = vec![start.span()];
    while let Some(span) = pending.pop() {
        found.insert(span);
        pending.extend(neighbours.remove(&span).into_iter().flatten());
    }
    found
}

fn check_declared(name: &Name) -> Result<(), Refusal> {
    let text = name.site.place.text();
    let mut declarations = name.targets.iter().filter_map(|target| target.declaration);
    match declarations.any(|declaration| declaration.place.text() == text) {
        true => Ok(()),
        false => Err(refusal(format!("nothing declares `{text}`, so it cannot be renamed"))),
    }
}

/// A name that is one token must stay the same sort of token.
fn check_spelling(file: &File, old: Node, new_name: &str) -> Result<(), Refusal> {
    let tokens = Vec::from_iter(old.descendants().filter(Node::is_token));
    let fits = match tokens[..] {
        [only] => file.project.workspace.parser().token_symbol(new_name) == Some(only.__symbol()),
        _ => !new_name.trim().is_empty(),
    };
    if fits { Ok(()) } else { Err(refusal(format!("`{new_name}` cannot be a name here"))) }
}

fn refusal(message: String) -> Refusal {
    Refusal(ErrorCode::RequestFailed, message)
}
