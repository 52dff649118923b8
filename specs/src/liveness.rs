use attrgram::grammar;

/// Live variables: in `x = 1; x = y; print x;` only `y` is live at the start, and the first store is dead.
///
/// The set flows backward along a chain. A loop feeds it to itself, so the chain is `circular`.
#[grammar(extensible, workspace)]
pub mod liveness {
    use std::collections::BTreeSet;

    /// Some variables.
    pub type Variables<'src> = BTreeSet<&'src str>;

    fn union<'src>(mut all: Variables<'src>, more: Variables<'src>) -> Variables<'src> {
        all.extend(more);
        all
    }

    rules! {
        token id = r"[\p{L}_][\p{L}\p{N}_]*";
        token num = r"[0-9]+";
        skip r"//[^\r\n]*";

        right ")" "else";
        nonassoc "<" "==";
        left "+" "-";
        left "*";

        /// The variables whose values may still be read: after a statement as it comes in, and
        /// before it as it goes out.
        circular reverse chain live: Variables<'src> on Program, S = Variables::new();
        /// The variables that an expression reads.
        syn reads: Variables<'src> on E = Variables::new(), merge union;

        Program -> S*
        S -> id "=" E ";" {
                S.live = { let mut live = S.live; live.remove(id.text); union(live, E.reads) };
                if !S.live.contains(id.text) { warning!(id, "the value stored in `{}` is never read", id.text) }
           }
           | "print" E ";" { S.live = union(S.live, E.reads); }
           | "if" "(" E ")" S1 {
                S.live = union(union(S1.live, S.live), E.reads);
           }
           | "if" "(" E ")" S1 "else" S2 {
                S1.live = S.live;
                S2.live = S.live;
                S.live = union(union(S1.live, S2.live), E.reads);
           }
           | "while" "(" E ")" S1 {
                let at_test: Variables<'src> = union(union(S1.live, S.live), E.reads);
                S1.live = at_test;
                S.live = at_test;
           }
           | "{" S1* "}"
        E -> E1 ("<" | "==" | "+" | "-" | "*") E2 | "(" E1 ")" | num
           | id { E.reads = Variables::from([id.text]); }
    }
}
