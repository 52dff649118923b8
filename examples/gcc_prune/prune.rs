//! Joins the reader to the spec.

use std::borrow::Cow;
use std::ops::Range;

use attrgram::Error;
use chumsky::Parser;
use chumsky::extra::SimpleState;

use super::reader::{self, Field, Record};
use super::spec::gcc::{self, Input, Rules, build};

/// What is kept of one section.
pub struct Pruned<'a> {
    /// The two lines above a function.
    pub title: Option<&'a [u8]>,
    /// Each node's record, as the dump has it.
    records: Vec<&'a [u8]>,
    /// Each node's new number.
    pub numbers: Vec<Option<u32>>,
}

/// Undoes what an editor may add: a byte order mark, and CRLF. A carriage return in any other dump
/// is part of a string.
pub fn as_written(mut dump: Vec<u8>) -> Vec<u8> {
    if dump.starts_with(b"\xef\xbb\xbf") {
        dump.drain(..3);
    }
    let lines = dump.split(|&byte| byte == b'\n');
    if !lines.clone().next().is_some_and(|first| first.ends_with(b"\r")) {
        return dump;
    }
    Vec::from_iter(lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line))).join(&b'\n')
}

/// The dump as text, for spans to point into: each byte that is not UTF-8 becomes one `?`.
pub fn text(dump: &[u8]) -> Cow<'_, str> {
    let masked = || {
        dump.utf8_chunks()
            .map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len()))
            .collect()
    };
    str::from_utf8(dump).map_or_else(|_| Cow::Owned(masked()), Cow::Borrowed)
}

pub fn prune<'a>(dump: &'a [u8], text: &str, rules: Rules) -> Result<Vec<Pruned<'a>>, Error> {
    let node = |Record { place, label, kind, fields }: Record| {
        let (mut file, mut edges) = (None, vec![]);
        for field in fields {
            match field {
                Field::Edge { place, .. } => edges.push(&text[place]),
                Field::Source { file: place, .. } => file = file.or(Some(&text[place])),
                _ => {}
            }
        }
        (&dump[place.clone()], build::node(&text[label], &text[kind], file, edges).at(place))
    };
    let parsed = reader::dump(node).parse_with_state(dump, &mut SimpleState(0)).into_result();
    let sections = parsed.map_err(|errors| {
        let explain = |place: Range<usize>| match place.start == dump.len() {
            true => (place, "the dump ends too early"),
            false => (place, "this is not part of a raw tree dump, or the dump is cut short"),
        };
        Error::from_messages(text, errors.iter().map(|error| explain(error.span().into_range())))
    })?;
    let evaluate = |reader::Section { title, records }| {
        let (records, nodes) = records.into_iter().unzip();
        let tree =
            build::tree(text, build::section(title.clone().map(|title| &text[title]), nodes));
        let numbers = gcc::evaluate_with(&tree, Input { rules })?.numbers;
        Ok(Pruned { title: title.map(|title| &dump[title]), records, numbers })
    };
    sections.into_iter().map(evaluate).collect()
}

impl<'a> Pruned<'a> {
    /// Each kept node's new number, its bytes, and its record, whose places are in those bytes.
    ///
    /// Few are kept, so reading them again costs less than storing the fields of all.
    pub fn kept(&self) -> impl Iterator<Item = (u32, &'a [u8], Record<'a>)> {
        self.numbers.iter().zip(&self.records).filter_map(|(&number, &bytes)| {
            let (number, record) =
                (number?, reader::record().parse_with_state(bytes, &mut SimpleState(0)));
            Some((number, bytes, record.into_output().expect("it was read before")))
        })
    }

    /// The new number of an edge's target, if that is kept.
    pub fn renumber(&self, target: &[u8]) -> Option<u32> {
        self.numbers[reader::number(target) - 1]
    }
}
