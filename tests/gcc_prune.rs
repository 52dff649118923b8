//! The example that prunes GCC's dumps. The expected counts come from a separate implementation.

mod fuzzing;

use std::io::{self, Read, Write};

#[path = "../examples/gcc_prune/prune.rs"]
mod prune;
#[path = "../examples/gcc_prune/reader.rs"]
mod reader;
#[path = "../examples/gcc_prune/spec.rs"]
mod spec;
#[path = "../examples/gcc_prune/writer.rs"]
mod writer;

const ADD: &[u8] = include_bytes!("data/gcc/add.orig.raw");

type Writer = fn(&[prune::Pruned], &mut dyn Write) -> io::Result<()>;

fn stored(name: &str) -> Vec<u8> {
    let (file, mut dump) =
        (std::fs::File::open(format!("tests/data/gcc/{name}.raw.gz")).unwrap(), vec![]);
    flate2::read::GzDecoder::new(file).read_to_end(&mut dump).unwrap();
    dump
}

fn pruned(
    dump: &[u8],
    source: &str,
    is_literal: bool,
    write: Writer,
) -> Result<Vec<u8>, attrgram::Error> {
    let mut out = vec![];
    write(
        &prune::prune(dump, &prune::text(dump), spec::gcc::Rules { source, is_literal })?,
        &mut out,
    )
    .unwrap();
    Ok(out)
}

#[test]
fn counts_are_the_references_and_the_output_reads_back() {
    for (dump, source, literal, amended) in [
        (stored("average.lang"), "average.c", (5767, 13251), (195, 426)),
        (stored("strings.lang"), "strings.c", (6003, 14013), (442, 1210)),
        (stored("strings.orig"), "strings.c", (188, 361), (218, 425)),
        (ADD.to_vec(), "add.c", (55, 101), (68, 129)),
    ] {
        for (is_literal, (nodes, edges)) in [(true, literal), (false, amended)] {
            let stats = pruned(&dump, source, is_literal, writer::stats).unwrap();
            assert_eq!(String::from_utf8(stats).unwrap(), format!("nodes={nodes} edges={edges}\n"));
            let once = pruned(&dump, source, is_literal, writer::dump).unwrap();
            assert!(pruned(&once, source, is_literal, writer::dump).unwrap() == once, "{source}");
        }
    }
}

#[test]
fn a_dump_that_loses_nothing_is_printed_as_gcc_printed_it() {
    let dump = stored("strings.orig");
    assert!(pruned(&dump, "strings.c", false, writer::dump).unwrap() == dump);
}

#[test]
fn notes_of_two_words_and_clauses_are_read_and_printed_as_gcc_does() {
    let dump = stored("thunk.lang");
    let printed = pruned(&dump, "thunk.cpp", false, writer::dump).unwrap();
    let printed = String::from_utf8(printed).unwrap();
    for note in ["this adjusting", "result adjusting"] {
        assert!(printed.contains(&format!("note: thunk    note: {note} \n")), "{note}");
    }
    assert!(printed.contains(" omp_clause       depend\nop: : @"));
    for note in ["global init", "global fini", "pseudo tmpl"] {
        let dump =
            format!("@1      function_decl    srcp: a.c:1                   note: {note} \n");
        let printed = pruned(dump.as_bytes(), "a.c", false, writer::dump).unwrap();
        assert_eq!(String::from_utf8(printed).unwrap(), dump);
    }
}

#[test]
fn a_dump_saved_on_windows_is_the_same_dump() {
    let saved = format!("\u{feff}{}", str::from_utf8(ADD).unwrap().replace('\n', "\r\n"));
    assert!(prune::as_written(saved.into()) == ADD && prune::as_written(ADD.into()) == ADD);
}

#[test]
fn the_map_and_the_graph_have_each_kept_node() {
    let text = |write| String::from_utf8(pruned(ADD, "add.c", false, write).unwrap()).unwrap();
    let map = text(writer::map);
    assert!(map.starts_with(";; Function main") && map.ends_with("@70 @68\n"), "{map}");
    let dot = text(writer::dot);
    assert_eq!((dot.matches("[label=\"@").count(), dot.matches(" -> ").count()), (68, 129));
}

#[test]
fn a_cut_dump_is_an_error() {
    for length in 0..ADD.len() {
        assert!(pruned(&ADD[..length], "add.c", false, writer::stats).is_err(), "cut at {length}");
    }
    let unit = stored("average.lang");
    let between_records =
        20_000 + unit[20_000..].windows(2).position(|pair| pair == b"\n@").unwrap() + 1;
    let error = pruned(&unit[..between_records], "average.c", false, writer::stats).unwrap_err();
    assert!(error.diagnostics()[0].message.contains("cut short"));
}

#[test]
fn a_malformed_dump_is_an_error_at_its_place() {
    let fault =
        |dump: &str| pruned(dump.as_bytes(), "a.c", false, writer::stats).unwrap_err().to_string();
    assert_eq!(fault("@1 a \n@3 b \n"), "2:1: expected @2 here");
    assert!(fault("@1 a type: @0 \n").starts_with("1:6: there is no such node"));
    assert!(fault("@1 a \n@2 b ?\n").starts_with("2:6: this is not part of"));
}

#[test]
fn damage_never_panics() {
    let pieces: [&[u8]; 10] = [
        b"",
        b"@",
        b"\n",
        b" ",
        b"\xff",
        b"\xc3\xa9",
        b"9",
        b"strg: ",
        b" lngt: 99999999999999999999 \n",
        b"srcp: ",
    ];
    let make = |rng: &mut fastrand::Rng| {
        if rng.bool() {
            let extra = "@0 @1 @4294967296 strg: lngt: srcp: qual: op note: ";
            return fuzzing::damage(rng, &String::from_utf8_lossy(ADD), extra).into_bytes();
        }
        let (mut dump, at) = (ADD.to_vec(), rng.usize(..ADD.len() - 8));
        dump.splice(at..at + rng.usize(..8), pieces[rng.usize(..pieces.len())].iter().copied());
        dump
    };
    fuzzing::run(600, make, |dump, rng| {
        let write = [writer::dump, writer::dot][rng.usize(..2)];
        pruned(dump, "add.c", rng.bool(), write).is_ok()
    });
}
