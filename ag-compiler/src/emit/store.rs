//! The columns in which an evaluation keeps attribute values.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Emitter, number};
use crate::model::{AttributeId, Grammar, Role, Ty};

/// Columns, as an array for each type. A field for each would make a large grammar slow to compile.
#[derive(Default)]
pub struct Shelves {
    /// Each type, with its number of columns.
    arrays: Vec<(Ty, usize)>,
    by_spelling: HashMap<String, usize>,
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

    /// The fields of a struct that holds the columns, and their first values.
    pub(super) fn fields(
        &self,
        emitter: &Emitter,
        kind: &TokenStream,
    ) -> (TokenStream, TokenStream) {
        let field = |(array, (ty, count)): (usize, &(Ty, usize))| {
            let (name, ty, count) = (field(array), emitter.hidden_type(ty), number(*count));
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

fn field(array: usize) -> Ident {
    format_ident!("columns{array}")
}

/// The field and the index of a column.
pub fn path((array, index): Column) -> TokenStream {
    let (field, index) = (field(array), number(index));
    quote!(#field[#index])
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
        let column = |(id, attribute): (usize, &crate::model::Attribute)| {
            let has_value = attribute.role != Role::Check && !grammar.is_hidden(id);
            (on_demand || has_value).then(|| {
                let array = shelves.array(grammar, &attribute.ty);
                shelves.add(array)
            })
        };
        let columns = grammar.attributes.iter().enumerate().map(column).collect();
        Store { shelves, columns, on_demand }
    }

    pub fn column(&self, attribute: AttributeId) -> Option<TokenStream> {
        self.columns[attribute].map(path)
    }
}

impl Emitter<'_> {
    pub(super) fn store(&self) -> TokenStream {
        let Store { shelves, columns, on_demand } = &self.store;
        let (fields, empty) =
            shelves.fields(self, &if *on_demand { quote!(rt::Memo) } else { quote!(rt::Column) });
        let places = columns.iter().map(|column| {
            let (array, index) = column.unwrap_or((shelves.arrays.len(), 0));
            super::numbers([array, index])
        });
        let arms = shelves.arrays.iter().enumerate().filter_map(|(array, (ty, _))| {
            let Ty::Declared(id) = *ty else { return None };
            let (field, array, name) = (field(array), number(array), self.grammar.type_text(id));
            Some(quote! {
                #array => if let Some(value) = self.#field[index as usize].get(tree, node) {
                    receiver(&[], &rt::show!(DisplayFirst, value, #name))
                }
            })
        });
        quote! {
            pub struct Store<'src> { pub tree: rt::Tree<'src>, #fields }

            impl<'src> Store<'src> {
                #[inline]
                fn new(tree: &rt::Tree<'src>) -> Self { Store { tree: tree.clone(), #empty } }
            }

            impl<'src> rt::Nodes<'src> for Store<'src> {
                #[inline]
                fn records(&self) -> &rt::Records<'src> { &self.tree.__records }
            }

            static COLUMNS: &[[u32; 2]] = &[#(#places),*];

            impl<'src> rt::Values<'src> for Store<'src> {
                #[inline]
                fn values(&self, attribute: usize, node: u32, receiver: rt::Receiver<'_>) {
                    let (tree, [array, index]) = (self.records(), COLUMNS[attribute]);
                    match array { #(#arms)* _ => {} }
                }
            }
        }
    }

    /// The family of the nodes that have an attribute.
    pub(super) fn family(&self, attribute: AttributeId) -> proc_macro2::Literal {
        number(self.layout.family[self.grammar.attributes[attribute].symbol])
    }
}
