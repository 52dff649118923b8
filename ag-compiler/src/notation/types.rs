//! The types in declarations.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::{self, VisitMut};
use syn::{BoundLifetimes, Lifetime, TraitBound, Type};

pub(super) fn read(input: ParseStream) -> syn::Result<Type> {
    // Otherwise syn reads `i64 += 1` as the trait object `i64 +`.
    let mut ty = Type::without_plus(input)?;
    Binders { inside: false }.visit_type_mut(&mut ty);
    Ok(ty)
}

/// Renames the lifetime of a `for<'src>`, since Rust lets no binder hide the input's.
struct Binders {
    inside: bool,
}

/// Whether a type or a bound starts with a binder of `'src`.
fn binds_source(tokens: TokenStream) -> bool {
    let binder = |input: ParseStream| {
        let mut binder: BoundLifetimes = input.parse()?;
        input.parse::<TokenStream>()?;
        let before = binder.to_token_stream().to_string();
        Binders { inside: true }.visit_bound_lifetimes_mut(&mut binder);
        Ok(binder.to_token_stream().to_string() != before)
    };
    binder.parse2(tokens).unwrap_or(false)
}

impl VisitMut for Binders {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        let inside = self.inside || binds_source(ty.to_token_stream());
        visit_mut::visit_type_mut(&mut Binders { inside }, ty);
    }

    fn visit_trait_bound_mut(&mut self, bound: &mut TraitBound) {
        let inside = self.inside || binds_source(bound.to_token_stream());
        visit_mut::visit_trait_bound_mut(&mut Binders { inside }, bound);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if self.inside && lifetime.ident.unraw() == "src" {
            lifetime.ident = syn::Ident::new("src_", lifetime.ident.span());
        }
    }
}
