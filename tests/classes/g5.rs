/// Strongly non-circular, with no fixed order: the two parents of `X` need opposite ones.
#[attrgram::grammar]
pub mod g5 {
    rules! {
        syn r: u32 on S;
        inh i1: u32 on X;
        inh i2: u32 on X;
        syn s1: u32 on X;
        syn s2: u32 on X;

        S -> "a" X  { X.i1 = 1; X.i2 = X.s1; S.r = X.s2; }
           | "b" X  { X.i2 = 1; X.i1 = X.s2; S.r = X.s1; }
        X -> "x"    { X.s1 = X.i1 + 1; X.s2 = 10 * X.i2; }
    }
}
