//! The reader against Bison, and the specs that are made of what it reads.

use std::fmt::Write;
use std::process::Command;
use std::{env, fs, process};

use attrgram_compiler::front::Syntax;
use attrgram_syntax::lr::{self, Cfg, Method};
use fastrand::Rng;

use crate::class::{Class, count_conflicts};
use crate::fuzz::sentence;
use crate::grammar::Grammar;
use crate::parsers::{Trace, shift_reduce};
use crate::scaffold;

const STATEMENTS: &str = include_str!("../../../ag-cli/tests/grammars/statements.y");
const AWKWARD: &str = include_str!("../../../ag-cli/tests/grammars/awkward.yy");

/// Bison's states, shift/reduce conflicts and reduce/reduce conflicts.
type Figures = (usize, usize, usize);

#[track_caller]
fn read(text: &str) -> Grammar {
    let (grammar, diagnostics) = super::read(text);
    grammar.unwrap_or_else(|| panic!("{diagnostics:?}\n{text}"))
}

fn rules(text: &str) -> String {
    let grammar = read(text);
    Vec::from_iter((0..grammar.cfg.rules.len()).map(|rule| grammar.rule(rule))).join("; ")
}

fn figures(text: &str) -> Figures {
    let tables = Class::Lalr.lr_tables(&read(text).cfg).unwrap().unwrap();
    let (shift_reduce, reduce_reduce) = count_conflicts(&tables);
    (tables.state_count() + 1, shift_reduce, reduce_reduce)
}

/// The figures are from Bison 3.8.2.
const RECORDED: [(&str, Figures); 7] = [
    (STATEMENTS, (33, 1, 0)),
    (AWKWARD, (28, 0, 1)),
    ("%precedence '+'\n%%\ne: e '+' e | 'n'", (6, 1, 0)),
    ("%no-default-prec\n%left '+'\n%%\ne: e '+' e | 'n'", (6, 1, 0)),
    ("%left 'a'\n%%\ns: x 'a' | 'a' 'a' 'b' 'c'; x: 'a'", (6, 0, 0)),
    (
        "%define lr.keep-unreachable-state\n%left 'a'\n%%\ns: x 'a' | 'a' 'a' 'b' 'c'; x: 'a'",
        (9, 0, 0),
    ),
    ("%left 'a'\n%left 'b'\n%%\ns: x | y; x: 'c' %prec 'a'; y: 'c' %prec 'b'", (6, 0, 1)),
];

#[test]
fn figures_are_those_recorded_from_bison() {
    for (text, recorded) in RECORDED {
        assert_eq!(figures(text), recorded, "{text}");
        assert_eq!(
            figures(&format!("\u{feff}Bob's title\n{text}").replace('\n', "\r\n")),
            recorded
        );
    }
}

#[test]
fn an_action_in_the_middle_is_an_empty_rule_before_its_own() {
    assert_eq!(rules("%%\ns: {} 'a' {} {}"), "$@1 -> ε; $@2 -> ε; s -> $@1 'a' $@2");
    assert_eq!(rules("%left 'a'\n%%\ns: 'a' {} %prec 'a' %dprec 1 %merge <f>"), "s -> 'a'");
    assert_eq!(rules("%%\ns[x]: %?{ ok } 'a'[y] = {} t[z] : ;"), "$@1 -> ε; s -> $@1 'a'; t -> ε");
}

#[test]
fn braces_in_code_do_not_count() {
    let codes = [
        "'}' '\\'' \"}\\\"}\"",
        "/* } */ // } \\\n }\n",
        "u8R\"a(})\")a\" 1'000 '}'",
        "\"\"\"\n } \\\"\"\" \"\"\"",
        "/+ /+ +/ } +/ `}` r\"\\\" ",
        "\n#error it can't\n <% %>",
    ];
    for code in codes {
        let text = format!("%language \"D\"\n%%\ns: 'a' {{ {code} }} | 'b'");
        assert_eq!(rules(&text), "s -> 'a'; s -> 'b'", "{code}");
    }
    let deep = format!("%%\ns: {}{}", "{".repeat(100_000), "}".repeat(100_000));
    assert_eq!(rules(&deep), "s -> ε");
}

#[test]
fn faults_say_what_is_wrong() {
    let cases = [
        ("%%\ns: 'a' { \"}\" ", "no closing `}`"),
        ("%token s\n%%\ns: 'a'", "cannot have rules"),
        ("%start t\n%%\ns: 'a'", "has no rules"),
        ("%%\ns: 'a' + 'b'", "goes in quotes"),
        ("%%\ns: 'a' %empty", "not `%empty`"),
        ("%%\ns: t", "taken for a token"),
        ("%lft 'a'\n%%\ns: 'a'", "Bison has no `%lft`"),
        ("%token END 0\n%%\ns: 'a' END | 'b'", "is the end of input"),
    ];
    for (text, part) in cases {
        let (_, diagnostics) = super::read(text);
        assert!(diagnostics.len() == 1 && diagnostics[0].message.contains(part), "{diagnostics:?}");
    }
}

