//! Any text has a tree, whose tokens and trivia are that text. A right text is not repaired.

#![no_main]

use std::ops::Deref;

use attrgram::{Diagnostic, Error, Tree};
use attrgram_fuzz::{lua::lua, python::python, sql::sql};

libfuzzer_sys::fuzz_target!(|text: &str| {
    check(text, lua::parse_repairing(text), lua::parse(text));
    check(text, python::parse_repairing(text), python::parse(text));
    check(text, sql::parse_repairing(text), sql::parse(text));
});

fn check<'src, T: Deref<Target = Tree<'src>>>(
    text: &str,
    (repaired, errors): (T, Vec<Diagnostic>),
    strict: Result<T, Error>,
) {
    let mut copy = String::new();
    let nodes = repaired.root().descendants();
    for token in nodes.filter(|node| node.is_token() && !node.span().is_empty()) {
        copy.extend(token.leading_trivia().iter().map(|piece| piece.text));
        copy += token.text();
        copy.extend(token.trailing_trivia().iter().map(|piece| piece.text));
    }
    copy.extend(repaired.end_trivia().iter().map(|piece| piece.text));
    assert_eq!(copy, text);

    for error in &errors {
        let spans = error.fixes.iter().map(|fix| fix.span).chain([error.span]);
        spans.for_each(|span| assert!(text.get(span.range()).is_some(), "{error:?}"));
    }
    assert_eq!(errors.is_empty(), strict.is_ok(), "{errors:?}");
    if let Ok(strict) = strict {
        let [repaired, strict] = [repaired, strict].map(|tree| {
            Vec::from_iter(tree.root().descendants().map(|node| (node.symbol(), node.span())))
        });
        assert_eq!(repaired, strict);
    }
}
