//! `agc new`: a small spec to start from.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use attrgram::__private::printable;
use attrgram_inspect::Status;
use attrgram_workbench::Failure;
use attrgram_workbench::scaffold::{self, Scaffold};

use crate::files::Files;
use crate::terminal::{print, write_error};

const TEMPLATE: &str = include_str!("template.rs.txt");

#[derive(clap::Args)]
pub struct Arguments {
    /// The spec's name; it is written to NAME.rs
    #[arg(required_unless_present = "from")]
    name: Option<String>,

    /// Start from the productions of this file of plain BNF, whose name is the default for NAME
    #[arg(long, value_name = "GRAMMAR")]
    from: Option<String>,
}

pub fn run(Arguments { name, from }: Arguments, host: &Files) -> Result<Status, Failure> {
    let of_grammar = || Some(Path::new(from.as_ref()?).file_stem()?.to_str()?.to_owned());
    let name = name.or_else(of_grammar).unwrap_or_default();
    let stem = name.strip_suffix(".rs").unwrap_or(&name);
    let path = format!("{stem}.rs");
    let module = module_name(stem)?;
    let Scaffold { text, warnings } = match &from {
        Some(grammar) => scaffold::spec(&host.grammar(grammar)?, &module),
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
