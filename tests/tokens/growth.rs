//! Lexing takes linear time.
//!
//! A scan notes its state every few bytes that it reads in vain, so the bytes allocated count its
//! steps.

use attrgram::grammar;

#[grammar]
mod angles {
    rules! {
        token id = r"[a-z]+";
        token tag = r"<[^>]*>";
        token long = r"\{[^>]*>" then crate::ends::long_bracket;
        soft tag long "key";
        brackets "(" ")";

        File -> Line* {}
        Line -> Item+ %newline {} | %error %newline {}
        Item -> id {} | "<" {} | "{" {} | ">" {} | "(" ")" {} | "@" tag {} | "@" long {} | "key" "!" {}
    }
}

/// Linear growth gives a factor of 4 between the two sizes, and quadratic growth nearly 16.
#[track_caller]
fn assert_linear(piece: &str, end: &str, is_right: bool) {
    let measure = |count| {
        let text = piece.repeat(count) + end;
        let work = || {
            let (tree, errors) = angles::parse_recovering(&text);
            assert!(tree.is_some());
            assert_eq!(errors.is_empty(), is_right);
        };
        allocation_counter::measure(work).bytes_total
    };
    // The first use of a spec unpacks its tables.
    measure(1);
    let (small, large) = (measure(1000), measure(4000));
    assert!(large <= 6 * small, "{small} bytes grew to {large}");
}

#[test]
fn a_long_soft_token_may_be_refused_again_and_again() {
    assert_linear("< a ", ">", true);
    assert_linear("{ a\n", ">", true);
}

#[test]
fn so_it_may_while_looking_past_a_keyword() {
    assert_linear("key < ", ">", true);
}

#[test]
fn so_it_may_if_it_never_ends() {
    assert_linear("< a ", "", true);
}

#[test]
fn so_it_may_during_recovery() {
    assert_linear("! < (\n", ">", false);
}
