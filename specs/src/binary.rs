use attrgram::grammar;

/// Knuth's binary numerals: `1101.01` has the `val` 13.25.
///
/// A bit's value depends on its inherited `scale`. After the point, that depends on the `length`
/// of the fraction, so the fraction is visited twice: once to measure it and once to add it up.
#[grammar(extensible, workspace)]
pub mod binary {
    rules! {
        /// What this part adds to the number.
        syn val: f64 on N, L, B;
        /// How many bits the list has.
        syn length: i32 on L;
        /// The power of two that the rightmost bit stands for.
        inh scale: i32 on L, B;

        N -> L1 "." L2  { N.val = L1.val + L2.val; L1.scale = 0; L2.scale = -L2.length;
                          ensure!(N.val.is_finite(), N, "the number is too large"); }
           | L          { N.val = L.val; L.scale = 0;
                          ensure!(N.val.is_finite(), N, "the number is too large"); }
        L -> L1 B       { L.val = L1.val + B.val; L.length = L1.length + 1;
                          L1.scale = L.scale + 1; B.scale = L.scale; }
           | B          { L.val = B.val; L.length = 1; B.scale = L.scale; }
        B -> "0"        { B.val = 0.0; }
           | "1"        { B.val = f64::powi(2.0, B.scale); }
    }
}
