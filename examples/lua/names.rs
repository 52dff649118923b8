//! Scopes, the kinds of local, and the globals that Lua starts with.

use std::fmt;

use attrgram::Env;

use super::lua::node::Decl;

/// The locals that are visible at some point. A copy is cheap.
#[derive(Clone, Default)]
pub struct Scope<'src> {
    locals: Env<&'src str, Decl>,
    last: Option<Decl>,
}

impl<'src> Scope<'src> {
    /// This scope and more locals, which hide any others of their names.
    pub fn with(&self, declared: &[(&'src str, Decl)]) -> Self {
        let mut scope = self.clone();
        for &(name, decl) in declared {
            scope.locals = scope.locals.bind(name, decl);
            scope.last = Some(decl);
        }
        scope
    }

    pub fn get(&self, name: &str) -> Option<Decl> {
        self.locals.get(name).copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &&'src str> {
        self.locals.iter().map(|(name, _)| name)
    }

    /// The local that was declared last.
    pub fn last(&self) -> Option<Decl> {
        self.last
    }
}

impl fmt::Debug for Scope<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.locals.fmt(formatter)
    }
}

/// How a local was declared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Variable,
    /// With `<const>`.
    Constant,
    /// With `<close>`.
    Closed,
    Function,
    Parameter,
    /// The `self` of a method.
    Receiver,
    LoopVariable,
}

impl Kind {
    pub fn is_read_only(self) -> bool {
        matches!(self, Kind::Constant | Kind::Closed)
    }

    /// What `%declares` calls it.
    pub fn for_editor(self) -> &'static str {
        match self {
            Kind::Variable | Kind::LoopVariable => "variable",
            Kind::Constant | Kind::Closed => "constant",
            Kind::Function => "function",
            Kind::Parameter | Kind::Receiver => "parameter",
        }
    }

    /// Whether never reading such a local is a likely mistake. By custom, `_` says that it is meant.
    pub fn should_be_read(self, name: &str) -> bool {
        match self {
            Kind::Closed | Kind::Receiver => false,
            Kind::Parameter => !name.starts_with('_'),
            _ => name != "_",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Kind::Variable | Kind::Closed => "variable",
            Kind::Constant => "constant",
            Kind::Function => "function",
            Kind::Parameter | Kind::Receiver => "parameter",
            Kind::LoopVariable => "loop variable",
        })
    }
}

/// The names that a script finds defined when the program `lua` runs it.
#[rustfmt::skip]
pub const STANDARD: &[&str] = &[
    "_ENV", "_G", "_VERSION", "arg", "assert", "collectgarbage", "coroutine", "debug", "dofile",
    "error", "getmetatable", "io", "ipairs", "load", "loadfile", "math", "next", "os", "package",
    "pairs", "pcall", "print", "rawequal", "rawget", "rawlen", "rawset", "require", "select",
    "setmetatable", "string", "table", "tonumber", "tostring", "type", "utf8", "warn", "xpcall",
];

pub fn is_standard(name: &str) -> bool {
    STANDARD.contains(&name)
}
