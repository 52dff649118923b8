//! How `agc` hands a command to the program that it built from a spec.
//!
//! A number ends with a colon, a string follows its length, and a variant is its name and then its
//! field. So `Fix(Fixing { file_name: "a.txt", colour: true })` is `3:Fix5:a.txt1:`.
//!
//! Both ends are compiled from this source, so the format needs no version.

use crate::{Command, File, Fixing, Format, Question, Request, Sample};

/// What `agc` asks of the program.
pub enum Call {
    /// To end well only if its spec has the option `files`.
    HasFiles,
    /// To refuse a job that it could not do, whatever the input.
    Check(Job),
    /// To do a job on the text that follows.
    OnText(Job),
    /// To do a job on the files of one program.
    OnFiles((Job, Vec<File>)),
}

/// A command, with what it needs besides an input.
pub struct Job {
    /// What to do.
    pub command: Command,
    /// The texts for the root's inputs, by name.
    pub settings: Vec<(String, String)>,
}

impl Call {
    /// What [`serve`](crate::serve()) reads.
    pub fn encode(&self) -> String {
        let mut wire = String::new();
        self.put(&mut wire);
        wire
    }
}

/// A value that can be written as text and read back.
pub trait Wire: Sized {
    /// Appends the value.
    fn put(&self, wire: &mut String);
    /// Takes a value off the front.
    fn take(wire: &mut &str) -> Option<Self>;
}

/// Implements [`Wire`] for a struct. A field that is not listed is a compile error.
macro_rules! structure {
    ($name:path { $($field:ident),* $(,)? }) => {
        impl Wire for $name {
            fn put(&self, wire: &mut String) {
                $(self.$field.put(wire);)*
            }

            fn take(wire: &mut &str) -> Option<Self> {
                Some(Self { $($field: Wire::take(wire)?),* })
            }
        }
    };
}

/// The same for an enum, whose variants have at most one field.
macro_rules! choice {
    ($name:path { $($variant:ident $(($field:ident))?),* $(,)? }) => {
        impl Wire for $name {
            fn put(&self, wire: &mut String) {
                match self {
                    $(Self::$variant $(($field))? => {
                        put_text(stringify!($variant), wire);
                        $($field.put(wire);)?
                    })*
                }
            }

            fn take(wire: &mut &str) -> Option<Self> {
                match take_text(wire)? {
                    $(stringify!($variant) => {
                        $(let $field = Wire::take(wire)?;)?
                        Some(Self::$variant $(($field))?)
                    })*
                    _ => None,
                }
            }
        }
    };
}

choice!(Call { HasFiles, Check(job), OnText(job), OnFiles(job_and_files) });
structure!(Job { command, settings });
structure!(File { name, text });
choice!(Result<String, String> { Ok(text), Err(problem) });
choice!(Command { Eval(request), Fix(fixing), Why(question), Test(sample) });
structure!(Fixing { file_name, colour });
structure!(Question { attribute, at, file, depth, recover, file_name, colour });
structure!(Sample { file_name, colour, strict, recover });
choice!(Format { Text, Json, Dot, Svg, Html, Tikz });
structure!(Request {
    format,
    only,
    depth,
    fold,
    ascii,
    arrows,
    trace,
    attr,
    dag,
    recover,
    file_name,
    colour
});

fn put_text(text: &str, wire: &mut String) {
    text.len().put(wire);
    wire.push_str(text);
}

fn take_text<'a>(wire: &mut &'a str) -> Option<&'a str> {
    let length = usize::take(wire)?;
    let text = *wire;
    let (text, rest) = text.split_at_checked(length)?;
    *wire = rest;
    Some(text)
}

impl Wire for usize {
    fn put(&self, wire: &mut String) {
        *wire += &format!("{self}:");
    }

    fn take(wire: &mut &str) -> Option<Self> {
        let (digits, rest) = wire.split_once(':')?;
        *wire = rest;
        digits.parse().ok()
    }
}

impl Wire for bool {
    fn put(&self, wire: &mut String) {
        usize::from(*self).put(wire);
    }

    fn take(wire: &mut &str) -> Option<Self> {
        Some(usize::take(wire)? != 0)
    }
}

impl Wire for String {
    fn put(&self, wire: &mut String) {
        put_text(self, wire);
    }

    fn take(wire: &mut &str) -> Option<Self> {
        take_text(wire).map(str::to_owned)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, wire: &mut String) {
        self.is_some().put(wire);
        self.iter().for_each(|value| value.put(wire));
    }

    fn take(wire: &mut &str) -> Option<Self> {
        Some(if bool::take(wire)? { Some(T::take(wire)?) } else { None })
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, wire: &mut String) {
        self.len().put(wire);
        self.iter().for_each(|value| value.put(wire));
    }

    fn take(wire: &mut &str) -> Option<Self> {
        (0..usize::take(wire)?).map(|_| T::take(wire)).collect()
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, wire: &mut String) {
        self.0.put(wire);
        self.1.put(wire);
    }

    fn take(wire: &mut &str) -> Option<Self> {
        Some((A::take(wire)?, B::take(wire)?))
    }
}
