//! The type `Store`, and the code that names its columns.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::emitter::Emitter;
use super::names::calls;
use super::tokens::{number, numbers};
use crate::model::{AttributeId, Role, Ty};
use crate::plan::columns::{Array, Column, ColumnSet, Form, Store};

impl ColumnSet {
    /// The field with the values to which an array's indexes point.
    pub(super) fn pool(&self, array: usize) -> Option<Ident> {
        (self.arrays[array].form == Form::Index).then(|| format_ident!("pool{array}"))
    }

    pub(super) fn field(&self, array: usize) -> Ident {
        format_ident!("{}columns{array}", self.prefix)
    }

    /// The field and the index of a column.
    pub fn path(&self, Column { array, index }: Column) -> TokenStream {
        let field = self.field(array);
        let index = number(index);
        quote!(#field[#index])
    }

    /// The fields of a struct that holds the columns, and their first values.
    pub(super) fn fields(
        &self,
        emitter: &Emitter,
        kind: &TokenStream,
    ) -> (TokenStream, TokenStream) {
        let field = |(array, Array { ty, form, count }): (usize, &Array)| {
            let name = self.field(array);
            let ty = emitter.hidden_type(ty);
            let count = number(*count);
            let element = match form {
                Form::Bare => ty.clone(),
                Form::Index => quote!(u32),
                Form::Handle => quote!(rt::Handle<#ty>),
                Form::Computed => quote!(rt::Computed<#ty>),
            };
            let pool = Vec::from_iter(self.pool(array));
            let pool_kind =
                if emitter.demand.is_some() { quote!(rt::Pool) } else { quote!(rt::PlainPool) };
            (
                quote!(pub #name: [#kind<#element>; #count], #(pub #pool: #pool_kind<#ty>,)*),
                quote!(#name: [#kind::EMPTY; #count], #(#pool: #pool_kind::EMPTY,)*),
            )
        };
        self.arrays.iter().enumerate().map(field).unzip()
    }
}

impl Store {
    pub fn column(&self, attribute: AttributeId) -> Option<TokenStream> {
        self.columns[attribute].map(|column| self.set.path(column))
    }

    /// The field with an attribute's values, if its column has only their indexes.
    pub fn pool(&self, attribute: AttributeId) -> Option<Ident> {
        self.set.pool(self.columns[attribute]?.array)
    }

    /// What turns an `Option` of a reference into a column of `store` into one of the value.
    pub fn look_up(&self, attribute: AttributeId, store: &TokenStream) -> Option<TokenStream> {
        self.pool(attribute).map(|pool| quote!(.map(|&index| #store.#pool.get(index))))
    }
}

impl Emitter<'_> {
    /// The type `Store`, for a grammar that is wholly scheduled.
    pub(super) fn plain_store(&self) -> TokenStream {
        let store = self.store(&quote!(), &quote!(), &quote!());
        quote! {
            #store
            impl<'src> rt::Nodes<'src> for Store<'src> {
                #[inline]
                fn records(&self) -> &rt::Records<'src> { &self.tree.__records }
            }
        }
    }

    /// The type `Store`, with more fields, the parameters of its `new`, and those fields' values.
    pub(super) fn store(
        &self,
        more: &TokenStream,
        parameters: &TokenStream,
        values: &TokenStream,
    ) -> TokenStream {
        let Store { set, columns } = &self.plan.store;
        let on_demand = self.demand.is_some();
        let (fields, empty) =
            set.fields(self, &if on_demand { quote!(rt::Memo) } else { quote!(rt::Column) });
        let places = columns.iter().map(|column| {
            let Column { array, index } =
                column.unwrap_or(Column { array: set.arrays.len(), index: 0 });
            numbers([array, index])
        });
        let arms = set.arrays.iter().enumerate().filter_map(|(array, Array { ty, .. })| {
            let shown = self.shown(&quote!(value), ty)?;
            let look_up = set.pool(array).map(|pool| quote!(.map(|&at| self.#pool.get(at))));
            let field = set.field(array);
let array = number(array);
            Some(quote! {
                #array => if let Some(value) = self.#field[index as usize].get(tree, node) #look_up {
                    receiver(&[], &#shown)
                }
            })
        });
        let called = columns
            .ids()
            .filter(|&id| on_demand && self.is_called(id))
            .map(|id| self.call_values(id));
        let (tree, remote) = match on_demand {
            false => (quote!(self.records()), quote!()),
            true => (quote!(&self.forest), self.history()),
        };
        // A tree can be edited only if the forest alone has it.
        let (own_tree, cloned) = match self.is_tracked() {
            true => (quote!(), quote!()),
            false => (quote!(pub tree: rt::Tree<'src>,), quote!(tree: tree.clone(),)),
        };
        quote! {
            pub struct Store<'src> { #own_tree #fields #more }

            impl<'src> Store<'src> {
                #[inline]
                fn new(tree: &rt::Tree<'src>, #parameters) -> Self { Store { #cloned #empty #values } }
            }

            static COLUMNS: &[[u32; 2]] = &[#(#places),*];

            impl<'src> rt::Values<'src> for Store<'src> {
                #[inline]
                fn values(&self, attribute: usize, node: u32, receiver: rt::Receiver<'_>) {
                    let (tree, [array, index]) = (#tree, COLUMNS[attribute]);
                    match attribute { #(#called)* _ => match array { #(#arms)* _ => {} } }
                }
                #remote
            }
        }
    }

    /// What prints the value behind a reference, unless its type is one that no view shows.
    fn shown(&self, value: &TokenStream, ty: &Ty) -> Option<TokenStream> {
        match ty {
            Ty::Declared(id) => {
                let name = self.grammar.type_text(*id);
                Some(quote!(rt::show!(DisplayFirst, #value, #name)))
            }
            // Each part prints as its attribute does.
            Ty::Tuple(parts) => {
                let part = |(index, ty): (usize, &Ty)| {
                    let index = number(index);
                    self.shown(&quote!(&#value.#index), ty)
                };
                let shown: Vec<_> = parts.iter().enumerate().map(part).collect::<Option<_>>()?;
                let pattern = format!("({})", vec!["{}"; parts.len()].join(", "));
                Some(quote!(::core::format_args!(#pattern, #(#shown),*)))
            }
            _ => None,
        }
    }

    /// The methods of `Values` that tell how an evaluation on demand went.
    fn history(&self) -> TokenStream {
        let versions = self.grammar.attributes.ids().filter_map(|id| self.versions(id));
        quote! {
            fn remote_reads(&self, attribute: usize, node: u32) -> Vec<(usize, u32)> {
                self.engine.remote_reads(attribute, node)
            }
            fn histories(&self) -> Vec<Vec<rt::Trial>> { self.engine.histories() }
            #[inline]
            fn version(&self, trial: &rt::Trial, version: u32, receiver: rt::Receiver<'_>) {
                match trial.attribute { #(#versions)* _ => {} }
            }
            fn lineage(&self, node: u32) -> Option<rt::Lineage> { self.forest.lineage(node) }
        }
    }

    /// The arm that shows a provisional value, if the attribute can be on a cycle.
    fn versions(&self, id: AttributeId) -> Option<TokenStream> {
        let attribute = &self.grammar.attributes[id];
        self.demand?.fixed_point[id]?;
        if self.grammar.is_hidden(id) || matches!(attribute.role, Role::Child(_)) {
            return None;
        }
        let column = self.plan.store.column(id)?;
        let look_up = self.plan.store.look_up(id, &quote!(self));
        let receive = if self.is_called(id) {
            let calls = calls(id);
            let receive = self.receive_call(id);
            quote!(if let Some(arguments) = self.#calls.get(trial.call) { #receive })
        } else {
            let shown = self.shown(&quote!(value), &attribute.ty)?;
            quote!(receiver(&[], &#shown))
        };
        let id = number(id);
        Some(
            quote!(#id => if let Some(value) = self.#column.version(version) #look_up { #receive }),
        )
    }

    /// Hands `arguments` and `value` to `receiver`.
    fn receive_call(&self, id: AttributeId) -> TokenStream {
        let show = |value: TokenStream, ty: &Ty| {
            let name =
                if let Ty::Declared(id) = *ty { self.grammar.type_text(id) } else { String::new() };
            quote!(&rt::show!(DisplayFirst, #value, #name))
        };
        let arguments =
            self.grammar.parameters(id).iter().enumerate().map(|(index, &parameter)| {
                let index = number(index);
                show(quote!(&arguments.#index), &Ty::Declared(parameter))
            });
        let value = show(quote!(value), &self.grammar.attributes[id].ty);
        quote!(receiver(&[#(#arguments),*], #value))
    }

    /// The arm that shows each call of an attribute with parameters.
    fn call_values(&self, id: AttributeId) -> TokenStream {
        let receive = self.receive_call(id);
        let look_up = self.plan.store.look_up(id, &quote!(self));
        let calls = calls(id);
        let column = self.plan.store.column(id);
        let id = number(id);
        quote! {
            #id => for (index, arguments) in self.#calls.of(tree.rank(node)) {
                if let Some(value) = self.#column.known(index) #look_up { #receive }
            }
        }
    }

    /// The family of the nodes that have an attribute.
    pub(super) fn family(&self, attribute: AttributeId) -> proc_macro2::Literal {
        number(self.plan.layout.family[self.grammar.attributes[attribute].symbol])
    }
}
