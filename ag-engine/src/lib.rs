//! What the code that attrgram generates runs on: parsing, trees, evaluation, diagnostics and views.
//!
//! **This crate is internal.** Depend on `attrgram`, which has its public types and the macro. The
//! two are apart so that this one compiles while the macro does.

mod ast;
mod check_sample;
#[cfg(feature = "chumsky")]
pub mod chumsky;
mod chunked_vec;
mod diagnostics;
#[doc(hidden)]
mod editor;
mod env;
#[doc(hidden)]
mod escape;
#[doc(hidden)]
mod evaluate;
#[doc(hidden)]
mod internals;
#[doc(hidden)]
mod language;
#[doc(hidden)]
mod naming;
#[doc(hidden)]
mod outline;
mod parse;
#[doc(hidden)]
mod provenance;
mod scan;
#[doc(hidden)]
mod schema;
#[doc(hidden)]
mod settings;
mod span;
mod tree;
mod trivia;
#[doc(hidden)]
mod values;
mod views;
mod workspace;

pub use ast::Ast;
pub use diagnostics::{Diagnostic, Error, Fix, Label, Severity};
pub use env::Env;
pub use span::Span;
pub use tree::{Built, Event, Node, Ref, TokenText, Tree, Walk};
pub use trivia::{Trivia, TriviaKind};
pub use views::View;
pub use workspace::{Analyses, Analysis, Spec, Workspace};

/// Where this package's sources are. The build script of `agc` takes a copy.
#[doc(hidden)]
pub const SOURCES: &str = env!("CARGO_MANIFEST_DIR");

/// What only generated code and `agc` call. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::check_sample::{check_files, check_inspected, check_sample};
    pub use crate::diagnostics::{
        Cause, Lines, Report, SourceFile, Sources, Underline, locate, render_all, render_files,
        render_first,
    };
    pub use crate::editor::{Editor, Fact, KINDS, Site, Statement, Verb, is_written};
    pub use crate::escape::printable;
    pub use crate::evaluate::*;
    pub use crate::language::{Inspect, Language, Runnable};
    pub use crate::parse::{Actions, Builder, MAX_INPUT, Parser};
    pub use crate::scan::{Scanner, TokenEnd, end_finder, uncompiled};
    pub use crate::settings::{Borrowing, Owned, ReadSetting, Settings};
    pub use crate::tree::assembler::{Assembler, Piece};
    pub use crate::tree::record::{self, Nodes, Records};
    pub use crate::tree::{
        NodeType, Reference, Texts, TokenText,
        built::{Lineage, Part},
        fields,
        forest::Forest,
        missing::refuse_missing,
        writer::write_tree,
    };
    pub use crate::values::{Receiver, Trial, Values};
    pub use crate::views::tex::{Document, Italic, Package, Roman, Tex, write_tikz};
    pub use crate::workspace::{AnyWorkspace, Holder, Spec, State, Workspace};
    pub use crate::{
        __holder as holder, __same as same, __setting as setting, __show as show,
        __view_methods as view_methods,
    };
    pub use crate::{Built, Diagnostic, Error, Node, Ref, Span, Tree, Trivia, View};
    pub use attrgram_format::tables::Run;
    pub use self_cell::self_cell;
    /// Stands for a value in code that never runs. Unlike a panic in its place, it does not make
    /// the code after it unreachable.
    pub fn never<T>() -> T {
        unreachable!()
    }
    /// Gives `T` back, once the length of the array has been found to compile.
    pub trait Checked<T> {
        type Type;
    }
    impl<T, const N: usize> Checked<T> for [(); N] {
        type Type = T;
    }
    pub mod internals {
        pub use crate::internals::*;
    }
    pub mod schema {
        pub use crate::schema::*;
    }
}
