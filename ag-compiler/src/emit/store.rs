//! The columns in which an evaluation keeps attribute values.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::copies::Copies;
use super::{Emitter, number};
use crate::model::{Attribute, AttributeId, Grammar, Role, Ty};

/// Columns, as an array for each type. A field for each would make a large grammar slow to compile.
#[derive(Default)]
pub struct Shelves {
    arrays: Vec<Array>,
    by_spelling: HashMap<(String, Form), usize>,
    /// Tells their fields from those of other shelves in the same struct.
    pub prefix: &'static str,
}

/// The columns of one type.
struct Array {
    ty: Ty,
    form: Form,
    count: usize,
}

/// How a column holds its values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    /// As they are.
    Bare,
    /// As indexes into the array's pool.
    Index,
    /// As the scheduled evaluator's `Handle`s.
    Handle,
    /// As the on-demand evaluator's `Computed`s.
    Computed,
}

/// An array, and a column in it.
pub type Column = (usize, usize);

impl Shelves {
    /// The array for an attribute. If its class has a pool, it takes the form `pooled`.
    pub fn array(
        &mut self,
        grammar: &Grammar,
        copies: &Copies,
        id: AttributeId,
        pooled: Form,
    ) -> usize {
        let (ty, form) = match copies.class(id) {
            Some(declaration) => (Ty::Declared(declaration), pooled),
            None => (stored(&grammar.attributes[id]).clone(), Form::Bare),
        };
        let key = (spelling(grammar, &ty), form);
        let array = *self.by_spelling.entry(key).or_insert(self.arrays.len());
        if array == self.arrays.len() {
            self.arrays.push(Array { ty, form, count: 0 });
        }
        array
    }

    pub fn add(&mut self, array: usize) -> Column {
        self.arrays[array].count += 1;
        (array, self.arrays[array].count - 1)
    }

    /// The field with the values to which an array's indexes point.
    fn pool(&self, array: usize) -> Option<Ident> {
        (self.arrays[array].form == Form::Index).then(|| format_ident!("pool{array}"))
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
        let field = |(array, Array { ty, form, count }): (usize, &Array)| {
            let (name, ty, count) = (self.field(array), emitter.hidden_type(ty), number(*count));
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
    pub fn new(grammar: &Grammar, copies: &Copies, on_demand: bool) -> Store {
        let mut shelves = Shelves::default();
        let column = |(id, attribute): (usize, &Attribute)| {
            let has_value = attribute.role != Role::Check && !grammar.is_hidden(id);
            (on_demand || has_value).then(|| {
                let array = shelves.array(grammar, copies, id, Form::Index);
                shelves.add(array)
            })
        };
        let columns = grammar.attributes.iter().enumerate().map(column).collect();
        Store { shelves, columns, on_demand }
    }

    pub fn column(&self, attribute: AttributeId) -> Option<TokenStream> {
        self.columns[attribute].map(|column| self.shelves.path(column))
    }

    /// The field with an attribute's values, if its column has only their indexes.
    pub fn pool(&self, attribute: AttributeId) -> Option<Ident> {
        self.shelves.pool(self.columns[attribute]?.0)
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
        let Store { shelves, columns, on_demand } = &self.store;
        let (fields, empty) =
            shelves.fields(self, &if *on_demand { quote!(rt::Memo) } else { quote!(rt::Column) });
        let places = columns.iter().map(|column| {
            let (array, index) = column.unwrap_or((shelves.arrays.len(), 0));
            super::numbers([array, index])
        });
        let arms = shelves.arrays.iter().enumerate().filter_map(|(array, Array { ty, .. })| {
            let Ty::Declared(id) = *ty else { return None };
            let look_up = shelves.pool(array).map(|pool| quote!(.map(|&at| self.#pool.get(at))));
            let (field, array, name) =
                (shelves.field(array), number(array), self.grammar.type_text(id));
            Some(quote! {
                #array => if let Some(value) = self.#field[index as usize].get(tree, node) #look_up {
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
        let look_up = self.store.look_up(id, &quote!(self));
        let (calls, column, id) = (super::demand::calls(id), self.store.column(id), number(id));
        quote! {
            #id => for (index, arguments) in self.#calls.of(tree.rank(node)) {
                if let Some(value) = self.#column.known(index) #look_up { receiver(&[#(#arguments),*], #value) }
            }
        }
    }

    /// The family of the nodes that have an attribute.
    pub(super) fn family(&self, attribute: AttributeId) -> proc_macro2::Literal {
        number(self.layout.family[self.grammar.attributes[attribute].symbol])
    }
}
