//! Finds the specs in a source file, for tools that read one without rustc.

use proc_macro2::TokenStream;
use syn::ext::IdentExt;
use syn::{Attribute, Item, ItemMod, Meta};

/// A `#[grammar]` module, as the macro would be given it.
pub struct Spec {
    /// The names of the modules around it and then its own, such as `outer::calc`.
    pub path: String,
    /// Its `#[grammar]`.
    pub attribute: Attribute,
    /// What stands in the attribute's brackets.
    pub arguments: TokenStream,
    /// The module, without that attribute.
    pub module: ItemMod,
}

/// The modules marked `#[grammar]` or `#[attrgram::grammar]`, nested ones too, in source order.
pub fn find_specs(file: &syn::File) -> Vec<Spec> {
    let mut specs = vec![];
    search(&file.items, "", &mut specs);
    specs
}

fn search(items: &[Item], prefix: &str, specs: &mut Vec<Spec>) {
    for item in items {
        let Item::Mod(module) = item else { continue };
        let path = format!("{prefix}{}", module.ident.unraw());
        if let Some(index) = module.attrs.iter().position(is_grammar) {
            let mut module = module.clone();
            let attribute = module.attrs.remove(index);
            let arguments = match &attribute.meta {
                Meta::List(list) => list.tokens.clone(),
                _ => TokenStream::new(),
            };
            specs.push(Spec { path: path.clone(), attribute, arguments, module });
        }
        if let Some((_, inner)) = &module.content {
            search(inner, &format!("{path}::"), specs);
        }
    }
}

fn is_grammar(attribute: &Attribute) -> bool {
    let names: Vec<String> =
        attribute.path().segments.iter().map(|s| s.ident.to_string()).collect();
    names == ["grammar"] || names == ["attrgram", "grammar"]
}
