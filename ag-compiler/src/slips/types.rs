//! Declared types that rustc would refuse once for each place where generated code has them.

use std::collections::HashSet;

use proc_macro2::Span;
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{GenericArgument, ItemMod, PathArguments, Type};

use super::items::{Items, PRIMITIVES, last_segment, type_arguments, words};
use crate::fault::{Faults, Place};
use crate::model::{Flow, Grammar};

/// What other languages call Rust's types.
#[rustfmt::skip]
const FOREIGN: [(&[&str], &str); 10] = [
    (&["int", "integer", "long", "short", "number"], "i64"),
    (&["uint", "unsigned", "nat"], "u64"),
    (&["float", "double", "real"], "f64"),
    (&["string"], "String"),
    (&["boolean", "bool"], "bool"),
    (&["byte"], "u8"),
    (&["character", "char"], "char"),
    (&["void"], "()"),
    (&["list", "array", "arraylist", "vector", "vec"], "Vec<...>"),
    (&["map", "dict"], "std::collections::HashMap<..., ...>"),
];

/// Reports the slips in the module's own declarations, and tells whether a type is unusable.
pub(crate) fn check(module: &ItemMod, grammar: &mut Grammar, faults: &mut Faults) -> bool {
    let items = Items::of(module);
    let own = grammar.own_layer();
    let errors = faults.errors();
    let mut checker = Checker {
        items: &items,
        // An extension also sees the items of its bases.
        knows_all_names: !items.has_globs && !items.has_macros && own == 0,
        told: HashSet::new(),
        in_signature: false,
        faults,
    };
    for declaration in grammar.declarations.iter_mut().filter(|d| d.layer == own) {
        checker.visit_type_mut(&mut declaration.ty);
        declaration.may_lack_clone = may_lack_clone(&declaration.ty, &items);
        if declaration.flow != Flow::Local {
            checker.warn_if_unprintable(&declaration.ty);
        }
    }
    faults.errors() > errors
}

/// Whether rustc should be asked, at the declaration, if a type is `Clone`.
///
/// Asking makes the type invariant in `'src`. So of one that borrows, it is asked only if the answer
/// is all but known to be no.
fn may_lack_clone(ty: &Type, items: &Items) -> bool {
    let borrows = words(ty.to_token_stream()).contains("src");
    held(ty).into_iter().any(|name| match items.types.contains_key(&name) {
        true => !items.implements(&name, "Clone"),
        false => !borrows && !PRIMITIVES.contains(&name.as_str()),
    })
}

/// The names of the types that a value is made of, through the standard containers. What it only
/// points to is left out.
fn held(ty: &Type) -> Vec<String> {
    match ty {
        Type::Tuple(tuple) => tuple.elems.iter().flat_map(held).collect(),
        Type::Array(array) => held(&array.elem),
        Type::TraitObject(_) => vec!["dyn".into()],
        Type::Paren(inner) => held(&inner.elem),
        Type::Group(inner) => held(&inner.elem),
        Type::Path(path) if path.path.segments.iter().any(|part| part.ident == "node") => vec![],
        _ => {
            let Some(segment) = last_segment(ty) else { return vec![] };
            match segment.ident.to_string().as_str() {
                "Rc" | "Arc" | "Env" | "Ast" | "Span" => vec![],
                "Vec" | "VecDeque" | "Option" | "Result" | "Box" | "HashMap" | "HashSet"
                | "BTreeMap" | "BTreeSet" => {
                    type_arguments(segment).into_iter().flat_map(held).collect()
                }
                name => vec![name.to_string()],
            }
        }
    }
}

struct Checker<'a> {
    items: &'a Items,
    knows_all_names: bool,
    /// The types that have had their warning.
    told: HashSet<String>,
    /// In the type of a function, or under a `for<'a>`, where Rust has other lifetimes.
    in_signature: bool,
    faults: &'a mut Faults,
}

