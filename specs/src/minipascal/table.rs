//! The symbol table, as it is threaded through a program.

use std::fmt;
use std::sync::Arc;

use attrgram::{Env, Span};

use super::text::{brief, joined};
use super::types::{POINTER_SIZE, Shape, Type, Value};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The program itself.
    Program,
    /// A defined or enumerated constant.
    Constant,
    /// A type.
    Type,
    /// A variable.
    Variable,
    /// A parameter passed by value.
    Parameter,
    /// A parameter passed by reference.
    VarParameter,
    /// A field of a record.
    Field,
    /// A procedure.
    Procedure,
    /// A function.
    Function,
}

/// The place where a name is declared.
#[derive(Clone, Copy)]
pub struct Site<'src> {
    /// The name.
    pub name: &'src str,
    /// Where it is in the text.
    pub span: Span,
    /// The program, procedure or function that owns it; for a field, the record.
    pub block: &'src str,
    /// How many blocks are around it.
    pub level: usize,
}

/// A declared name.
#[derive(Clone, Debug)]
pub struct Symbol<'src> {
    /// Where it is declared.
    pub site: Site<'src>,
    /// What it stands for.
    pub kind: Kind,
    /// Its type; for a function, that of the result.
    pub ty: Type<'src>,
    /// The value of a constant.
    pub value: Value<'src>,
    /// Where a variable or parameter is in its block's storage, or a field in its record.
    pub offset: Option<u64>,
    /// The kind and type of each parameter of a procedure or function.
    pub formals: Vec<(Kind, Type<'src>)>,
}

/// What a use of a name refers to.
#[derive(Clone)]
pub enum Meaning<'src> {
    /// Nothing certain, for a reason that is reported elsewhere.
    Unknown,
    /// A procedure that needs no declaration.
    Standard(&'src str),
    /// A declaration in the program.
    Declared(Arc<Symbol<'src>>),
}

#[derive(Clone, Copy)]
enum Binding {
    /// Declared at this position.
    At(usize),
    /// Declared twice in one block, so a use could mean either.
    Ambiguous,
    /// Not declared, and not worth another message.
    Excused,
}

/// The names in scope at one point of a program, and every symbol defined before it.
///
/// A name is *claimed* where it is written, and *defined* once the rest of its declaration is known.
/// Every change gives a new table in O(log n).
#[derive(Clone, Default)]
pub struct Table<'src> {
    names: Env<&'src str, Binding>,
    /// By the position of the name, which is how a type can point to itself without a cycle.
    symbols: Env<usize, Arc<Symbol<'src>>>,
    /// The first free byte of the current block.
    offset: u64,
}

/// Some names, each with the position of its declaration.
#[derive(Clone, Default)]
pub struct Sites<'src>(Env<&'src str, usize>);

impl<'src> Sites<'src> {
    pub(super) fn with(&self, name: &'src str, position: usize) -> Self {
        Sites(self.0.bind(name, position))
    }

    pub(super) fn get(&self, name: &str) -> Option<usize> {
        self.0.get(name).copied()
    }
}

const STANDARD: [&str; 6] = ["new", "dispose", "read", "readln", "write", "writeln"];

impl<'src> Table<'src> {
    pub(super) fn level(&self) -> usize {
        self.names.level()
    }

    pub(super) fn enter(&self) -> Self {
        Table { names: self.names.enter(), symbols: self.symbols.clone(), offset: 0 }
    }

    /// Goes back to the scope of `outer`, and keeps the symbols.
    pub(super) fn leave(&self, outer: &Self) -> Self {
        Table { symbols: self.symbols.clone(), ..outer.clone() }
    }

    pub(super) fn is_taken(&self, name: &str) -> bool {
        matches!(self.names.get_local(name), Some(Binding::At(_) | Binding::Ambiguous))
    }

    /// Where the current block has declared this name, if it has done so once.
    pub(super) fn first_claim(&self, name: &str) -> Option<Span> {
        match self.names.get_local(name)? {
            &Binding::At(start) => Some(Span::new(start, start + name.len())),
            Binding::Ambiguous | Binding::Excused => None,
        }
    }

    pub(super) fn claim(&self, site: Site<'src>) -> Self {
        let is_taken = self.is_taken(site.name);
        self.bind(
            site.name,
            if is_taken { Binding::Ambiguous } else { Binding::At(site.span.start) },
        )
    }

    /// Keeps quiet about this name for the rest of the block, if it is not declared.
    pub(super) fn excuse(&self, name: &'src str) -> Self {
        if self.names.get(name).is_some() || STANDARD.contains(&name) {
            return self.clone();
        }
        self.bind(name, Binding::Excused)
    }

