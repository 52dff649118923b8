//! From text to value: the wrapping sum of random expressions, one to a line.

use attrgram::grammar;
use fastrand::Rng;

use crate::{harness, heap};

#[cfg(feature = "peers")]
mod peers;

const SIZES: [usize; 2] = [1_000_000, 10_000_000];
const MAX_DEPTH: u32 = 8;
const SEED: u64 = 1968;

#[grammar]
mod spec {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }

        syn val: i64 on S, E, T, F;

        S -> S1 E "\n"  { S.val = S1.val.wrapping_add(E.val); }
           | %empty     { S.val = 0; }
        E -> E1 "+" T   { E.val = E1.val.wrapping_add(T.val); }
           | E1 "-" T   { E.val = E1.val.wrapping_sub(T.val); }
           | T          { E.val = T.val; }
        T -> T1 "*" F   { T.val = T1.val.wrapping_mul(F.val); }
           | F          { T.val = F.val; }
        F -> "(" E ")"  { F.val = E.val; }
           | num        { F.val = num.lexval; }
    }
}

pub fn run() {
    SIZES.into_iter().for_each(measure);
}

fn measure(size: usize) {
    let (input, sum) = generate(size);
    harness::compare(
        &input,
        &sum,
        &[
            ("hand-written recursive descent", |text| Descent::sum(text).unwrap()),
            ("attrgram, `run`", |text| spec::run(text).unwrap().val),
            ("attrgram, `parse` then `evaluate`", |text| {
                spec::evaluate(&spec::parse(text).unwrap()).unwrap().val
            }),
            #[cfg(feature = "peers")]
            ("LALRPOP, recursive ascent, with logos", peers::lalrpop_ascent),
            #[cfg(feature = "peers")]
            ("LALRPOP, tables, with logos", peers::lalrpop_tables),
            #[cfg(feature = "peers")]
            ("chumsky, no error detail", peers::chumsky),
        ],
    );
    let bytes = heap::retained(|| spec::parse(&input).unwrap()) as f64;
    let nodes = spec::parse(&input).unwrap().size();
    println!(
        "The tree has {nodes} nodes. It holds {:.1} bytes of heap per input byte, {:.1} per node.\n",
        bytes / input.len() as f64,
        bytes / nodes as f64,
    );
}

/// The input and its sum, which is worked out here so that no parser is its own judge.
fn generate(size: usize) -> (String, i64) {
    let mut rng = Rng::with_seed(SEED);
    let (mut text, mut sum) = (String::new(), 0_i64);
    while text.len() < size {
        sum = sum.wrapping_add(write_expression(&mut text, &mut rng, MAX_DEPTH, 0));
        text.push('\n');
    }
    (text, sum)
}

/// Gives the value of what it wrote. An operator looser than `level` needs brackets here.
fn write_expression(out: &mut String, rng: &mut Rng, depth: u32, level: u8) -> i64 {
    if depth == 0 || rng.u8(..4) == 0 {
        let digits = rng.u32(1..=4);
        let number = rng.i64(10_i64.pow(digits - 1)..10_i64.pow(digits));
        out.push_str(&number.to_string());
        return number;
    }
    let (operator, own_level, apply): (_, _, fn(i64, i64) -> i64) = match rng.u8(..3) {
        0 => (" + ", 0, i64::wrapping_add),
        1 => (" - ", 0, i64::wrapping_sub),
        _ => (" * ", 1, i64::wrapping_mul),
    };
    let (open, close) = if own_level < level { ("(", ")") } else { ("", "") };
    out.push_str(open);
    let left = write_expression(out, rng, depth - 1, own_level);
    out.push_str(operator);
    let right = write_expression(out, rng, depth - 1, own_level + 1);
    out.push_str(close);
    apply(left, right)
}

/// The baseline. It rejects wrong input, but says neither where nor why.
struct Descent<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Descent<'_> {
    fn sum(text: &str) -> Option<i64> {
        let mut parser = Descent { bytes: text.as_bytes(), at: 0 };
        let mut sum = 0_i64;
        while parser.peek().is_some() {
            sum = sum.wrapping_add(parser.expression()?);
            parser.eat(b'\n').then_some(())?;
        }
        Some(sum)
    }

    fn expression(&mut self) -> Option<i64> {
        let mut value = self.term()?;
        loop {
            if self.eat(b'+') {
                value = value.wrapping_add(self.term()?);
            } else if self.eat(b'-') {
                value = value.wrapping_sub(self.term()?);
            } else {
                return Some(value);
            }
        }
    }

    fn term(&mut self) -> Option<i64> {
        let mut value = self.factor()?;
        while self.eat(b'*') {
            value = value.wrapping_mul(self.factor()?);
        }
        Some(value)
    }

    fn factor(&mut self) -> Option<i64> {
        if self.eat(b'(') {
            let value = self.expression()?;
            return self.eat(b')').then_some(value);
        }
        let (start, mut value) = (self.at, 0_i64);
        while let Some(digit @ b'0'..=b'9') = self.bytes.get(self.at) {
            value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            self.at += 1;
        }
        (self.at > start).then_some(value)
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn peek(&mut self) -> Option<u8> {
        while self.bytes.get(self.at) == Some(&b' ') {
            self.at += 1;
        }
        self.bytes.get(self.at).copied()
    }
}
