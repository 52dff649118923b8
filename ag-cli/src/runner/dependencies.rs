//! The crates that a spec's file names in its frontmatter.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use attrgram::__private::{locate, printable};
use attrgram::{Severity, Span};
use attrgram_workbench::{Failure, Host, Message, Source, Text};
use toml::{Spanned, Table, Value};

use super::companions::parent;

/// A script has to name attrgram, but the program is built with the copy that `agc` carries.
const CARRIED: [&str; 2] = ["attrgram", "attrgram-inspect"];
/// How rustc ends its advice about a crate that is not there.
const CARGO_ADVICE: [&str; 2] = ["use `cargo add ", "` to add it to your `Cargo.toml`"];

/// What a file adds to the `[dependencies]` of its crate.
#[derive(Default, Hash)]
pub struct Dependencies {
    /// By name, as TOML.
    entries: BTreeMap<String, String>,
    /// One of them is a folder, which can change while the spec does not.
    pub has_path: bool,
}

type Fault = (Range<usize>, String);

impl Dependencies {
    /// A fault in the frontmatter is reported to the host.
    pub fn of(source: &Source, host: &dyn Host) -> Result<Dependencies, Failure> {
        let Some(manifest) = &source.manifest else { return Ok(Dependencies::default()) };
        read(manifest, parent(&source.path)).map_err(|(bytes, message)| {
            let span = Span::new(bytes.start, bytes.end);
            let diagnostics = locate(manifest, vec![(Severity::Error, span, message)]);
            let text = Text { name: source.file_name.clone(), text: manifest.clone() };
            host.report(Message::Text(&diagnostics, &text));
            let name = printable(&source.file_name);
            Failure::bad_input(format!("cannot read the dependencies of {name}"))
        })
    }

    /// Lines for a manifest. attrgram needs unicode-width anyway, and a copy of a standard spec may too.
    pub fn lines(&self) -> String {
        let mut entries = self.entries.clone();
        entries.entry("unicode-width".into()).or_insert_with(|| r#""*""#.into());
        let line = |(name, value): (String, String)| format!("{} = {value}\n", Value::from(name));
        entries.into_iter().map(line).collect()
    }
}

fn read(manifest: &str, folder: &Path) -> Result<Dependencies, Fault> {
    let tables: BTreeMap<Spanned<String>, Value> = toml::from_str(manifest)
        .map_err(|error| (error.span().unwrap_or_default(), error.message().to_owned()))?;
    let mut dependencies = Dependencies::default();
    for (key, value) in tables {
        let refuse = |message: &str| Err((key.span(), message.to_owned()));
        match (key.get_ref().as_str(), value) {
            ("dependencies", Value::Table(table)) => dependencies = gather(table, folder),
            ("package", package) if package.get("edition").is_some_and(is_other_edition) => {
                return refuse("agc builds a spec in edition 2024; take `edition` out");
            }
            ("package" | "dev-dependencies", _) => {}
            (_, Value::Table(table)) if !table.contains_key("version") => {
                return refuse("agc reads only `[dependencies]` here; take this table out");
            }
            _ => return refuse("write the line `[dependencies]` above this"),
        }
    }
    Ok(dependencies)
}

fn is_other_edition(edition: &Value) -> bool {
    edition.as_str() != Some("2024")
}

/// The crate is built elsewhere, so each path is made to start at the file's folder.
fn gather(table: Table, folder: &Path) -> Dependencies {
    let mut dependencies = Dependencies::default();
    for (name, mut value) in table {
        if CARRIED.contains(&name.as_str()) {
            continue;
        }
        if let Some(Value::String(path)) = value.get_mut("path") {
            *path = folder.join(&*path).display().to_string();
            dependencies.has_path = true;
        }
        dependencies.entries.insert(name, value.to_string());
    }
    dependencies
}

/// rustc's message, with advice that needs no `Cargo.toml`.
pub fn advise(message: &str) -> String {
    let [opening, closing] = CARGO_ADVICE;
    let parts = message.split_once(opening).and_then(|(before, rest)| {
        let (name, after) = rest.split_once(closing)?;
        Some((before, name, after))
    });
    let Some((before, name, after)) = parts else { return message.to_owned() };
    format!(
        "{before}start the file with these lines:\n---\n[dependencies]\n{name} = \"*\"\n---{after}"
    )
}
