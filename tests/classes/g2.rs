/// L-attributed, not S-attributed: a type flows from the left into a list of names.
#[attrgram::grammar]
pub mod g2 {
    rules! {
        token id = r"[a-z]+";
        syn t: &'static str on T;
        inh ty: &'static str on V;
        syn out: Vec<(&'src str, &'static str)> on D, V;

        D -> T V        { V.ty = T.t; D.out = V.out; }
        T -> "int"      { T.t = "int"; }
        V -> V1 "," id  { V1.ty = V.ty; V.out = [V1.out, vec![(id.text, V.ty)]].concat(); }
           | id         { V.out = vec![(id.text, V.ty)]; }
    }
}
