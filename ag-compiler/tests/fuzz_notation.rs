//! Real specs with damaged tokens expand to Rust, and never panic. An editor gets the same verdict.

#[path = "../../tests/fuzzing/mod.rs"]
mod fuzzing;

use std::fs;
use std::path::Path;

use attrgram_compiler::{
    Audience, Base, compile_extension, expand_extension, expand_for, find_specs,
};
use fastrand::Rng;
use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

/// Forms that the specs use seldom or never, and tokens that no spec should have.
const EXTRA: &str = r##"
    syn inh context chain collect circular lazy child override token skip nested left right nonassoc
    merge on as for root let if match return self Self super crate _ r#fn r#E é E0 E1 E01 E99 index
    text span build node %empty %error %prec -> => | || .. ..= ** ++ * + ? = += : :: ; , . & ! # $ @
    'src 'static 'c' b"b" c"c" "" " " "\n" "\u{10ffff}" r"" r"(" r"a*" r"\b" r"[^\s\S]" r"(?i)ß" r"a{9}"
    0 1.5 1u8 99999999999999999999999 () [] {} (E) ("a" | "b") #[doc = "d"] error!() ensure!(true)
"##;
const OPTIONS: [&str; 6] = [
    "evaluator = on_demand",
    "evaluator = scheduled",
    "emit = tables",
    "parser = none",
    "parser = lalr",
    "extensible",
];

/// A token, or a group with its brackets. An operator of several characters is one word.
#[derive(Clone)]
enum Word {
    Plain(String),
    Group(Delimiter, Vec<Word>),
}

fn words(tokens: TokenStream) -> Vec<Word> {
    let (mut all, mut joined) = (vec![], String::new());
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                all.push(Word::Group(group.delimiter(), words(group.stream())))
            }
            TokenTree::Punct(sign) if sign.spacing() == Spacing::Joint => {
                joined.push(sign.as_char())
            }
            _ => all.push(Word::Plain(std::mem::take(&mut joined) + &token.to_string())),
        }
    }
    all
}

fn written(words: &[Word]) -> String {
    let write = |word: &Word| match word {
        Word::Plain(text) => format!("{text} "),
        Word::Group(Delimiter::Brace, inside) => format!("{{ {}}}\n", written(inside)),
        Word::Group(Delimiter::Bracket, inside) => format!("[ {}] ", written(inside)),
        Word::Group(_, inside) => format!("( {}) ", written(inside)),
    };
    words.iter().map(write).collect()
}

fn flattened(words: &[Word], all: &mut Vec<Word>) {
    all.extend_from_slice(words);
    for word in words {
        if let Word::Group(_, inside) = word {
            flattened(inside, all);
        }
    }
}

/// Brackets stay balanced, since rustc gives a macro nothing else.
fn damage(rng: &mut Rng, words: &mut Vec<Word>, spare: &[Word]) {
    let mut groups = Vec::from_iter(words.iter_mut().filter_map(|word| match word {
        Word::Group(_, inside) => Some(inside),
        Word::Plain(_) => None,
    }));
    if !groups.is_empty() && rng.bool() {
        let chosen = groups.swap_remove(rng.usize(..groups.len()));
        return damage(rng, chosen, spare);
    }
    fuzzing::mutate(rng, words, spare, |word| match word {
        Word::Plain(text) => Ok((
            text.starts_with(char::is_uppercase),
            text.ends_with(char::is_alphanumeric),
            text.ends_with('"'),
        )),
        Word::Group(delimiter, _) => Err(*delimiter),
    });
}

struct Original {
    name: String,
    arguments: TokenStream,
    rules: Vec<Word>,
    bases: Vec<Base>,
}

/// The `#[grammar]` modules of a file, and those that `both!` declares.
fn modules(path: &Path) -> Vec<(TokenStream, syn::ItemMod)> {
    let file = syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap();
    let twice = file.items.iter().filter_map(|item| {
        let syn::Item::Macro(call) = item else { return None };
        let parts = Vec::from_iter(call.mac.tokens.clone());
        let [name, options @ .., body] = &parts[..] else { return None };
        let arguments = match options {
            [TokenTree::Group(group)] => group.stream(),
            _ => TokenStream::new(),
        };
        Some((arguments, syn::parse2(quote!(mod #name #body)).ok()?))
    });
    find_specs(&file).into_iter().map(|spec| (spec.arguments, spec.module)).chain(twice).collect()
}

fn originals() -> Vec<Original> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let standard = fs::read_dir(root.join("specs/src")).unwrap().map(|entry| entry.unwrap().path());
    let mut paths = Vec::from_iter(standard.filter(|path| path.is_file()));
    paths.sort();
    let tests = ["references", "computed", "fixed_points", "extension"];
    paths.extend(tests.map(|name| root.join(format!("tests/{name}.rs"))));

    let (mut all, mut known) = (vec![], Vec::<(String, Base)>::new());
    for (arguments, module) in paths.iter().flat_map(|path| modules(path)) {
        let blocks =
            module.content.iter().flat_map(|(_, items)| items).filter_map(|item| match item {
                syn::Item::Macro(call) if call.mac.path.is_ident("rules") => {
                    Some(call.mac.tokens.clone())
                }
                _ => None,
            });
        let (name, rules) = (module.ident.to_string(), words(blocks.collect()));
        let empty = syn::parse_quote!(
            mod empty {}
        );
        let extends = compile_extension(arguments.clone(), empty, &[]).options.extends;
        let base = |path: &syn::Path| {
            let last = &path.segments.last().unwrap().ident;
            known.iter().rfind(|(name, _)| last == name).unwrap().1.clone()
        };
        let bases = Vec::from_iter(extends.iter().map(base));
        if arguments.to_string().contains("extensible") {
            let compiled = compile_extension(arguments.clone(), module, &bases);
            known.push((name.clone(), compiled.base().unwrap()));
        }
        all.push(Original { name, arguments, rules, bases });
    }
    all
}

struct Case<'a> {
    source: String,
    bases: &'a [Base],
}

impl AsRef<[u8]> for Case<'_> {
    fn as_ref(&self) -> &[u8] {
        self.source.as_bytes()
    }
}

/// The tokens as rust-analyzer may give them: all at one place.
fn without_positions(tokens: TokenStream) -> TokenStream {
    let moved = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), without_positions(group.stream())).into();
        }
        token.set_span(Span::call_site());
        token
    };
    tokens.into_iter().map(moved).collect()
}

