//! Reads GCC's raw dumps. They are bytes, and a string in one is printed with no quotes or escapes.

use std::ops::Range;

use chumsky::input::InputRef;
use chumsky::prelude::*;

/// The state is the number of the record being read. An error is only a place, which costs nothing
/// to make for each alternative that fails.
pub type Extra = extra::Full<Cheap, extra::SimpleState<usize>, ()>;

const CONTINUATION: &[u8] = b"\n                         ";
/// The values that have a blank in them. Only a list can tell them from a value and then a bare word.
const LONG_NOTES: [&[u8]; 5] =
    [b"global init", b"global fini", b"pseudo tmpl", b"result adjusting", b"this adjusting"];

pub enum Field<'a> {
    /// `key: @target`, with the bytes that all of it takes.
    Edge { key: &'a [u8], target: &'a [u8], place: Range<usize> },
    /// `srcp: file:line`
    Source { file: Range<usize>, line: &'a [u8] },
    /// `strg: text lngt: length`. The text still has its padding.
    Text { padded: &'a [u8], length: &'a [u8] },
    /// The name of an OpenMP clause, which ends its line.
    Clause { name: &'a [u8] },
    /// The key is empty for a word that has none.
    Plain { key: &'a [u8], value: &'a [u8] },
}

pub struct Record<'a> {
    pub place: Range<usize>,
    pub label: Range<usize>,
    pub kind: Range<usize>,
    pub fields: Vec<Field<'a>>,
}

/// One numbering: a whole translation unit, or one function.
pub struct Section<T> {
    /// The two lines above a function.
    pub title: Option<Range<usize>>,
    pub records: Vec<T>,
}

/// The bytes for which `belongs` holds, of which there must be `least`.
fn run<'a>(
    least: usize,
    belongs: impl Fn(u8) -> bool + Copy,
) -> impl Parser<'a, &'a [u8], &'a [u8], Extra> + Copy {
    any().filter(move |&byte| belongs(byte)).repeated().at_least(least).to_slice()
}

fn placed<'a, T>(
    parser: impl Parser<'a, &'a [u8], T, Extra> + Copy,
) -> impl Parser<'a, &'a [u8], Range<usize>, Extra> + Copy {
    parser.to_span().map(SimpleSpan::into_range)
}

pub fn number(digits: &[u8]) -> usize {
    digits.iter().fold(0, |sum: usize, digit| {
        sum.saturating_mul(10).saturating_add(usize::from(digit - b'0'))
    })
}

/// The text after `strg: `. It ends at the first ` lngt: L` that ends a line before the next record,
/// the next section or the end, since it may itself imitate any less.
fn raw_text<'a>(input: &mut InputRef<'a, '_, &'a [u8], Extra>) -> Result<Field<'a>, Cheap> {
    let (start, next) = (input.cursor(), input.state().0.saturating_add(1));
    let rest: &[u8] = input.slice_from(&start..);
    let leading =
        |bytes: &[u8], test: fn(&u8) -> bool| bytes.iter().take_while(|byte| test(byte)).count();
    let ending = |at: usize| {
        let after = rest[at..].strip_prefix(b" lngt: ")?;
        let (length, after) = after.split_at(leading(after, u8::is_ascii_digit));
        let blanks = leading(after, |&byte| byte == b' ');
        let later =
            after[blanks..].strip_prefix(b"\n").filter(|_| blanks > 0 && !length.is_empty())?;
        let is_end = match later {
            [b'@', label @ ..] => number(&label[..leading(label, u8::is_ascii_digit)]) == next,
            [] | [b'\n'] => true,
            _ => {
                later[0] == b'\n'
                    && later[leading(later, |&byte| byte == b'\n')..].starts_with(b";; Function ")
            }
        };
        is_end.then(|| (Field::Text { padded: &rest[..at], length }, rest.len() - later.len() - 1))
    };
    // The text is padded to 7 bytes.
    let (field, length) =
        (7..rest.len()).find_map(ending).ok_or_else(|| Cheap::new(input.span_since(&start)))?;
    (0..length).for_each(|_| input.skip());
    Ok(field)
}

