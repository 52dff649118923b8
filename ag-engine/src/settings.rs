//! The inputs of a root, read from the texts that `agc --set` gives.
//!
//! As in `evaluate/show.rs`, method look-up stops at the first `impl` whose bound holds. So a spec
//! compiles whatever the types of its inputs are.

use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

use crate::escape::quoted;

/// The value of one input, or why it has none. `$kind` is [`Owned`] or [`Borrowing`].
#[doc(hidden)]
#[macro_export]
macro_rules! __setting {
    ($kind:ident, $ty:ty, $settings:expr, $name:expr, $type_name:expr) => {{
        use $crate::__private::ReadSetting as _;
        let kind = $crate::__private::$kind::<$ty>(::core::marker::PhantomData);
        $settings.read((&&&&kind).reader(), $name, $type_name)
    }};
}

/// Names and their texts. A value may borrow its text, and a workspace needs that to be `'static`.
#[derive(Clone, Copy)]
pub struct Settings(pub(crate) &'static [(&'static str, &'static str)]);

type Reader<T> = fn(&'static str) -> Result<T, String>;

impl Settings {
    pub const NONE: Settings = Settings(&[]);

    /// The value of the input `name`. If it is given twice, the later counts.
    pub fn read<T>(
        self,
        reader: Option<Reader<T>>,
        name: &str,
        type_name: &str,
    ) -> Result<T, String> {
        let Some(reader) = reader else {
            return Err(format!(
                "the input `{name}` has the type `{type_name}`, which only a Rust caller can supply\n\
                 `--set` needs a `&str`, or a type that has `FromStr` and no `'src`\n\
                 or end the declaration with `= value;`"
            ));
        };
        let Some(&(_, text)) = self.0.iter().rfind(|(given, _)| *given == name) else {
            return Err(format!(
                "the input `{name}` has no value\n\
                 give `agc` one with `--set {name}=VALUE`, or end the declaration with `= value;`"
            ));
        };
        reader(text).map_err(|why| {
            format!(
                "the input `{name}` has the type `{type_name}`, and {} is not one\n{why}",
                quoted(text)
            )
        })
    }

    /// What `read` makes of settings that it has accepted before.
    pub fn accepted<T>(self, read: impl FnOnce(Settings) -> Result<T, String>) -> T {
        read(self).unwrap_or_else(|why| panic!("an input could be read only once: {why}"))
    }
}

/// Stands for a type without `'src`.
pub struct Owned<T>(pub PhantomData<T>);
/// Stands for one with it. Its `FromStr` may hold only for `'static`, which look-up cannot tell, so
/// that is not tried.
pub struct Borrowing<T>(pub PhantomData<T>);

pub trait ReadSetting<T> {
    fn reader(&self) -> Option<Reader<T>> {
        None
    }
}

impl ReadSetting<&'static str> for &&&Owned<&'static str> {
    fn reader(&self) -> Option<Reader<&'static str>> {
        Some(Ok)
    }
}

impl<T: FromStr<Err: Display>> ReadSetting<T> for &&Owned<T> {
    fn reader(&self) -> Option<Reader<T>> {
        Some(|text| T::from_str(text).map_err(|error| error.to_string()))
    }
}

impl<T: FromStr> ReadSetting<T> for &Owned<T> {
    fn reader(&self) -> Option<Reader<T>> {
        Some(|text| T::from_str(text).map_err(|_| "its `from_str` gave an error".to_owned()))
    }
}

impl<T> ReadSetting<T> for Owned<T> {}

impl<'src> ReadSetting<&'src str> for &Borrowing<&'src str> {
    fn reader(&self) -> Option<Reader<&'src str>> {
        Some(Ok)
    }
}

impl<T> ReadSetting<T> for Borrowing<T> {}
