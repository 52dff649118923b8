//! Diagnostics, and the fixes that they offer.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use attrgram_engine::{self as engine, Fix, Label, Severity};
use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, Diagnostic, DiagnosticRelatedInformation,
    DiagnosticSeverity, PublishDiagnosticsParams, TextEdit, Uri, WorkspaceEdit,
};

use crate::project::Project;

/// What the editor has been told.
#[derive(Default)]
pub struct Published {
    /// By the name of their file. The URI is kept, since a file that is closed may lose it.
    files: BTreeMap<String, (Uri, Vec<Diagnostic>)>,
    touched: BTreeSet<String>,
}

impl Published {
    /// Notes that the editor has changed a file, and so hears of it even if nothing is new.
    pub fn touch(&mut self, name: String) {
        self.touched.insert(name);
    }

    /// What the editor must be told, for it to have the present diagnostics.
    pub fn update(&mut self, project: &Project) -> Vec<PublishDiagnosticsParams> {
        let versions = HashMap::<_, _>::from_iter(project.versions());
        let mut files = BTreeMap::new();
        let mut add = |name: &str, diagnostic: Option<Diagnostic>| {
            let new = || (project.uri(name), Vec::new());
            files.entry(name.to_owned()).or_insert_with(new).1.extend(diagnostic);
        };
        versions.keys().for_each(|name| add(name, None));
        for diagnostic in project.workspace.diagnostics() {
            add(&diagnostic.file, Some(convert(project, &diagnostic)));
        }
        for (name, why) in &project.unreadable {
            let severity = Some(DiagnosticSeverity::Error);
            add(name, Some(Diagnostic { severity, message: why.clone().into(), ..blank(project) }));
        }

        let mut news = Vec::new();
        for (name, (uri, diagnostics)) in &files {
            let old = self.files.remove(name);
            if self.touched.contains(name) || old.is_none_or(|(_, old)| old != *diagnostics) {
                let (uri, diagnostics) = (uri.clone(), diagnostics.clone());
                let version = versions.get(name.as_str()).copied();
                news.push(PublishDiagnosticsParams { uri, version, diagnostics });
            }
        }
        for (uri, _) in std::mem::replace(&mut self.files, files).into_values() {
            news.push(PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() });
        }
        self.touched.clear();
        news
    }
}

fn blank(project: &Project) -> Diagnostic {
    let source = Some(project.workspace.parser().schema().name.into());
    Diagnostic { source, ..Default::default() }
}

fn convert(project: &Project, own: &engine::Diagnostic) -> Diagnostic {
    let mut message = own.message.clone();
    message.extend(own.notes.iter().map(|note| format!("\nnote: {note}")));
    message.extend(own.help.iter().map(|help| format!("\nhelp: {help}")));
    let related = |label: &Label| DiagnosticRelatedInformation {
        location: project.location(&label.file, label.span),
        message: label.message.clone(),
    };
    let is_warning = own.severity == Severity::Warning;
    Diagnostic {
        range: project.lines(&own.file).range(own.span),
        severity: Some(if is_warning {
            DiagnosticSeverity::Warning
        } else {
            DiagnosticSeverity::Error
        }),
        code: own.code.clone().map(Into::into),
        message: message.into(),
        related_information: (!own.labels.is_empty())
            .then(|| own.labels.iter().map(related).collect()),
        ..blank(project)
    }
}

/// The fixes of the diagnostics that touch a range.
pub fn fixes(project: &Project, params: &CodeActionParams) -> Vec<CodeAction> {
    let only = params.context.only.as_ref();
    if only.is_some_and(|kinds| !kinds.contains(&CodeActionKind::QuickFix)) {
        return Vec::new();
    }
    let found = project.read(&params.text_document, |file| {
        let wanted = file.lines.span(params.range);
        let is_there = |own: &&engine::Diagnostic| {
            own.file == file.source.name
                && own.span.start <= wanted.end
                && wanted.start <= own.span.end
        };
        let there = file.editor.view().diagnostics().iter().filter(is_there);
        let offers =
            there.flat_map(|own| own.fixes.iter().map(move |fix| action(project, own, fix)));
        Some(offers.collect())
    });
    found.unwrap_or_default()
}

fn action(project: &Project, diagnostic: &engine::Diagnostic, fix: &Fix) -> CodeAction {
    let place = project.location(&fix.file, fix.span);
    let edit = TextEdit { range: place.range, new_text: fix.new_text.clone() };
    let changes = Some(HashMap::from([(place.uri, vec![edit])]));
    CodeAction {
        title: fix.message.clone(),
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![convert(project, diagnostic)]),
        edit: Some(WorkspaceEdit { changes, ..Default::default() }),
        ..Default::default()
    }
}