    /// Excuses every word of text that the parser skipped, since it may have declared them.
    pub(super) fn excuse_all(&self, skipped: &'src str) -> Self {
        let words =
            skipped.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation() && c != '_');
        words.fold(self.clone(), |table, word| table.excuse(word))
    }

    fn bind(&self, name: &'src str, binding: Binding) -> Self {
        Table { names: self.names.bind(name, binding), ..self.clone() }
    }

    pub(super) fn define(&self, symbol: Symbol<'src>) -> Self {
        Table {
            symbols: self.symbols.bind(symbol.site.span.start, Arc::new(symbol)),
            ..self.clone()
        }
    }

    /// Defines variables or parameters, each at the next free offset.
    pub(super) fn allocate(&self, kind: Kind, sites: &[Site<'src>], ty: &Type<'src>) -> Self {
        let size = if kind == Kind::VarParameter { POINTER_SIZE } else { ty.size() };
        sites.iter().fold(self.clone(), |table, site| {
            let symbol = Symbol { offset: Some(table.offset), ..site.is(kind, ty.clone()) };
            Table { offset: table.offset + size, ..table.define(symbol) }
        })
    }

    pub(super) fn enumerate(&self, sites: &[Site<'src>], ty: &Type<'src>) -> Self {
        sites.iter().zip(0..).fold(self.clone(), |table, (site, position)| {
            table.define(site.constant(ty.clone(), Value::Ordinal(position)))
        })
    }

    pub(super) fn lay_out(&self, fields: &[(Site<'src>, Type<'src>)]) -> Self {
        let record = fields
            .iter()
            .fold(self.enter(), |table, (site, ty)| table.allocate(Kind::Field, &[*site], ty));
        record.leave(self)
    }

    pub(super) fn look_up(&self, name: &'src str) -> Result<Meaning<'src>, String> {
        match self.names.get(name) {
            Some(Binding::At(position)) => match self.symbols.get(position) {
                Some(symbol) => Ok(Meaning::Declared(symbol.clone())),
                None => Err(format!("`{}` is used in its own declaration", brief(name))),
            },
            Some(Binding::Ambiguous | Binding::Excused) => Ok(Meaning::Unknown),
            None if STANDARD.contains(&name) => Ok(Meaning::Standard(name)),
            None => Err(format!("`{}` is not declared", brief(name))),
        }
    }

    /// What a pointer points to.
    pub(super) fn target(&self, pointer: &Type<'src>) -> Option<Type<'src>> {
        match pointer.shape()? {
            Shape::Pointer(target) => Some(target.clone()),
            Shape::ForwardPointer(_, position) => {
                Some(self.symbols.get(position).map_or(Type::Unknown, |symbol| symbol.ty.clone()))
            }
            _ => None,
        }
    }

    pub(super) fn symbols(&self) -> impl Iterator<Item = &Arc<Symbol<'src>>> {
        self.symbols.iter().map(|(_, symbol)| symbol)
    }
}

impl<'src> Site<'src> {
    pub(super) fn is(self, kind: Kind, ty: Type<'src>) -> Symbol<'src> {
        Symbol { site: self, kind, ty, value: Value::Varying, offset: None, formals: Vec::new() }
    }

    pub(super) fn constant(self, ty: Type<'src>, value: Value<'src>) -> Symbol<'src> {
        let ty = if value == Value::Varying { Type::Unknown } else { ty };
        Symbol { value, ..self.is(Kind::Constant, ty) }
    }

    /// A function whose result is `void` is a procedure.
    pub(super) fn routine(
        self,
        formals: Vec<(Kind, Type<'src>)>,
        result: Type<'src>,
    ) -> Symbol<'src> {
        let kind = if result == Type::Void { Kind::Procedure } else { Kind::Function };
        Symbol { formals, ..self.is(kind, result) }
    }
}

impl Symbol<'_> {
    /// Its type as the table prints it: a type's structure, or a routine's signature.
    pub(super) fn description(&self) -> String {
        match self.kind {
            Kind::Type => self.ty.named(None).to_string(),
            Kind::Procedure | Kind::Function => {
                let formals = self.formals.iter().map(|(kind, ty)| {
                    format!("{}{ty}", if *kind == Kind::VarParameter { "var " } else { "" })
                });
                brief(format_args!("({}): {}", joined(formals, ", "), self.ty))
            }
            _ => self.ty.to_string(),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Kind::Program => "program",
            Kind::Constant => "constant",
            Kind::Type => "type",
            Kind::Variable => "variable",
            Kind::Parameter => "parameter",
            Kind::VarParameter => "var parameter",
            Kind::Field => "field",
            Kind::Procedure => "procedure",
            Kind::Function => "function",
        })
    }
}

impl fmt::Debug for Site<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl fmt::Display for Meaning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Meaning::Unknown => f.write_str("unknown"),
            Meaning::Standard(name) => write!(f, "procedure `{name}`"),
            Meaning::Declared(symbol) => write!(f, "{} `{}`", symbol.kind, brief(symbol.site.name)),
        }
    }
}

impl fmt::Debug for Sites<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        in_braces(f, self.0.oldest_first(), |f, (name, _)| f.write_str(name))
    }
}

/// The names in scope with their types, such as `{size: constant integer, i: index}`.
impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        in_braces(f, self.names.oldest_first(), |f, (name, binding)| {
            write!(f, "{name}: ")?;
            let symbol = match binding {
                Binding::At(position) => self.symbols.get(position),
                Binding::Ambiguous => return f.write_str("declared twice"),
                Binding::Excused => return f.write_str("not declared"),
            };
            let Some(symbol) = symbol else { return f.write_str("being declared") };
            match symbol.kind {
                Kind::Program => write!(f, "{}", symbol.kind),
                Kind::Constant | Kind::Type | Kind::Procedure | Kind::Function => {
                    write!(f, "{} {}", symbol.kind, symbol.description())
                }
                _ => write!(f, "{}", symbol.ty),
            }
        })
    }
}

/// Unlike `debug_set`, it stops as soon as a view has had enough.
fn in_braces<T>(
    f: &mut fmt::Formatter<'_>,
    items: impl Iterator<Item = T>,
    write_item: impl Fn(&mut fmt::Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    f.write_str("{")?;
    for (index, item) in items.enumerate() {
        f.write_str(if index == 0 { "" } else { ", " })?;
        write_item(f, item)?;
    }
    f.write_str("}")
}
