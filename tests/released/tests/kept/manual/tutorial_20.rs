#[test]
fn passes() {
use attrgram::grammar;

/// Sums and products of whole numbers: `2 + 3 * 4` has the `val` 14.
#[grammar]
pub mod expr {
    // Your own types, functions and imports go here. Equations can use them.

    rules! {
        // Blanks are skipped, and so are comments from `#` to the end of the line.
        skip r"#[^\n]*";

        // A token has a pattern, and may compute attributes from its `text`.
        // A quoted token, such as "+", needs no declaration.
        token num = r"[0-9]+" { value: i64 = text.parse()? }

        // Both operators group to the left. The later one binds tighter.
        left "+";
        left "*";

        // A `syn` attribute flows up the tree, and an `inh` attribute flows down.
        syn val: i64 on E;

        // Each production has its equations. Plain `E` is the left side.
        E -> E1 "+" E2   { E.val = E1.val + E2.val; }
           | E1 "*" E2   { E.val = E1.val * E2.val; }
           | "(" E1 ")"  { E.val = E1.val; }
           | num         { E.val = num.value; }
    }
}
}
