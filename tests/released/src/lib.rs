//! The specs of release 0.1.0, in a crate of their own as they were then.

#![allow(warnings, missing_docs, clippy::all)]

#[path = "../specs/src/ast.rs"]
mod ast_file;
#[path = "../specs/src/ast_layered.rs"]
mod ast_layered_file;
#[path = "../specs/src/binary.rs"]
mod binary_file;
#[path = "../specs/src/calc.rs"]
mod calc_file;
#[path = "../specs/src/classes.rs"]
mod classes_file;
#[path = "../specs/src/coercion.rs"]
mod coercion_file;
#[path = "../specs/src/conversions.rs"]
mod conversions_file;
#[path = "../specs/src/decl.rs"]
mod decl_file;
#[path = "../specs/src/desugar.rs"]
mod desugar_file;
#[path = "../specs/src/liveness.rs"]
mod liveness_file;
#[path = "../specs/src/minipascal.rs"]
mod minipascal_file;
#[path = "../specs/src/tac.rs"]
mod tac_file;
#[path = "../specs/src/tiny_base.rs"]
mod tiny_base_file;
#[path = "../specs/src/while_ast.rs"]
mod while_ast_file;

pub use ast_file::ast;
pub use ast_layered_file::ast_layered;
pub use binary_file::binary;
pub use calc_file::calc;
pub use classes_file::classes;
pub use coercion_file::coercion;
pub use conversions_file::conversions;
pub use decl_file::decl;
pub use desugar_file::desugar;
pub use liveness_file::liveness;
pub use minipascal_file::minipascal;
pub use tac_file::tac;
pub use tiny_base_file::base;
pub use while_ast_file::while_ast;
