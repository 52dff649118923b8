//! The schema of a grammar, as generated code holds it: in a `static`.

use attrgram_format::schema;
pub use attrgram_format::schema::{Operand, Origin, Role, Slot};

pub type Schema = schema::Schema<'static>;
pub type Symbol = schema::Symbol<'static>;
pub type Production = schema::Production<'static>;
pub type Child = schema::Child<'static>;
pub type Attribute = schema::Attribute<'static>;
pub type Rule = schema::Rule<'static>;
pub type Kind = schema::Kind<'static>;
