/// Circular only in productions that no tree has: `U` is unreachable, and `W` derives nothing.
#[attrgram::grammar]
pub mod g8 {
    rules! {
        syn r: u32 on S;
        inh i: u32 on B;
        syn s: u32 on B;

        S -> "x"  { S.r = 1; }
        U -> B    { B.i = B.s; }
        S -> B W  { B.i = B.s; S.r = B.s; }
        W -> "w" W
        B -> "q"  { B.s = B.i; }
    }
}
