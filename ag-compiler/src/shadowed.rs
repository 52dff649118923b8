//! Lets a spec use a glob-imported `Output`, `Tree` and so on, which the generated item would hide.
//!
//! A macro cannot see what a glob brings, so it goes by how the name is used. The globs are
//! repeated in a hidden module, and paths that mean an imported item are sent through it.

use std::collections::HashSet;

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Item, ItemMod, Path, Stmt, UseTree};

use crate::clashes;
use crate::fault::closest;
use crate::model::Grammar;
use crate::notation::escape::{self, IMPORTED};

/// Each generated type, with the functions that give or take one.
const TYPES: [(&str, &[&str]); 4] = [
    ("Output", &["run", "run_with", "evaluate", "evaluate_with", "annotate", "annotate_with"]),
    ("Input", &["run_with", "evaluate_with", "annotate_with"]),
    ("Tree", &["parse", "parse_recovering", "build::tree"]),
    ("Annotated", &["annotate", "annotate_with"]),
];

/// Redirects the paths in the module's items, its own layer of the grammar and an editor's stand-in.
pub(crate) fn redirect(module: &mut ItemMod, grammar: &mut Grammar, stand_in: &mut TokenStream) {
    let Some((_, items)) = &mut module.content else { return };
    let mut globs = vec![];
    for item in items.iter() {
        if let Item::Use(import) = item {
            let start = import.leading_colon.to_token_stream();
            find_globs(&import.tree, start, &mut globs);
        }
    }
    if globs.is_empty() {
        return;
    }
    let mut redirect = Redirect::new(items, grammar);
    let own = grammar.own_layer();
    for declaration in grammar.declarations.iter_mut().filter(|d| d.layer == own) {
        redirect.visit_type_mut(&mut declaration.ty);
    }
    for equation in grammar.equations.iter_mut().filter(|equation| equation.layer == own) {
        let Ok(mut expr) = syn::parse2(equation.code.clone()) else { continue };
        let before = redirect.count;
        redirect.visit_expr_mut(&mut expr);
        if redirect.count > before {
            equation.code = expr.into_token_stream();
        }
    }
    redirect.count += redirect_end_finders(grammar);
    items.iter_mut().for_each(|item| redirect.visit_item_mut(item));
    if redirect.count > 0 {
        *stand_in = redirect.tokens(std::mem::take(stand_in));
        items.iter_mut().for_each(|item| QuietGlobs.visit_item_mut(item));
        items.push(Item::Verbatim(hidden_module(&globs)));
    }
}

/// No generated item can serve as a `then`, so such a name is always imported. Says how many were.
fn redirect_end_finders(grammar: &mut Grammar) -> usize {
    let own = grammar.own_layer();
    let finders = grammar.end_finders().into_iter().filter(|&(layer, _)| layer == own);
    let captured = finders.filter(|(_, then)| {
        then.path.qself.is_none() && clashes::is_captured(&then.path.path, grammar)
    });
    let serials = Vec::from_iter(captured.map(|(_, then)| then.serial));
    for then in grammar.own_end_finders() {
        if serials.contains(&then.serial) {
            let segments = &mut then.path.path.segments;
            segments.insert(0, Ident::new(IMPORTED, segments[0].ident.span()).into());
        }
    }
    serials.len()
}

