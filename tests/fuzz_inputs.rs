//! Damaged samples through the lexer, parser, evaluator and views of every standard spec.

mod fuzzing;

use std::fs;
use std::path::Path;

use attrgram::__private::render_all;
use attrgram::{Diagnostic, View};
use attrgram_specs::{STANDARD, Spec};
use fastrand::Rng;

const EXTRA: &str = "0 1 255 2147483647 2147483648 9223372036854775807 9223372036854775808 \
                     340282366920938463463374607431768211456 0.0 1e999 1.e 0x 0xFFFFFFFFF 09 1L 1f \
                     - + * / % << >> ! ( ) { } [ ] (* *) /* */ // .. . ; , '' 'é' '\\u0000' \"\" div mod ";

/// Whether a text is accepted, once the entry points are seen to agree.
macro_rules! agreement {
    ($name:expr, $text:expr, $($spec:ident)*) => {
        match $name {
            $(stringify!($spec) => {
                use attrgram_specs::$spec::{annotate, evaluate, parse, run};
                let show = |output| format!("{output:?}");
                let (ran, tree) = (run($text).map(show), parse($text));
                let evaluated = tree.as_ref().map_err(Clone::clone).and_then(evaluate);
                assert_eq!(ran, evaluated.map(show), "`run` and `evaluate`");
                match (tree.and_then(|tree| annotate(&tree)), &ran) {
                    (Ok(tree), Ok(ran)) => assert_eq!(show(tree.output().clone()), *ran),
                    (Ok(tree), Err(error)) => assert_eq!(tree.diagnostics(), error.diagnostics()),
                    (Err(error), _) => assert_eq!(Err(error), ran, "`annotate` and `run`"),
                }
                ran.is_ok()
            })*
            other => panic!("`{other}` is not listed"),
        }
    };
}

fn samples(spec: &Spec) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("specs/samples").join(spec.name);
    let files = fs::read_dir(folder).into_iter().flatten();
    let mut texts =
        Vec::from_iter(files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()));
    texts.push(spec.sample.into());
    texts.sort();
    texts
}

fn report(diagnostics: &[Diagnostic], text: &str) {
    for Diagnostic { span, .. } in diagnostics {
        assert!(text.get(span.start..span.end).is_some(), "a diagnostic is outside the text");
    }
    assert!(
        !render_all(diagnostics, "fuzz", text, false).contains('\x1b'),
        "an escape in a report"
    );
}

fn draw(rng: &mut Rng, view: View) {
    let view = if rng.bool() { view.arrows().fold() } else { view };
    let view = if rng.u8(..4) == 0 { view.depth(rng.usize(..5)).ascii() } else { view };
    match rng.u8(..5) {
        0 => assert!(!view.to_string().contains('\x1b'), "an escape in a tree"),
        1 => _ = serde_json::from_str::<serde_json::Value>(&view.to_json()).unwrap(),
        2 => _ = roxmltree::Document::parse(&view.to_svg()).unwrap(),
        3 => assert!(view.to_dot().trim_end().ends_with('}')),
        _ => assert!(!view.to_html().contains('\0'), "a NUL in a page"),
    }
}

struct Case {
    spec: &'static Spec,
    text: String,
}

impl AsRef<[u8]> for Case {
    fn as_ref(&self) -> &[u8] {
        self.text.as_bytes()
    }
}

#[test]
fn the_entry_points_agree_on_damaged_samples() {
    let samples = Vec::from_iter(STANDARD.iter().map(|spec| (spec, samples(spec))));
    // A spec with many samples has more to go wrong, so it gets more rounds.
    let all = Vec::from_iter(
        samples.iter().flat_map(|(spec, texts)| texts.iter().map(|text| (*spec, text))),
    );
    let make = |rng: &mut Rng| {
        let &(own, text) = fuzzing::pick(rng, &all);
        let spec = if rng.u8(..20) == 0 { fuzzing::pick(rng, STANDARD) } else { own };
        Case { spec, text: fuzzing::damage(rng, text, EXTRA) }
    };
    fuzzing::run(1000, make, |Case { spec, text }, rng| {
        let language = (spec.language)().runnable().unwrap();
        let (tree, diagnostics) = (language.parse)(text);
        report(&diagnostics, text);
        // A tree with recovered errors is annotated too, as `agc eval` does it.
        if let Some(tree) = tree {
            language.annotate(&tree, &mut |view| {
                report(view.diagnostics(), text);
                draw(rng, view);
            });
        }
        let is_accepted = agreement!(spec.name, text, calc decl coercion ast ast_layered while_ast
            binary conversions tac minipascal classes liveness desugar);
        assert!(!is_accepted || diagnostics.is_empty(), "only one parser found an error");
        is_accepted
    });
}
