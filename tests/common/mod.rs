//! What the end-to-end tests share.

/// Declares a spec twice, once for each evaluator and form of parser, and `agree`, which checks that every entry point
/// of both gives the same, and returns the `Debug` of the output or the text of the error.
macro_rules! both {
    ($name:ident $(($($option:tt)*))? { $($item:tt)* }) => {
        mod $name {
            #[attrgram::grammar($($($option)*)?)]
            pub mod scheduled { $($item)* }

            #[attrgram::grammar(evaluator = on_demand, emit = tables, $($($option)*)?)]
            pub mod on_demand { $($item)* }

            pub fn agree(text: &str) -> String {
                let ours = $crate::common::outcome!(scheduled, text);
                assert_eq!(ours, $crate::common::outcome!(on_demand, text), "on {text:?}");
                ours.0
            }
        }
    };
}

/// What `run` gives, and the annotated tree, once the entry points are seen to agree.
macro_rules! outcome {
    ($spec:ident, $text:expr) => {{
        let show = |result| match result {
            Ok(output) => format!("{output:?}"),
            Err(error) => format!("{error}"),
        };
        let run = show($spec::run($text));
        assert_eq!(run, show($spec::parse($text).and_then(|tree| $spec::evaluate(&tree))));
        let annotated = $spec::parse($text).and_then(|tree| $spec::annotate(&tree));
        let json = annotated.as_ref().map(|annotated| annotated.to_json()).ok();
        match annotated {
            Ok(annotated) if $spec::run($text).is_err() => {
                assert_eq!(annotated.diagnostics(), $spec::run($text).unwrap_err().diagnostics());
            }
            annotated => assert_eq!(run, show(annotated.map(|tree| tree.output().clone()))),
        }
        (run, json)
    }};
}

pub(crate) use {both, outcome};