/// Asserts that the errors and the class do not hang on positions, and expands for an editor.
fn check_in_editor(source: &str, bases: &[Base]) {
    let spec = find_specs(&syn::parse_file(source).unwrap()).remove(0);
    let verdict = |module: TokenStream| {
        let compiled =
            compile_extension(spec.arguments.clone(), syn::parse2(module).unwrap(), bases);
        let errors = compiled.faults.iter().filter(|fault| fault.is_error);
        // Positions give the order of the errors, and the blanks in the code that they quote.
        let mut errors = Vec::from_iter(errors.map(|fault| fault.message.replace(' ', "")));
        errors.sort();
        (errors, compiled.analysis.map(|analysis| analysis.class))
    };
    let module = spec.module.to_token_stream();
    let alike = without_positions(module.clone());
    assert_eq!(verdict(alike.clone()), verdict(module), "{source}");
    let output = expand_for(Audience::Editor, spec.arguments, alike, bases).to_string();
    assert!(!output.contains("\\nline 1:"), "{source}");
}

#[test]
fn no_verdict_hangs_on_positions() {
    let source = |arguments: &TokenStream, rules: &str| {
        format!("#[grammar({arguments})] mod m {{ rules! {{ {rules} }} }}")
    };
    for Original { arguments, rules, bases, .. } in originals() {
        check_in_editor(&source(&arguments, &written(&rules)), &bases);
    }
    for rules in [
        "S ->\n | \"a\"\n | \"b\"",
        "S -> | \"a\"",
        "syn v: &'src str on S; S -> \"a\" { S.v = \"two\nlines\"; }",
        "syn v: u8 on S; S -> { S.v = 1;\n S.v = 2; }",
    ] {
        check_in_editor(&source(&TokenStream::new(), rules), &[]);
    }
}

#[test]
fn a_damaged_spec_expands_to_rust() {
    let (originals, extra) = (originals(), words(EXTRA.parse().unwrap()));
    assert!(originals.len() > 25, "{}", originals.len());
    let make = |rng: &mut Rng| {
        // The shorter of two, since a long spec takes the time of many short ones.
        let pair = [(); 2].map(|()| fuzzing::pick(rng, &originals));
        let original = pair.into_iter().min_by_key(|spec| spec.rules.len()).unwrap();
        let (mut rules, mut own) = (original.rules.clone(), vec![]);
        flattened(&rules, &mut own);
        for _ in 0..*fuzzing::pick(rng, &[1, 1, 1, 2, 3]) {
            let spare = match rng.u8(..6) {
                0 => &fuzzing::pick(rng, &originals).rules,
                1 => &extra,
                _ => &own,
            };
            damage(rng, &mut rules, if spare.is_empty() { &extra } else { spare });
        }
        let mut arguments = original.arguments.to_string();
        if rng.u8(..4) == 0 {
            arguments = format!("{}, {arguments}", fuzzing::pick(rng, &OPTIONS));
        }
        let (name, rules) = (&original.name, written(&rules));
        let source = format!("#[grammar({arguments})] mod {name} {{ rules! {{\n{rules}}} }}");
        Case { source, bases: &original.bases }
    };
    fuzzing::run(150, make, |Case { source, bases }, _| {
        check_in_editor(source, bases);
        let spec = find_specs(&syn::parse_file(source).unwrap()).remove(0);
        let output = expand_extension(spec.arguments, spec.module.into_token_stream(), bases);
        let file: syn::File = syn::parse2(output).unwrap_or_else(|error| {
            let (place, token) = (error.span().start(), error.span().source_text());
            panic!("the output is not Rust: {error}\nat {place:?}, {token:?}")
        });
        let is_error = |item: &syn::Item| matches!(item, syn::Item::Macro(call) if call.mac.path.segments.iter().any(|s| s.ident == "compile_error"));
        !file.items.iter().any(|item| {
            matches!(item, syn::Item::Mod(module) if module.content.iter().any(|(_, items)| items.iter().any(is_error)))
        })
    });
}
