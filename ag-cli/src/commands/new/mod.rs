//! `agc new`: a small spec to start from.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use attrgram::__private::printable;
use attrgram_inspect::Status;
use attrgram_workbench::Failure;
use attrgram_workbench::scaffold::{self, Scaffold};

use crate::files::Files;
use crate::syntax::SyntaxOption;
use crate::terminal::{print, write_error};

const TEMPLATE: &str = include_str!("template.rs.txt");

#[derive(clap::Args)]
#[command(mut_arg("syntax", |syntax| syntax.requires("from")))]
pub struct Arguments {
    /// The spec's name; it is written to NAME.rs
    #[arg(required_unless_present = "from")]
    name: Option<String>,

    /// Start from the productions of this file of BNF, yacc or EBNF, whose name is the default for NAME
    #[arg(long, value_name = "GRAMMAR")]
    from: Option<String>,

    #[command(flatten)]
    syntax: SyntaxOption,
}

pub fn run(Arguments { name, from, syntax }: Arguments, host: &Files) -> Result<Status, Failure> {
    let name = name.or_else(|| from.as_deref().map(default_name)).unwrap_or_default();
    let stem = name.strip_suffix(".rs").unwrap_or(&name);
    let path = format!("{stem}.rs");
    let module = module_name(stem)?;
    let Scaffold { text, warnings } = match &from {
        Some(grammar) => scaffold::spec(&host.grammar(grammar, syntax.chosen())?, &module),
        None => Scaffold { text: TEMPLATE.replace("NAME", &module), warnings: Vec::new() },
    };
    create(&path, &text)?;
    warnings.iter().for_each(|warning| write_error(&format!("warning: {warning}\n")));
    let path = printable(&path);
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "_-./\\".contains(c));
    let word = if is_plain { path.clone() } else { format!("'{}'", path.replace('\'', r"'\''")) };
    let next = if from.is_some() {
        format!("check {word}")
    } else {
        format!("eval {word} -e '2 + 3 * 4'")
    };
    Ok(print(format!("Wrote {path}. Try:\n  agc {next}\n").as_bytes()))
}

/// The name of a grammar's file, changed if it could not name a spec: `c++.y` gives `c_grammar`.
fn default_name(grammar: &str) -> String {
    let stem = Path::new(grammar).file_stem().unwrap_or_default().to_string_lossy();
    let words = stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words).join("_");
    let names = [stem.to_string(), format!("{words}_grammar"), format!("grammar_{words}")];
    let usable = names.into_iter().find(|name| !words.is_empty() && module_name(name).is_ok());
    usable.unwrap_or_else(|| "spec".into())
}

fn module_name(stem: &str) -> Result<String, Failure> {
    let last = stem.rsplit(std::path::is_separator).next().unwrap_or_default();
    let name = last.replace('-', "_").to_lowercase();
    // syn takes `gen` for a name, as editions before 2024 do. The others would hide a crate.
    let is_taken = ["gen", "attrgram", "std", "core"].contains(&name.as_str());
    match syn::parse_str::<syn::Ident>(&name) {
        Ok(parsed) if parsed == name && !is_taken && !name.contains('#') => Ok(name),
        _ => Err(Failure::bad_call(format!(
            "{last:?} cannot name a spec\n\
             use letters, digits, `_` and `-`, start with a letter, and avoid Rust's own words"
        ))),
    }
}

fn create(path: &str, text: &str) -> Result<(), Failure> {
    let written = File::create_new(path).and_then(|mut f| f.write_all(text.as_bytes()));
    written.map_err(|error| {
        let path = printable(path);
        Failure::bad_call(match error.kind() {
            io::ErrorKind::AlreadyExists => format!("{path} already exists\nchoose another name"),
            _ => format!("cannot write {path}: {error}"),
        })
    })
}