impl Checker<'_> {
    fn warn_if_unprintable(&mut self, ty: &Type) {
        let items = self.items;
        for name in held(ty) {
            let prints = items.implements(&name, "Debug") || items.implements(&name, "Display");
            if !items.derives(&name, "Clone") || prints || items.has_macros {
                continue;
            }
            if !items.types[&name].is_opaque && self.told.insert(name.clone()) {
                let message = format!(
                    "this module gives `{name}` neither `Debug` nor `Display`, so its values print as the name of their type"
                );
                self.faults
                    .warning(items.types[&name].span, message)
                    .help("add `Debug` to its `#[derive(...)]`");
            }
        }
    }

    fn check_name(&mut self, segment: &syn::PathSegment) {
        let name = segment.ident.to_string();
        let span = segment.ident.span();
        let lifetimes = self.items.types.get(&name).map_or(0, |own| own.lifetimes);
        self.check_lifetimes(segment, lifetimes);
        let is_known = self.items.has(&name) || PRIMITIVES.contains(&&*name) || name == "Vec";
        let lowercase = name.to_lowercase();
        let foreign = FOREIGN.iter().find(|(names, _)| names.contains(&lowercase.as_str()));
        if let Some((_, own)) = foreign.filter(|_| self.knows_all_names && !is_known) {
            let mut help = format!("write `{own}`");
            if name.starts_with(char::is_uppercase) {
                help.push_str(&format!(", or import your own type with `use super::{name};`"));
            }
            self.faults.error(span, format!("Rust has no type `{name}`")).help(help);
        }
    }

    fn check_lifetimes(&mut self, segment: &syn::PathSegment, needed: usize) {
        let is_lifetime = |argument| matches!(argument, &GenericArgument::Lifetime(_));
        let has_one = matches!(&segment.arguments, PathArguments::AngleBracketed(list)
            if list.args.iter().any(is_lifetime));
        if needed == 0 || has_one || self.in_signature {
            return;
        }
        let name = &segment.ident;
        let mut arguments = vec!["'src"; needed];
        arguments.extend((!segment.arguments.is_none()).then_some("..."));
        self.faults
            .error(name.span(), format!("`{name}` needs a lifetime here"))
            .help(format!("write `{name}<{}>`, to borrow from the input", arguments.join(", ")));
    }

    fn refuse_reference(&mut self, ampersand: Span, target: &Type) {
        let is_text = last_segment(target).is_some_and(|segment| segment.ident == "str");
        let help = match is_text {
            true => "write `&'src str` for a piece of the input, or `String` for a text of its own",
            false => {
                "remove the `&` to hold the value itself, or write `&'src` to borrow for as long as the input lasts"
            }
        };
        let place = Place::from(ampersand).to(Place::of(target));
        self.faults.error(place, "this reference needs a lifetime").help(help);
    }

    fn within(&mut self, is_signature: bool, visit: impl FnOnce(&mut Self)) {
        let outer = self.in_signature;
        self.in_signature |= is_signature;
        visit(self);
        self.in_signature = outer;
    }
}

impl VisitMut for Checker<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match &*ty {
            Type::Reference(borrow) if borrow.lifetime.is_none() && !self.in_signature => {
                self.refuse_reference(borrow.and_token.span, &borrow.elem);
            }
            Type::Path(path) if path.qself.is_none() => {
                let segments = &path.path.segments;
                let is_from_std = segments.first().is_some_and(|first| first.ident == "std");
                match segments.last() {
                    Some(last) if last.ident == "Cow" && !self.items.types.contains_key("Cow") => {
                        let mut targets = type_arguments(last).into_iter().filter_map(last_segment);
                        let is_text = targets.any(|segment| segment.ident == "str");
                        self.check_lifetimes(last, usize::from(is_from_std || is_text));
                    }
                    Some(only) if segments.len() == 1 => self.check_name(only),
                    _ => {}
                }
            }
            _ => {}
        }
        let is_function = matches!(ty, Type::FnPtr(_));
        self.within(is_function, |this| visit_mut::visit_type_mut(this, ty));
    }

    fn visit_trait_bound_mut(&mut self, bound: &mut syn::TraitBound) {
        let is_function =
            |part: &syn::PathSegment| matches!(part.arguments, PathArguments::Parenthesized(_));
        let binds = bound.lifetimes.is_some() || bound.path.segments.iter().any(is_function);
        self.within(binds, |this| visit_mut::visit_trait_bound_mut(this, bound));
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut syn::Lifetime) {
        let name = crate::notation::escape::plain(&lifetime.ident);
        if !self.in_signature && name != "src" && name != "static" {
            self.faults
                .error(Place::of(lifetime), format!("a spec has no lifetime `{lifetime}`"))
                .help("write `'src`, the lifetime of the input");
        }
    }

    // The length of an array is code, which has names and lifetimes of its own.
    fn visit_expr_mut(&mut self, _: &mut syn::Expr) {}
}
