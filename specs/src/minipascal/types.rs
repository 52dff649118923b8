//! Types, their descriptors and sizes, and the values of constants.

use std::collections::HashMap;
use std::sync::Arc;
use std::{fmt, iter, mem};

use super::text::{brief, joined};

/// The most bytes that a type may take.
const MAX_SIZE: u64 = i32::MAX as u64;
pub const POINTER_SIZE: u64 = 8;

/// A type. Two are equal if they come from the same type expression, whatever they are called.
#[derive(Clone)]
pub enum Type<'src> {
    /// Of anything that has an error in it. It fits everywhere, so one mistake gives one message.
    Unknown,
    /// No value: the result of a procedure, or the target of an untyped pointer.
    Void,
    /// 1 byte.
    Boolean,
    /// 1 byte.
    Char,
    /// 4 bytes, signed.
    Integer,
    /// 8 bytes.
    Real,
    /// Of a quotation that is not one character. It can only be named and written.
    String,
    /// Of `nil`.
    Nil,
    /// A type that the program built, and the name that it was given.
    New(Option<&'src str>, Arc<Descriptor<'src>>),
}

/// What is known of a type that the program built.
pub struct Descriptor<'src> {
    size: u64,
    shape: Shape<'src>,
}

pub enum Shape<'src> {
    Enumeration(Vec<&'src str>),
    Subrange {
        base: Type<'src>,
        low: i64,
        high: i64,
    },
    /// An array of several dimensions is an array of arrays.
    Array {
        index: Type<'src>,
        element: Type<'src>,
        dimensions: usize,
    },
    Record {
        fields: Vec<(&'src str, Type<'src>)>,
        places: HashMap<&'src str, usize>,
    },
    Pointer(Type<'src>),
    /// A pointer to a type of its own `type` section, known by where its name is defined.
    ForwardPointer(&'src str, usize),
}

/// The value of an expression, as far as the analyser knows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'src> {
    /// Not a constant.
    Varying,
    /// An integer, or the position of a boolean, character or enumerated constant.
    Ordinal(i64),
    /// A real.
    Real(f64),
    /// A string or `nil`, as it was written.
    Text(&'src str),
}

impl<'src> Type<'src> {
    /// How many bytes a variable of this type takes. There is no padding.
    pub fn size(&self) -> u64 {
        match self {
            Type::Unknown | Type::Void | Type::String => 0,
            Type::Boolean | Type::Char => 1,
            Type::Integer => 4,
            Type::Real => 8,
            Type::Nil => POINTER_SIZE,
            Type::New(_, descriptor) => descriptor.size,
        }
    }

    /// The least and greatest value of an ordinal type.
    pub fn range(&self) -> Option<(i64, i64)> {
        match (self, self.shape()) {
            (Type::Boolean, _) => Some((0, 1)),
            (Type::Char, _) => Some((0, 255)),
            (Type::Integer, _) => Some((i32::MIN.into(), i32::MAX.into())),
            (_, Some(Shape::Enumeration(names))) => Some((0, names.len() as i64 - 1)),
            (_, Some(&Shape::Subrange { low, high, .. })) => Some((low, high)),
            _ => None,
        }
    }

    /// How many indices an array takes, those of its elements included; 0 for other types.
    pub fn dimensions(&self) -> usize {
        match self.shape() {
            Some(&Shape::Array { dimensions, .. }) => dimensions,
            _ => 0,
        }
    }

    /// The index type of each dimension.
    pub fn indices(&self) -> impl Iterator<Item = &Type<'src>> + Clone {
        iter::successors(self.as_array(), |(_, element)| element.as_array()).map(|(index, _)| index)
    }

    pub(super) fn enumeration(names: Vec<&'src str>) -> Self {
        Type::new(4, Shape::Enumeration(names))
    }

    pub(super) fn pointer(shape: Shape<'src>) -> Self {
        Type::new(POINTER_SIZE, shape)
    }

    pub(super) fn subrange(low: (&Self, Value), high: (&Self, Value)) -> Result<Self, String> {
        let base = low.0.base();
        match (low.1, high.1) {
            _ if low.0.is_unknown() || high.0.is_unknown() => Ok(Type::Unknown),
            (Value::Ordinal(low), Value::Ordinal(top)) if base == high.0.base() => {
                if low > top {
                    return Err("this range is empty; put the lower bound first".into());
                }
                Ok(Type::new(base.size(), Shape::Subrange { base: base.clone(), low, high: top }))
            }
            _ => Err(format!("bounds must be of one ordinal type, not {} and {}", low.0, high.0)),
        }
    }

    pub(super) fn array(indices: &[Self], element: Self) -> Result<Self, String> {
        indices.iter().rev().try_fold(element, |element, index| {
            let Some((low, high)) = index.range().filter(|_| !element.is_unknown()) else {
                return Ok(Type::Unknown);
            };
            // At most 2^32 elements of less than 2^31 bytes.
            let size = (high.abs_diff(low) + 1) * element.size();
            let dimensions = element.dimensions() + 1;
            Type::limited(size, Shape::Array { index: index.clone(), element, dimensions })
        })
    }

    /// A field that is there twice has an unknown type.
    pub(super) fn record(mut fields: Vec<(&'src str, Self)>) -> Result<Self, String> {
        let mut places = HashMap::new();
        for (place, (name, ty)) in fields.iter_mut().enumerate() {
            if places.insert(*name, place).is_some() {
                *ty = Type::Unknown;
            }
        }
        let size = fields.iter().map(|(_, ty)| ty.size()).sum();
        Type::limited(size, Shape::Record { fields, places })
    }

    fn new(size: u64, shape: Shape<'src>) -> Self {
        Type::New(None, Arc::new(Descriptor { size, shape }))
    }

    fn limited(size: u64, shape: Shape<'src>) -> Result<Self, String> {
        if size > MAX_SIZE {
            return Err(format!("this type is too large; the limit is {MAX_SIZE} bytes"));
        }
        Ok(Type::new(size, shape))
    }

    pub(super) fn named(&self, name: Option<&'src str>) -> Self {
        match self {
            Type::New(_, descriptor) => Type::New(name, descriptor.clone()),
            basic => basic.clone(),
        }
    }

    pub(super) fn shape(&self) -> Option<&Shape<'src>> {
        match self {
            Type::New(_, descriptor) => Some(&descriptor.shape),
            _ => None,
        }
    }

    /// The type that a subrange is taken from. Any other type is its own base.
    pub(super) fn base(&self) -> &Self {
        match self.shape() {
            Some(Shape::Subrange { base, .. }) => base,
            _ => self,
        }
    }

    /// The index and element types.
    pub(super) fn as_array(&self) -> Option<(&Self, &Self)> {
        match self.shape()? {
            Shape::Array { index, element, .. } => Some((index, element)),
            _ => None,
        }
    }

    pub(super) fn is_unknown(&self) -> bool {
        matches!(self, Type::Unknown)
    }

    pub(super) fn is_pointer(&self) -> bool {
        matches!(self.shape(), Some(Shape::Pointer(_) | Shape::ForwardPointer(..)))
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.base(), Type::Integer | Type::Real)
    }

    pub(super) fn may_be_ordinal(&self) -> bool {
        self.is_unknown() || self.range().is_some()
    }

    /// A value of this type, as a program would write it.
    pub(super) fn show(&self, value: Value) -> String {
        match (value, self.base(), self.base().shape()) {
            (Value::Ordinal(n), Type::Boolean, _) => (n != 0).to_string(),
            (Value::Ordinal(39), Type::Char, _) => "''''".into(),
            (Value::Ordinal(n @ 32..127), Type::Char, _) => format!("'{}'", n as u8 as char),
            (Value::Ordinal(n), Type::Char, _) => format!("char({n})"),
            (Value::Ordinal(n), _, Some(Shape::Enumeration(names))) => brief(names[n as usize]),
            _ => brief(value),
        }
    }

    /// The range of an ordinal type, as a program would write it.
    pub(super) fn bounds(&self) -> String {
        let show = |n| self.show(Value::Ordinal(n));
        self.range().map(|(low, high)| format!("{}..{}", show(low), show(high))).unwrap_or_default()
    }

    /// Each level prints before it descends, so `brief` bounds the recursion.
    fn in_full(&self) -> impl fmt::Display {
        fmt::from_fn(|f| self.write(f))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Type::Unknown => "unknown",
            Type::Void => "void",
            Type::Boolean => "boolean",
            Type::Char => "char",
            Type::Integer => "integer",
            Type::Real => "real",
            Type::String => "string",
            Type::Nil => "nil",
            Type::New(Some(name), _) => name,
            Type::New(None, descriptor) => return descriptor.shape.write(self, f),
        })
    }
}

