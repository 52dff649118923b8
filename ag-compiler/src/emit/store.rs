//! The columns in which an evaluation keeps attribute values.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Emitter, number};
use crate::model::{Attribute, AttributeId, Grammar, Role, Ty};

/// Columns, as an array for each type. A field for each would make a large grammar slow to compile.
#[derive(Default)]
pub struct Shelves {
    /// Each type, with its number of columns.
    arrays: Vec<(Ty, usize)>,
    by_spelling: HashMap<String, usize>,
    /// Tells their fields from those of other shelves in the same struct.
    pub prefix: &'static str,
}

/// An array, and a column in it.
pub type Column = (usize, usize);

impl Shelves {
    pub fn array(&mut self, grammar: &Grammar, ty: &Ty) -> usize {
        let array = *self.by_spelling.entry(spelling(grammar, ty)).or_insert(self.arrays.len());
        if array == self.arrays.len() {
            self.arrays.push((ty.clone(), 0));
        }
        array
    }

    pub fn add(&mut self, array: usize) -> Column {
        self.arrays[array].1 += 1;
        (array, self.arrays[array].1 - 1)
    }

    fn field(&self, array: usize) -> Ident {
        format_ident!("{}columns{array}", self.prefix)
    }

    /// The field and the index of a column.
    pub fn path(&self, (array, index): Column) -> TokenStream {
        let (field, index) = (self.field(array), number(index));
        quote!(#field[#index])
    }

    /// The fields of a struct that holds the columns, and their first values.
    pub(super) fn fields(
        &self,
        emitter: &Emitter,
        kind: &TokenStream,
    ) -> (TokenStream, TokenStream) {
        let field = |(array, (ty, count)): (usize, &(Ty, usize))| {
            let (name, ty, count) = (self.field(array), emitter.hidden_type(ty), number(*count));
            (quote!(pub #name: [#kind<#ty>; #count],), quote!(#name: [#kind::EMPTY; #count],))
        };
        self.arrays.iter().enumerate().map(field).unzip()
    }
}

/// Types with one spelling are the same type.
pub fn spelling(grammar: &Grammar, ty: &Ty) -> String {
    match *ty {
        Ty::Declared(id) => format!("{} {}", grammar.declarations[id].layer, grammar.type_text(id)),
        _ => format!("{ty:?}"),
    }
}

/// The type of what is kept of an attribute. Of a computed child, it is the id.
pub fn stored(attribute: &Attribute) -> &Ty {
    if matches!(attribute.role, Role::Child(_)) { &Ty::Index } else { &attribute.ty }
}

/// The columns that outlive an evaluation.
pub struct Store {
    shelves: Shelves,
    /// By attribute.
    columns: Vec<Option<Column>>,
    on_demand: bool,
}

impl Store {
    pub fn new(grammar: &Grammar, on_demand: bool) -> Store {
        let mut shelves = Shelves::default();
        let column = |(id, attribute): (usize, &Attribute)| {
            let has_value = attribute.role != Role::Check && !grammar.is_hidden(id);
            (on_demand || has_value).then(|| {
                let array = shelves.array(grammar, stored(attribute));
                shelves.add(array)
            })
        };
        let columns = grammar.attributes.iter().enumerate().map(column).collect();
        Store { shelves, columns, on_demand }
    }

    pub fn column(&self, attribute: AttributeId) -> Option<TokenStream> {
        self.columns[attribute].map(|column| self.shelves.path(column))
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
        let Store { shelves, columns, on_demand } = &self.store;
        let (fields, empty) =
            shelves.fields(self, &if *on_demand { quote!(rt::Memo) } else { quote!(rt::Column) });
        let places = columns.iter().map(|column| {
            let (array, index) = column.unwrap_or((shelves.arrays.len(), 0));
            super::numbers([array, index])
        });
        let arms = shelves.arrays.iter().enumerate().filter_map(|(array, (ty, _))| {
            let Ty::Declared(id) = *ty else { return None };
            let (field, array, name) =
                (shelves.field(array), number(array), self.grammar.type_text(id));
            Some(quote! {
                #array => if let Some(value) = self.#field[index as usize].get(tree, node) {
                    receiver(&[], &rt::show!(DisplayFirst, value, #name))
                }
            })
        });
        let called = (0..columns.len())
            .filter(|&id| *on_demand && self.is_called(id))
            .map(|id| self.call_values(id));
        let (tree, remote) = match on_demand {
            false => (quote!(self.records()), quote!()),
            true => (
                quote!(&self.forest),
                quote!(
                    fn remote_reads(&self, attribute: usize, node: u32) -> Vec<(usize, u32)> {
                        self.engine.remote_reads(attribute, node)
                    }
                ),
            ),
        };
        quote! {
            pub struct Store<'src> { pub tree: rt::Tree<'src>, #fields #more }

            impl<'src> Store<'src> {
                #[inline]
                fn new(tree: &rt::Tree<'src>, #parameters) -> Self { Store { tree: tree.clone(), #empty #values } }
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

    /// The arm that shows each call of an attribute with parameters.
    fn call_values(&self, id: AttributeId) -> TokenStream {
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
        let (calls, column, id) = (super::demand::calls(id), self.store.column(id), number(id));
        quote! {
            #id => for (index, arguments) in self.#calls.of(tree.rank(node)) {
                if let Some(value) = self.#column.known(index) { receiver(&[#(#arguments),*], #value) }
            }
        }
    }

    /// The family of the nodes that have an attribute.
    pub(super) fn family(&self, attribute: AttributeId) -> proc_macro2::Literal {
        number(self.layout.family[self.grammar.attributes[attribute].symbol])
    }
}
