//! Turns the text of a spec's file into that of a program, with every line where it was.

use attrgram_workbench::spec::Spec;
use proc_macro2::TokenTree;
use syn::ext::IdentExt;
use syn::{Item, Meta};

/// What the file's own `main` is called in the program. It is as long, so no column moves.
pub const OWN_MAIN: &str = "_ain";

/// What a program does with its spec.
#[derive(Clone, Copy, Hash, PartialEq, Eq)]
pub enum Main {
    /// `eval`, `why` and `test`.
    Commands,
    /// `lsp`, which needs crates that the others should not wait for.
    Server,
}

/// Adds a `main` that serves the spec with this path, such as `outer::calc`, and the items in
/// `added` at their offsets.
pub fn program(
    text: &str,
    file: &syn::File,
    spec: &str,
    main: Main,
    mut added: Vec<(usize, String)>,
) -> String {
    let mut program = text.to_owned();
    for item in &file.items {
        if let Item::Fn(function) = item
            && function.sig.ident == "main"
        {
            program.replace_range(function.sig.ident.span().byte_range(), OWN_MAIN);
        }
    }

    let mut modules = Vec::new();
    let mut items = &file.items;
    for name in spec.split("::") {
        let found = items.iter().find_map(|item| match item {
            Item::Mod(module) if module.ident.unraw() == name => {
                Some((&module.ident, module.content.as_ref()?))
            }
            _ => None,
        });
        let Some((name, (brace, inner))) = found else { break };
        modules.push((name, brace.span.close().byte_range().start));
        items = inner;
    }
    // An inner module may be private, so each passes the spec out to the next.
    for ((_, end), (inner, _)) in modules.iter().zip(modules.iter().skip(1)) {
        added.push((*end, format!("pub(crate) use self::{inner}::__language;")));
    }
    let outer = modules.first().map_or(spec.to_owned(), |(name, _)| name.to_string());
    let serve = match main {
        Main::Commands => "::attrgram_inspect::serve",
        Main::Server => "::attrgram_lsp::__private::main",
    };
    super::linking::insert(&program, added)
        + "\nfn main() -> ::std::process::ExitCode {"
        + &format!(" {serve}(&self::{outer}::__language()) }}\n")
}

/// The text that gives a spec the option `workspace`, and its offset. `None` if it has that already.
///
/// It follows the spec's own options, so that they keep their columns.
pub fn workspace_option(spec: &Spec) -> Option<(usize, String)> {
    let Meta::List(list) = &spec.attribute.meta else {
        let end = spec.attribute.bracket_token.span.close();
        return Some((end.byte_range().start, "(workspace)".into()));
    };
    let tokens = Vec::from_iter(list.tokens.clone());
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
    let gives_one = |option: &[TokenTree]| matches!(option, [TokenTree::Ident(name)] if name == "workspace" || name == "files");
    if tokens.split(is_comma).any(gives_one) {
        return None;
    }
    let option = if tokens.last().is_none_or(is_comma) { "workspace" } else { ", workspace" };
    Some((list.delimiter.span().close().byte_range().start, option.into()))
}
