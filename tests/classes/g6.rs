/// Non-circular, not strongly: a cycle needs both productions of `X`, and a tree has only one.
#[attrgram::grammar]
pub mod g6 {
    rules! {
        syn r: u32 on S;
        inh i1: u32 on X;
        inh i2: u32 on X;
        syn s1: u32 on X;
        syn s2: u32 on X;

        S -> X    { X.i1 = X.s1; X.i2 = X.s2; S.r = X.s1 + X.s2; }
        X -> "a"  { X.s1 = 1; X.s2 = X.i1 + 10; }
           | "b"  { X.s2 = 2; X.s1 = X.i2 + 20; }
    }
}
