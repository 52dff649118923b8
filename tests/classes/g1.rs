/// S-attributed: binary integers, in which everything flows up.
#[attrgram::grammar]
pub mod g1 {
    rules! {
        syn v: u32 on L, B;

        L -> L1 B  { L.v = 2 * L1.v + B.v; }
           | B     { L.v = B.v; }
        B -> "0"   { B.v = 0; }
           | "1"   { B.v = 1; }
    }
}