/// Adds what stands before each `*`, with its last `::`.
fn find_globs(tree: &UseTree, prefix: TokenStream, globs: &mut Vec<TokenStream>) {
    match tree {
        UseTree::Path(path) => {
            let name = &path.ident;
            find_globs(&path.tree, quote!(#prefix #name::), globs);
        }
        UseTree::Group(group) => {
            group.items.iter().for_each(|tree| find_globs(tree, prefix.clone(), globs));
        }
        UseTree::Glob(_) => globs.push(prefix),
        UseTree::Name(_) | UseTree::Rename(_) => {}
    }
}

fn hidden_module(globs: &[TokenStream]) -> TokenStream {
    let mut aliases = TokenStream::new();
    let mut imports = TokenStream::new();
    for (index, glob) in globs.iter().enumerate() {
        let mut tokens = glob.clone().into_iter();
        let Some(first) = tokens.next() else { continue };
        let rest: TokenStream = tokens.collect();
        let start = match first.to_string().as_str() {
            ":" | "crate" | "$crate" => quote!(#first),
            "self" => quote!(super),
            "super" => quote!(super::super),
            // Only in the user's module is it known whether this is a crate or an item.
            _ => {
                let alias = format_ident!("__glob{index}");
                aliases.extend(quote!(use #first as #alias;));
                quote!(super::#alias)
            }
        };
        imports.extend(quote!(pub(super) use #start #rest *;));
    }
    let name = format_ident!("{IMPORTED}");
    quote!(#aliases mod #name { #imports })
}

/// Makes the user's globs the macro's own, so that rustc does not call them unused.
struct QuietGlobs;

impl VisitMut for QuietGlobs {
    fn visit_use_glob_mut(&mut self, glob: &mut syn::UseGlob) {
        glob.star_token = Default::default();
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        if let Item::Use(import) = item {
            self.visit_use_tree_mut(&mut import.tree);
        }
    }
}

/// The first name of each path among some tokens, and its first two as `first::second`.
fn path_starts(tokens: TokenStream) -> HashSet<String> {
    let mut starts = HashSet::new();
    let mut pending = vec![tokens];
    while let Some(tokens) = pending.pop() {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            if let TokenTree::Group(group) = token {
                pending.push(group.stream());
            }
            let Some((first, second)) = path_at(&tokens, at) else { continue };
            starts.insert(first.to_string());
            starts.extend(second.map(|second| format!("{first}::{second}")));
            if first == "self" {
                starts.extend(second.map(Ident::to_string));
            }
        }
    }
    starts
}

/// The first two names of the path that starts at this token, if one does.
fn path_at(tokens: &[TokenTree], at: usize) -> Option<(&Ident, Option<&Ident>)> {
    let is = |at: usize, c| matches!(tokens.get(at), Some(TokenTree::Punct(p)) if p.as_char() == c);
    let name = |at: usize| match tokens.get(at) {
        Some(TokenTree::Ident(name)) => Some(name),
        _ => None,
    };
    let before = |distance| at.wrapping_sub(distance);
    let is_member = is(before(1), '.') && !is(before(2), '.');
    let is_inner = is(before(1), ':') && is(before(2), ':');
    // As in `Future<Output = T>`.
    let is_binding = is(at + 1, '=');
    let second = if is(at + 1, ':') && is(at + 2, ':') { name(at + 3) } else { None };
    (!is_member && !is_inner && !is_binding).then_some((name(at)?, second))
}

struct Redirect {
    /// The generated types whose names mean an imported type.
    types: Vec<&'static str>,
    /// What the generated modules `node` and `build` have.
    members: Vec<String>,
    /// How many paths have been changed.
    count: usize,
}

impl Redirect {
    fn new(items: &[Item], grammar: &Grammar) -> Redirect {
        let own = grammar.own_layer();
        let types = grammar.declarations.iter().filter(|d| d.layer == own).map(|d| &d.ty);
        let in_types = path_starts(quote!(#(#types;)*));
        let code = grammar.equations.iter().filter(|e| e.layer == own).map(|e| &e.code);
        let items = items.iter().filter(|item| !matches!(item, Item::Mod(_) | Item::Use(_)));
        let in_code = path_starts(quote!(#(#code;)* #(#items)*));
        let is_imported = |(name, functions): &(&str, &[&str])| {
            // No generated type has a variant, a constant or a constructor.
            let is_constructed = in_code.iter().any(|path| {
                path.split_once("::").is_some_and(|(first, second)| {
                    first == *name
                        && (second.starts_with(char::is_uppercase)
                            || ["new", "default"].contains(&second))
                })
            });
            let has_generated = functions.iter().any(|function| in_code.contains(*function));
            let is_generated = *name != "Input" || !grammar.inputs().is_empty();
            is_generated && (is_constructed || (in_types.contains(*name) && !has_generated))
        };
        let symbols = grammar.symbols.iter().map(|symbol| symbol.name.clone());
        let productions = grammar.productions.iter().filter_map(|p| p.name.as_ref());
        let members = symbols.chain(productions.map(|name| name.0.text.clone())).chain([
            "typed".into(),
            "syntax".into(),
            "tree".into(),
        ]);
        Redirect {
            types: TYPES.into_iter().filter(is_imported).map(|(name, _)| name).collect(),
            members: members.collect(),
            count: 0,
        }
    }

    /// The hidden module's name, if a path that starts so must go through it.
    fn prefix(&mut self, first: &Ident, second: Option<&Ident>) -> Option<Ident> {
        let is_imported = if first == "node" || first == "build" {
            let member = escape::plain(second?);
            let known = || self.members.iter().map(String::as_str);
            // A slip of the hand is better reported against the generated module.
            known().all(|known| known != member && known != member.trim_end_matches('_'))
                && closest(&member, known()).is_none()
        } else {
            self.types.iter().any(|name| first == name)
        };
        self.count += usize::from(is_imported);
        is_imported.then(|| Ident::new(IMPORTED, first.span()))
    }

    /// A macro's arguments, where only a name before `::` is surely a type's or a module's.
    fn tokens(&mut self, tokens: TokenStream) -> TokenStream {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut out = TokenStream::new();
        for (at, token) in tokens.iter().enumerate() {
            if let TokenTree::Group(group) = token {
                let mut redirected = Group::new(group.delimiter(), self.tokens(group.stream()));
                redirected.set_span(group.span());
                redirected.to_tokens(&mut out);
                continue;
            }
            if let Some((first, second @ Some(_))) = path_at(&tokens, at)
                && let Some(prefix) = self.prefix(first, second)
            {
                out.extend(quote_spanned!(first.span()=> #prefix::));
            }
            token.to_tokens(&mut out);
        }
        out
    }
}

impl VisitMut for Redirect {
    fn visit_path_mut(&mut self, path: &mut Path) {
        visit_mut::visit_path_mut(self, path);
        if path.leading_colon.is_some() {
            return;
        }
        let mut names = path.segments.iter().map(|segment| &segment.ident);
        let Some(first) = names.next() else { return };
        let span = first.span();
        if let Some(prefix) = self.prefix(first, names.next()) {
            *path = syn::parse_quote_spanned!(span=> #prefix::#path);
        }
    }

    /// A block that declares or imports one of the names has its own meaning for it.
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let items = block.stmts.iter().filter_map(|statement| match statement {
            Stmt::Item(item) => Some(item),
            _ => None,
        });
        let is_generated = |name: &Ident| {
            name == "node" || name == "build" || self.types.iter().any(|known| name == known)
        };
        if !clashes::names(items).any(is_generated) {
            visit_mut::visit_block_mut(self, block);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        call.tokens = self.tokens(std::mem::take(&mut call.tokens));
    }

    // An inner module has names of its own, and so have attributes.
    fn visit_item_mod_mut(&mut self, _: &mut ItemMod) {}

    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
}
