//! Prints a value of any type, by the best trait that it has.
//!
//! In `(&&&DisplayFirst(&value)).show(name)`, method look-up peels off one reference at a time, and
//! stops at the first `impl` whose bound holds.

use std::fmt::{self, Debug, Display};

/// The [`Shown`] for a reference to a value, with a preference and the name of its type.
#[doc(hidden)]
#[macro_export]
macro_rules! __show {
    ($preference:ident, $value:expr, $type_name:expr) => {{
        use $crate::__private::Show as _;
        (&&&$crate::__private::$preference($value)).show($type_name)
    }};
}

/// A value that prefers `Display`, as views do.
pub struct DisplayFirst<'a, T>(pub &'a T);
/// A value that prefers `Debug`, as the `Debug` of an output does.
pub struct DebugFirst<'a, T>(pub &'a T);

/// A value with the way to print it.
pub enum Shown<'a> {
    Display(&'a dyn Display),
    Debug(&'a dyn Debug),
    TypeName(&'static str),
}

pub trait Show<'a> {
    fn show(&self, type_name: &'static str) -> Shown<'a>;
}

macro_rules! preference {
    ($wrapper:ident: $first:ident, $second:ident) => {
        impl<'a, T: $first> Show<'a> for &&$wrapper<'a, T> {
            fn show(&self, _: &'static str) -> Shown<'a> {
                Shown::$first(self.0)
            }
        }

        impl<'a, T: $second> Show<'a> for &$wrapper<'a, T> {
            fn show(&self, _: &'static str) -> Shown<'a> {
                Shown::$second(self.0)
            }
        }

        impl<'a, T> Show<'a> for $wrapper<'a, T> {
            fn show(&self, type_name: &'static str) -> Shown<'a> {
                Shown::TypeName(type_name)
            }
        }
    };
}

preference!(DisplayFirst: Display, Debug);
preference!(DebugFirst: Debug, Display);

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shown::Display(value) => value.fmt(f),
            Shown::Debug(value) => value.fmt(f),
            Shown::TypeName(name) => f.write_str(name),
        }
    }
}

impl Debug for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
