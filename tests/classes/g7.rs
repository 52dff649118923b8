/// Circular on the input `q`, though no production has a cycle, nor any parent with its child.
#[attrgram::grammar]
pub mod g7 {
    rules! {
        syn r: u32 on S;
        inh i: u32 on A, B;
        syn s: u32 on A, B;

        S -> A    { A.i = A.s; S.r = A.s; }
        A -> B    { B.i = A.i; A.s = B.s; }
        B -> "p"  { B.s = 7; }
           | "q"  { B.s = B.i; }
    }
}
