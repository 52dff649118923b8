/// Strongly non-circular, not ordered: the order `s`, `i`, `t` works, but Kastens's method
/// puts `i` first.
#[attrgram::grammar]
pub mod g4 {
    rules! {
        syn r: u32 on S;
        inh i: u32 on X, Y;
        syn s: u32 on X, Y;
        syn t: u32 on X, Y;

        S -> X Y  { X.i = Y.s; Y.i = X.s; S.r = X.t + Y.t; }
        X -> "x"  { X.s = 1; X.t = 10 * X.i; }
        Y -> "y"  { Y.s = 2; Y.t = 100 * Y.i; }
    }
}
