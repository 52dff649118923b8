/// Ordered, not L-attributed: the scale of a binary fraction needs the fraction's own length.
#[attrgram::grammar]
pub mod g3 {
    rules! {
        syn v: f64 on N, L, B;
        syn len: i32 on L;
        inh scale: i32 on L, B;

        N -> L1 "." L2  { L1.scale = 0; L2.scale = -L2.len; N.v = L1.v + L2.v; }
        L -> L1 B       { L1.scale = L.scale + 1; B.scale = L.scale;
                          L.len = L1.len + 1; L.v = L1.v + B.v; }
           | B          { B.scale = L.scale; L.len = 1; L.v = B.v; }
        B -> "0"        { B.v = 0.0; }
           | "1"        { B.v = 2f64.powi(B.scale); }
    }
}
