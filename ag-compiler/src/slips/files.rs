//! What the options `workspace` and `files` ask of a grammar.

use crate::fault::{Faults, Place};
use crate::model::Grammar;
use crate::notation::{Options, ParserKind};

pub(crate) fn check(grammar: &Grammar, options: &Options, faults: &mut Faults) {
    let is_ours = |(name, _): &&(String, Place)| name == "workspace" || name == "files";
    if grammar.parser == ParserKind::None {
        if let Some((name, place)) = options.stated.iter().find(is_ours) {
            faults
                .error(*place, format!("`{name}` reads texts, and this spec has `parser = none`"))
                .help("remove one of the two options");
        }
    } else if grammar.has_files && grammar.file_list().is_none() {
        let start = &grammar.symbols[grammar.start];
        let last = start.productions.last().map(|&id| grammar.productions[id].place);
        let name = &start.name;
        let root = if name == "Program" { "Files" } else { "Program" };
        faults
            .error(
                last.unwrap_or(start.place),
                "with `files`, the start symbol needs one production, which is a list of files",
            )
            .note("that production is not parsed: each text is one element of its list")
            .help(format!("if a file is a `{name}`, start the grammar with `{root} -> {name}*`"));
    }
}
