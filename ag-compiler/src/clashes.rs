//! Refuses the user's items that have the name of a generated one.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Fields, ForeignItem, Ident, Item, ItemMod, UseTree};

use crate::fault::Faults;
use crate::model::{Grammar, SymbolKind};
use crate::notation::ParserKind;

/// Two items clash only if they are in the same one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Namespace {
    Types,
    Values,
}

fn generated(grammar: &Grammar) -> Vec<(&'static str, Namespace)> {
    let mut types = vec!["Tree", "Output", "Annotated", "node", "build"];
    let mut values = vec!["parse"];
    if grammar.symbols.iter().any(|symbol| matches!(symbol.kind, SymbolKind::Error)) {
        values.push("parse_recovering");
    }
    if grammar.inputs().is_empty() {
        values.extend(["evaluate", "run", "annotate"]);
    } else {
        types.push("Input");
        values.extend(["evaluate_with", "run_with", "annotate_with"]);
    }
    if grammar.parser == ParserKind::None {
        values.retain(|name| !name.starts_with("parse") && !name.starts_with("run"));
    }
    let types = types.into_iter().map(|name| (name, Namespace::Types));
    types.chain(values.into_iter().map(|name| (name, Namespace::Values))).collect()
}

/// Whether a path starts with the name of a generated item.
pub(crate) fn is_captured(path: &syn::Path, grammar: &Grammar) -> bool {
    let Some(first) = path.segments.first().filter(|_| path.leading_colon.is_none()) else {
        return false;
    };
    let namespace = if path.segments.len() == 1 { Namespace::Values } else { Namespace::Types };
    generated(grammar).iter().any(|&(name, space)| first.ident == name && space == namespace)
}

/// A name that one of the user's items puts in the module.
struct Defined<'a> {
    ident: &'a Ident,
    /// `None` if it is in both, or may be in either.
    namespace: Option<Namespace>,
    imported: bool,
}

impl Defined<'_> {
    fn is(&self, name: &str, namespace: Namespace) -> bool {
        self.ident.unraw() == name && self.namespace.is_none_or(|own| own == namespace)
    }
}

/// Tells whether there was one.
pub(crate) fn report(module: &ItemMod, grammar: &Grammar, faults: &mut Faults) -> bool {
    let generated = generated(grammar);
    let before = faults.errors();
    for own in defined(module.content.iter().flat_map(|(_, items)| items)) {
        let Some((name, _)) = generated.iter().find(|(name, space)| own.is(name, *space)) else {
            continue;
        };
        let help = match own.imported {
            true => format!("import it under another name: `{name} as ...`"),
            false => "rename this item, or move it out of the module".into(),
        };
        let message =
            format!("`{name}` clashes with an item that `#[grammar]` adds to this module");
        faults.error(own.ident.span(), message).help(help);
    }
    faults.errors() > before
}

/// Some generated items come through a glob, and so do their namesakes in an extension's bases.
/// These imports choose the extension's own, unless the user has an item of that name.
pub(crate) fn prefer_own(module: &ItemMod, grammar: &Grammar) -> TokenStream {
    let offered = [
        (quote!(__samples), "check_sample", true),
        (quote!(__samples), "parse_repairing", grammar.parser != ParserKind::None),
        (quote!(__workspace::items), "Workspace", grammar.has_workspace),
    ];
    let taken = Vec::from_iter(names(module.content.iter().flat_map(|(_, items)| items)));
    let mut imports = TokenStream::new();
    for (path, name, exists) in offered {
        if exists && !taken.iter().any(|own| own.unraw() == name) {
            let name = format_ident!("{name}");
            imports.extend(quote!(pub use self::#path::#name;));
        }
    }
    imports
}

/// The names that some items define or import.
pub(crate) fn names<'a>(items: impl Iterator<Item = &'a Item>) -> impl Iterator<Item = &'a Ident> {
    defined(items).into_iter().map(|own| own.ident)
}

/// The same, with their namespaces. A glob is left out, since it gives way.
fn defined<'a>(items: impl Iterator<Item = &'a Item>) -> Vec<Defined<'a>> {
    let types = Some(Namespace::Types);
    let values = Some(Namespace::Values);
    let mut names = vec![];
    for item in items {
        let mut add = |ident, namespace| names.push(Defined { ident, namespace, imported: false });
        match item {
            Item::Const(item) => add(&item.ident, values),
            Item::Static(item) => add(&item.ident, values),
            Item::Fn(item) => add(&item.sig.ident, values),
            Item::Struct(item) if matches!(item.fields, Fields::Named(_)) => {
                add(&item.ident, types)
            }
            Item::Struct(item) => add(&item.ident, None),
            Item::Enum(item) => add(&item.ident, types),
            Item::Union(item) => add(&item.ident, types),
            Item::Trait(item) => add(&item.ident, types),
            Item::Type(item) => add(&item.ident, types),
            Item::Mod(item) => add(&item.ident, types),
            Item::ExternCrate(item) => {
                add(item.rename.as_ref().map_or(&item.ident, |(_, new)| new), types)
            }
            Item::ForeignMod(block) => block.items.iter().for_each(|item| match item {
                ForeignItem::Fn(item) => add(&item.sig.ident, values),
                ForeignItem::Static(item) => add(&item.ident, values),
                _ => {}
            }),
            Item::Use(item) => imports(&item.tree, None, &mut names),
            _ => {}
        }
    }
    names
}

fn imports<'a>(tree: &'a UseTree, parent: Option<&'a Ident>, names: &mut Vec<Defined<'a>>) {
    let (original, ident) = match tree {
        UseTree::Path(path) => return imports(&path.tree, Some(&path.ident), names),
        UseTree::Group(group) => return group.items.iter().for_each(|t| imports(t, parent, names)),
        UseTree::Name(name) if name.ident == "self" => (&name.ident, parent.unwrap_or(&name.ident)),
        UseTree::Name(name) => (&name.ident, &name.ident),
        UseTree::Rename(rename) => (&rename.ident, &rename.rename),
        UseTree::Glob(_) => return,
    };
    let namespace = (original == "self").then_some(Namespace::Types);
    names.push(Defined { ident, namespace, imported: true });
}
