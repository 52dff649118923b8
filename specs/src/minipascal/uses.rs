//! What may be done with a name or a value: using, assigning, passing and calling it.

use std::collections::hash_map::{Entry, HashMap};
use std::hash::Hash;

use super::operations::{Arithmetic, CONVERT, Operand, Outcome, UNKNOWN};
use super::operations::{compatible, convert, in_range};
use super::table::{Kind, Meaning, Sites, Symbol, Table};
use super::types::{Type, Value};

impl<'src> Meaning<'src> {
    /// The symbol if it is of one of these kinds, and `None` if nothing is known.
    fn expect(&self, kinds: &[Kind], wanted: &str) -> Result<Option<&Symbol<'src>>, String> {
        match self {
            Meaning::Unknown => Ok(None),
            Meaning::Declared(symbol) if kinds.contains(&symbol.kind) => Ok(Some(symbol)),
            _ => Err(format!("{self} is not {wanted}")),
        }
    }

    pub(super) fn as_type(&self) -> Result<Type<'src>, String> {
        Ok(self.expect(&[Kind::Type], "a type")?.map_or(Type::Unknown, |symbol| symbol.ty.clone()))
    }

    pub(super) fn as_constant(&self) -> Outcome<'src> {
        let symbol = self.expect(&[Kind::Constant], "a constant")?;
        Ok(symbol.map_or(UNKNOWN, |symbol| (symbol.ty.clone(), symbol.value)))
    }

    pub(super) fn as_variable(&self) -> Result<Type<'src>, String> {
        let kinds = [Kind::Variable, Kind::Parameter, Kind::VarParameter];
        Ok(self.expect(&kinds, "a variable")?.map_or(Type::Unknown, |symbol| symbol.ty.clone()))
    }

    pub(super) fn is_variable(&self) -> bool {
        matches!(self, Meaning::Declared(symbol) if symbol.offset.is_some())
    }

    /// A function's name alone is a call.
    pub(super) fn as_value(&self) -> Outcome<'src> {
        match self {
            Meaning::Declared(symbol) if symbol.kind == Kind::Function => self.call(&[]),
            _ if self.is_variable() => Ok((self.as_variable()?, Value::Varying)),
            _ => self.as_constant().map_err(|_| format!("{self} has no value")),
        }
    }

    /// Inside a function, assigning to its name sets its result.
    pub(super) fn as_target(&self, functions: &Sites) -> Result<Type<'src>, String> {
        match self {
            Meaning::Declared(symbol) if symbol.kind == Kind::Function => {
                let is_open = functions.get(symbol.site.name) == Some(symbol.site.span.start);
                let result = is_open.then(|| symbol.ty.clone());
                result.ok_or_else(|| format!("the result of {self} can only be set inside it"))
            }
            _ => self.as_variable(),
        }
    }

    /// A call in an expression: of a function, or of a type to convert to it.
    pub(super) fn call(&self, arguments: &[Operand<'src>]) -> Outcome<'src> {
        let Some(symbol) = self.expect(&[Kind::Function, Kind::Type], "a function")? else {
            return Ok(UNKNOWN);
        };
        self.count(arguments.len())?;
        match symbol.kind {
            Kind::Type => convert(&symbol.ty, arguments[0].clone()),
            _ => Ok((symbol.ty.clone(), Value::Varying)),
        }
    }

    /// A call as a statement.
    pub(super) fn perform(&self, arguments: usize) -> Result<(), String> {
        if !matches!(self, Meaning::Standard(_)) {
            self.expect(&[Kind::Procedure], "a procedure")?;
        }
        self.count(arguments)
    }

    fn count(&self, given: usize) -> Result<(), String> {
        let wanted = match self {
            Meaning::Standard("new" | "dispose") => 1,
            Meaning::Declared(symbol) if symbol.kind == Kind::Type => 1,
            Meaning::Declared(symbol) => symbol.formals.len(),
            _ => given,
        };
        if given == wanted {
            return Ok(());
        }
        let plural = if wanted == 1 { "" } else { "s" };
        Err(format!("{self} takes {wanted} argument{plural}, not {given}"))
    }

    /// What it takes at one position. If the count is wrong, the positions mean nothing.
    pub(super) fn formal(&self, position: usize, given: usize) -> Formal<'src> {
        match self {
            _ if self.count(given).is_err() => Formal::Any,
            Meaning::Standard("new" | "dispose") => Formal::Pointer,
            Meaning::Standard("read" | "readln") => Formal::Readable,
            Meaning::Standard(_) => Formal::Writable,
            Meaning::Declared(symbol) => match symbol.formals.get(position) {
                Some((Kind::VarParameter, ty)) => Formal::Var(ty.clone()),
                Some((_, ty)) => Formal::Value(ty.clone()),
                None => Formal::Any,
            },
            Meaning::Unknown => Formal::Any,
        }
    }
}