impl Shape<'_> {
    fn write(&self, whole: &Type, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shape::Enumeration(names) => write!(f, "({})", joined(names.iter(), ", ")),
            Shape::Subrange { .. } => f.write_str(&whole.bounds()),
            Shape::Array { index, element, .. } => {
                write!(f, "array[{}", index.in_full())?;
                let mut rest = element;
                while let (Type::New(None, _), Some((index, element))) = (rest, rest.as_array()) {
                    write!(f, ", {}", index.in_full())?;
                    rest = element;
                }
                write!(f, "] of {}", rest.in_full())
            }
            Shape::Record { fields, .. } => {
                f.write_str("record")?;
                for (place, (name, ty)) in fields.iter().enumerate() {
                    write!(f, "{} {name}: {}", if place == 0 { "" } else { ";" }, ty.in_full())?;
                }
                f.write_str(" end")
            }
            Shape::Pointer(target) => write!(f, "^{}", target.in_full()),
            Shape::ForwardPointer(name, _) => write!(f, "^{name}"),
        }
    }
}

impl<'src> Descriptor<'src> {
    fn take_parts(&mut self, parts: &mut Vec<Type<'src>>) {
        match mem::replace(&mut self.shape, Shape::Enumeration(Vec::new())) {
            Shape::Array { element: part, .. } | Shape::Pointer(part) => parts.push(part),
            Shape::Record { fields, .. } => parts.extend(fields.into_iter().map(|(_, ty)| ty)),
            _ => {}
        }
    }
}

// A loop, because types nest as deeply as the program likes.
impl Drop for Descriptor<'_> {
    fn drop(&mut self) {
        let mut parts = Vec::new();
        self.take_parts(&mut parts);
        while let Some(part) = parts.pop() {
            if let Type::New(_, shared) = part
                && let Some(mut last) = Arc::into_inner(shared)
            {
                last.take_parts(&mut parts);
            }
        }
    }
}

impl PartialEq for Type<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Type::New(_, ours), Type::New(_, theirs)) => Arc::ptr_eq(ours, theirs),
            _ => mem::discriminant(self) == mem::discriminant(other),
        }
    }
}

/// Its name, or else the start of its description.
impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&brief(self.in_full()))
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Varying => f.write_str("varying"),
            Value::Ordinal(n) => write!(f, "{n}"),
            Value::Real(x) => write!(f, "{x:?}"),
            Value::Text(text) => f.write_str(text),
        }
    }
}
