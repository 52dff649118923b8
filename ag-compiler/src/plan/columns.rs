//! The columns in which an evaluation keeps attribute values.
//!
//! A column has the values of one attribute, by the rank of their node. A struct with a field for each
//! would make a large grammar slow to compile, so the columns of one type are one array: `E.val` and
//! `T.val`, both `i64`, are `columns0[0]` and `columns0[1]`.

use std::collections::HashMap;

use super::copies::Copies;
use crate::model::{Attribute, AttributeId, Grammar, IdVec, Role, Ty};

/// The columns of one struct.
#[derive(Default)]
pub struct ColumnSet {
    pub arrays: Vec<Array>,
    by_type: HashMap<(TypeKey, Form), usize>,
    /// Tells its fields from those of another set in the same struct.
    pub prefix: &'static str,
}

/// The columns of one type.
pub struct Array {
    pub ty: Ty,
    pub form: Form,
    pub count: usize,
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

/// One column of a set.
#[derive(Clone, Copy)]
pub struct Column {
    pub array: usize,
    pub index: usize,
}

/// Equal for types that are surely the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum TypeKey {
    /// One spelling may mean different types in different layers.
    Written {
        layer: usize,
        text: String,
    },
    BuiltIn(Ty),
}

impl TypeKey {
    pub fn of(grammar: &Grammar, ty: &Ty) -> TypeKey {
        match *ty {
            Ty::Declared(id) => TypeKey::Written {
                layer: grammar.declarations[id].layer,
                text: grammar.type_text(id),
            },
            _ => TypeKey::BuiltIn(ty.clone()),
        }
    }
}

impl ColumnSet {
    pub fn with_prefix(prefix: &'static str) -> ColumnSet {
        ColumnSet { prefix, ..ColumnSet::default() }
    }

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
        let key = (TypeKey::of(grammar, &ty), form);
        let array = *self.by_type.entry(key).or_insert(self.arrays.len());
        if array == self.arrays.len() {
            self.arrays.push(Array { ty, form, count: 0 });
        }
        array
    }

    /// Adds a column to an array.
    pub fn add(&mut self, array: usize) -> Column {
        let index = self.arrays[array].count;
        self.arrays[array].count += 1;
        Column { array, index }
    }
}

/// The type of what is kept of an attribute. Of a computed child, it is the id.
pub fn stored(attribute: &Attribute) -> &Ty {
    if matches!(attribute.role, Role::Child(_)) { &Ty::Index } else { &attribute.ty }
}

/// The columns that outlive an evaluation.
pub struct Store {
    pub set: ColumnSet,
    /// By attribute.
    pub columns: IdVec<AttributeId, Option<Column>>,
}

impl Store {
    pub fn new(grammar: &Grammar, copies: &Copies, on_demand: bool) -> Store {
        let mut set = ColumnSet::default();
        let mut columns = IdVec::new();
        for (id, attribute) in grammar.attributes.iter_enumerated() {
            let has_value = attribute.role != Role::Check && !grammar.is_hidden(id);
            let is_kept = (on_demand || has_value) && attribute.ty != Ty::Fact;
            columns.push(is_kept.then(|| {
                let array = set.array(grammar, copies, id, Form::Index);
                set.add(array)
            }));
        }
        Store { set, columns }
    }
}