/// What an argument has to be.
#[derive(Clone, Debug)]
pub enum Formal<'src> {
    /// Anything.
    Any,
    /// A value that could be assigned to this type.
    Value(Type<'src>),
    /// A variable of just this type.
    Var(Type<'src>),
    /// A pointer variable.
    Pointer,
    /// A variable that holds a number or a character.
    Readable,
    /// A number, an ordinal value or a string.
    Writable,
}

impl<'src> Formal<'src> {
    pub(super) fn accept(
        &self,
        (ty, value): Operand<'src>,
        is_variable: bool,
        arithmetic: Arithmetic,
        table: &Table<'src>,
    ) -> Result<(), String> {
        let (fits, wanted) = match self {
            _ if ty.is_unknown() => return Ok(()),
            Formal::Any => return Ok(()),
            Formal::Value(to) => {
                return assign("this argument", to, (ty, value), arithmetic, table);
            }
            Formal::Writable if ty.is_number() || ty.range().is_some() => return Ok(()),
            Formal::Writable => {
                (ty == Type::String, "a number, an ordinal value or a string".into())
            }
            _ if !is_variable => return Err("this argument must be a variable".into()),
            Formal::Var(to) => {
                let same_target = to.is_pointer() && table.target(to) == table.target(&ty);
                (to.is_unknown() || *to == ty || same_target, format!("exactly {to}"))
            }
            Formal::Pointer => (ty.is_pointer(), "a pointer".into()),
            Formal::Readable => {
                (ty.is_number() || *ty.base() == Type::Char, "a number or a char".into())
            }
        };
        if fits { Ok(()) } else { Err(mismatch("this argument", &wanted, &ty)) }
    }
}

/// Whether an operand may stand where a `to` is wanted. The message calls it `what`.
pub fn assign<'src>(
    what: &str,
    to: &Type<'src>,
    (from, value): Operand<'src>,
    arithmetic: Arithmetic,
    table: &Table<'src>,
) -> Result<(), String> {
    if compatible(to, &from, table) {
        return in_range(to, value).map(drop);
    }
    let fault = || mismatch(what, &to.base().to_string(), &from);
    match (to, from.base(), arithmetic) {
        (Type::Real, Type::Integer, Arithmetic::Generic) => Ok(()),
        (Type::Real, Type::Integer, Arithmetic::Specific) => Err(format!("{}; {CONVERT}", fault())),
        _ => Err(fault()),
    }
}

fn mismatch(what: &str, wanted: &str, found: &Type) -> String {
    let found = found.to_string();
    if wanted.trim_start_matches("exactly ") == found {
        return format!("{what} has another type that also reads {found}; define it once, by name");
    }
    format!("{what} must be {wanted}, not {found}")
}

/// Each item whose key an earlier item has too, after the first of those.
pub fn repeated<T: Copy, K: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(T, T)> {
    let mut firsts = HashMap::new();
    let mut pairs = Vec::new();
    for item in items {
        match firsts.entry(key(&item)) {
            Entry::Occupied(first) => pairs.push((*first.get(), item)),
            Entry::Vacant(room) => _ = room.insert(item),
        }
    }
    pairs
}