/// A grammar with precedence, actions and conflicts, whose start symbol has a sentence.
fn random_grammar(rng: &mut Rng) -> String {
    let mut tokens = ["'a'", "'b'", "'c'", "'d'", "error", "P"];
    let mut text = String::from("%token P\n");
    rng.shuffle(&mut tokens);
    for line in tokens[..rng.usize(..=6)].chunks(rng.usize(1..3)) {
        let keyword = ["left", "right", "nonassoc", "precedence"][rng.usize(..4)];
        writeln!(text, "%{keyword} {}", line.join(" ")).unwrap();
    }
    text += "%%\n";
    let names = &["s", "t", "u", "v"][..rng.usize(1..=4)];
    let words = [names, names, &["'a'", "'b'", "'c'", "'d'", "'a'", "error", "{}"]].concat();
    for name in names {
        for _ in 0..rng.usize(1..4) {
            let right =
                Vec::from_iter((0..rng.usize(..4)).map(|_| words[rng.usize(..words.len())]));
            let prec = if rng.u8(..4) == 0 {
                format!("%prec {}", tokens[rng.usize(..6)])
            } else {
                "".into()
            };
            writeln!(text, "{name}: {} {prec};", right.join(" ")).unwrap();
        }
    }
    text + "s: 'd';\n"
}

fn seeds(quick: u64) -> impl Iterator<Item = Rng> {
    let rounds = env::var("FUZZ_ROUNDS").map_or(quick, |rounds| rounds.parse().unwrap());
    (0..rounds).map(Rng::with_seed)
}

/// What Bison's report says.
fn bisons_figures(text: &str) -> Figures {
    let folder = env::temp_dir().join(format!("attrgram-bison-{}", process::id()));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("g.y"), text).unwrap();
    let mut bison = Command::new("bison");
    bison.args(["-Wnone", "--report=state", "-o", "g.c", "g.y"]).env("LC_ALL", "C");
    assert!(bison.current_dir(&folder).status().unwrap().success(), "{text}");
    let report = fs::read_to_string(folder.join("g.output")).unwrap();
    fs::remove_dir_all(folder).unwrap();
    let headings = report.lines().filter(|line| line.starts_with("State "));
    let (conflicts, states): (Vec<_>, Vec<_>) = headings.partition(|line| line.contains(':'));
    let words = Vec::from_iter(conflicts.iter().flat_map(|line| line.split([' ', ','])));
    let count = |kind: &str| {
        let found = words.windows(2).filter(|pair| pair[1] == kind);
        found.map(|pair| pair[0].parse::<usize>().unwrap()).sum()
    };
    (states.len(), count("shift/reduce"), count("reduce/reduce"))
}

#[test]
fn figures_are_those_of_bison_on_random_grammars() {
    if Command::new("bison").arg("--version").output().is_err() {
        assert!(env::var_os("ATTRGRAM_REQUIRE_BISON").is_none(), "bison is not on the path");
        return eprintln!("skipped, since bison is not on the path");
    }
    for (text, recorded) in RECORDED {
        assert_eq!(bisons_figures(text), recorded, "{text}");
    }
    for mut rng in seeds(60) {
        let text = random_grammar(&mut rng);
        assert_eq!(figures(&text), bisons_figures(&text), "{text}");
    }
}

/// Whether the default parser of a grammar takes the terminals with these names.
fn accepts(cfg: &Cfg, names: &[String]) -> bool {
    let tables = lr::build(cfg, Method::Minimal).unwrap();
    let bare = |name: &str| name.trim_matches(['"', '\'', '%']).to_string();
    let number =
        |name: &String| cfg.terminals.iter().position(|known| bare(&known.name) == bare(name));
    let input: Option<Vec<_>> = names.iter().map(number).chain([Some(cfg.end())]).collect();
    input.is_some_and(|input| {
        shift_reduce::parse(cfg, &tables, &input, &mut Trace::default()).is_ok()
    })
}

#[test]
fn a_new_spec_compiles_and_parses_as_yacc_does_unless_it_warns() {
    let (mut total, mut refused, mut compared) = (0, 0, 0);
    for mut rng in seeds(150) {
        let text = random_grammar(&mut rng);
        let grammar = read(&text);
        let scaffold::Scaffold { text: spec, warnings } = scaffold::spec(&grammar, "random");
        let warns = |part: &str| warnings.iter().any(|warning| warning.contains(part));
        let Some(syn::Item::Mod(module)) = syn::parse_file(&spec).unwrap().items.pop() else {
            panic!("no module in {spec}");
        };
        let compiled = attrgram_compiler::compile(Default::default(), module);
        assert_eq!(compiled.has_errors(), warns("not compile"), "{text}\n{spec}");
        total += 1;
        refused += usize::from(compiled.has_errors());
        let tables = lr::build(&grammar.cfg, Method::Minimal).unwrap();
        let loops = lr::endless_reduction(&grammar.cfg, &tables).is_some();
        if loops || warns("not compile") || warns("otherwise than yacc") || warns("left out") {
            continue;
        }
        compared += 1;
        let new = Syntax::new(compiled.grammar.as_ref().unwrap()).ok().unwrap().cfg;
        for _ in 0..8 {
            let terminals = sentence(&mut rng, &grammar.cfg).into_iter();
            let names = Vec::from_iter(terminals.map(|id| grammar.cfg.terminals[id].name.clone()));
            assert_eq!(
                accepts(&new, &names),
                accepts(&grammar.cfg, &names),
                "{names:?}\n{text}\n{spec}"
            );
        }
    }
    println!("of {total} specs, {refused} do not compile, and {compared} were compared");
    assert!(refused * 4 < total && compared * 4 > total);
}
