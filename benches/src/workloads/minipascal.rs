//! From text to symbol table: a generated Pascal program, at two sizes.

use std::fmt::Write;

use attrgram_specs::minipascal;
use fastrand::Rng;

use crate::harness;

const LINES: [usize; 2] = [10_000, 100_000];
const LINES_PER_UNIT: usize = 20;
const SEED: u64 = 1970;

/// How many symbols there are, and the sums of their offsets and of their lines.
#[derive(Debug, Default, PartialEq)]
struct Totals {
    symbols: usize,
    offsets: u64,
    lines: usize,
}

impl Totals {
    fn add(&mut self, offset: u64, line: usize) {
        self.symbols += 1;
        self.offsets += offset;
        self.lines += line;
    }
}

pub fn run() {
    for lines in LINES {
        let (program, totals) = generate(lines);
        assert_eq!(program.lines().count(), lines);
        println!("### {lines} lines, {} symbols\n", totals.symbols);
        harness::compare(&program, &totals, &[("attrgram, `run`", analyse)]);
        println!();
        let parsers: [harness::Row<usize>; 2] =
            [("`parse`, as code", parse_by_code), ("`parse`, as tables", parse_by_tables)];
        harness::compare(&program, &program.trim_end().len(), &parsers);
        println!();
    }
}

fn analyse(text: &str) -> Totals {
    let mut totals = Totals::default();
    for (symbol, line) in minipascal::run(text).unwrap().symbols.iter() {
        totals.add(symbol.offset.unwrap_or(0), line);
    }
    totals
}

fn parse_by_code(text: &str) -> usize {
    minipascal::parse(text).unwrap().root().text().len()
}

/// The entry point for `agc` always uses the tables.
fn parse_by_tables(text: &str) -> usize {
    (minipascal::__language().parse)(text).0.unwrap().root().text().len()
}

/// The program and its totals, which are worked out here so that the spec is not its own judge.
///
/// All units are in the outermost block, so the table grows with the program. Each uses a variable
/// and a function of a random earlier one.
fn generate(lines: usize) -> (String, Totals) {
    let mut rng = Rng::with_seed(SEED);
    let (mut text, mut totals, mut globals) = ("program Big; ".to_owned(), Totals::default(), 0);
    totals.add(0, 1);
    for n in 0..lines / LINES_PER_UNIT {
        let (size, other) = (rng.u64(2..100), rng.usize(..=n));
        writeln!(
            text,
            "const size{n} = {size};
type link{n} = ^node{n};
  node{n} = record key: integer; weight: real; next: link{n} end;
var table{n}: array[1..size{n}, boolean] of real;
  head{n}: link{n};
function sum{n}(limit: integer; var total: real): real;
var i: integer; at: link{n};
  procedure step;
  begin total := total + at^.weight * i; at := at^.next end step;
begin
  at := head{n};
  for i := 1 to size{n} do
    if (at = nil) or (i > limit) then break else step;
  case limit mod 3 of
    0: total := table{other}[1, true] / 2;
    1, 2: table{n}[limit, total < 0] := sum{other}(limit - 1, total)
  end;
  while total > {size}.5 do total := total - real(size{other});
  sum{n} := total
end sum{n};"
        )
        .unwrap();
        // Each name above, as its offset and its line in the unit.
        let head = globals + size * 2 * 8;
        let types = [(0, 1), (0, 2), (0, 3), (0, 3), (4, 3), (12, 3)];
        let routines = [(0, 6), (0, 6), (4, 6), (12, 7), (16, 7), (0, 8)];
        for (offset, line) in types.into_iter().chain([(globals, 4), (head, 5)]).chain(routines) {
            totals.add(offset, n * LINES_PER_UNIT + line);
        }
        globals = head + 8;
    }
    text.pop();
    (text + " begin end Big.\n", totals)
}
