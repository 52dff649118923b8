//! Each sample gives what it gave.

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use attrgram::{Error, Severity};

/// The values, or the places of the errors. Their words are for the expectations to check.
fn shown(outcome: Result<impl Debug, Error>) -> String {
    match outcome {
        Ok(output) => format!("{output:?}"),
        Err(error) => {
            let errors = error.diagnostics().iter().filter(|d| d.severity == Severity::Error);
            format!("errors at {:?}", Vec::from_iter(errors.map(|error| error.span)))
        }
    }
}

fn check(spec: &str, run: fn(&str) -> String, check_sample: fn(&str) -> Result<usize, Error>) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("specs/samples");
    for entry in fs::read_dir(samples.join(spec)).unwrap() {
        let entry = entry.unwrap();
        let text = fs::read_to_string(entry.path()).unwrap();
        let met = text.contains("expect").then(|| check_sample(&text).unwrap());
        let found = format!("{} expectations\n{}\n", met.unwrap_or(0), run(&text));
        let result = samples.join("results").join(spec).join(entry.file_name());
        assert_eq!(found, fs::read_to_string(result).unwrap(), "{:?}", entry.path());
    }
}

macro_rules! specs {
    ($($spec:ident)*) => {$(
        #[test]
        fn $spec() {
            use attrgram_specs::$spec::{check_sample, run};
            check(stringify!($spec), |text| shown(run(text)), check_sample);
        }
    )*};
}

specs! {
    ast ast_layered binary calc classes coercion conversions decl desugar liveness minipascal tac
    while_ast
}