fn field<'a>() -> impl Parser<'a, &'a [u8], Field<'a>, Extra> + Copy {
    let (digits, word) = (
        run(1, |byte| byte.is_ascii_digit()),
        run(1, |byte| byte.is_ascii_alphanumeric() || byte == b'_'),
    );
    // A clause's operands have a colon in their key.
    let operand = just(b"op: ").and_is(just(b"op: : ")).to_slice();
    let key = choice((operand, just(b"op ").then(digits).to_slice(), word));
    let key = key.filter(|key: &&[u8]| *key != b"strg");
    let key = key.then_ignore(run(0, |byte| byte == b' ')).then_ignore(just(b": "));
    let edge = key.then_ignore(just(b'@')).then(digits).map_with(|(key, target), extra| {
        Field::Edge { key, target, place: SimpleSpan::into_range(extra.span()) }
    });
    let line = just(b':').ignore_then(digits).then_ignore(just(b' '));
    let file = placed(none_of(b"\n").and_is(line.not()).repeated());
    let plain = |(key, value)| Field::Plain { key, value };
    let named = |key: &'static [u8]| just(key).then_ignore(just(b": "));
    choice((
        edge,
        named(b"strg").ignore_then(custom(raw_text)),
        named(b"srcp")
            .ignore_then(file.then(line))
            .map(|(file, line)| Field::Source { file, line }),
        named(b"qual").then(one_of(b"cvr ").repeated().exactly(3).to_slice()).map(plain),
        named(b"note").then(choice(LONG_NOTES.map(just))).map(plain),
        key.then(run(1, |byte| !byte.is_ascii_whitespace())).map(plain),
        just(&b"bitfield"[..]).or(just(&b"spec"[..])).map(|value| Field::Plain { key: b"", value }),
    ))
}

pub fn record<'a>() -> impl Parser<'a, &'a [u8], Record<'a>, Extra> + Copy {
    let blanks = run(0, |byte| byte == b' ');
    let gap = blanks.then(just(CONTINUATION).then(blanks).repeated());
    let label =
        just(b'@').ignore_then(run(1, |byte| byte.is_ascii_digit())).map_with(|digits, extra| {
            let state: &mut extra::SimpleState<usize> = extra.state();
            state.0 = number(digits);
            SimpleSpan::into_range(extra.span())
        });
    let kind = placed(run(1, |byte| byte.is_ascii_alphanumeric() || byte == b'_'));
    let fields = field().then_ignore(gap).repeated().collect();
    let plain = kind.then_ignore(gap).then(fields);
    let name = run(1, |byte| byte != b'\n').then_ignore(just(b'\n'));
    let clause = placed(just(b"omp_clause")).then_ignore(just(b' ').then(blanks)).then(name);
    let clause = clause.then(fields).map(|((kind, name), mut fields): (_, Vec<_>)| {
        fields.insert(0, Field::Clause { name });
        (kind, fields)
    });
    let whole = label.then_ignore(blanks).then(clause.or(plain)).then_ignore(just(b'\n'));
    whole.map_with(|(label, (kind, fields)), extra| Record {
        place: SimpleSpan::into_range(extra.span()),
        label,
        kind,
        fields,
    })
}

/// A whole dump. `keep` makes what is kept of each record.
pub fn dump<'a, T>(
    keep: impl Fn(Record<'a>) -> T + Copy,
) -> impl Parser<'a, &'a [u8], Vec<Section<T>>, Extra> {
    let records = record().map(keep).repeated();
    let line =
        |start: &'static [u8]| just(start).then(run(0, |byte| byte != b'\n')).then(just(b'\n'));
    let title = placed(line(b";; Function ").then(line(b";; enabled by ")));
    let function = title.then_ignore(just(b'\n')).then(records.collect());
    let function = function.delimited_by(just(b'\n').repeated(), just(b'\n'));
    let functions = function
        .map(|(title, records)| Section { title: Some(title), records })
        .repeated()
        .at_least(1);
    let unit = records.at_least(1).collect().map(|records| vec![Section { title: None, records }]);
    unit.or(functions.collect()).then_ignore(just(b'\n').repeated())
}
