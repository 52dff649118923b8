use attrgram::grammar;

/// A declaration: in `real id1, id2, id3`, each name gets the type `real`.
///
/// The type comes up from `T` and goes down the list as the inherited `L.in`.
#[grammar(extensible, workspace)]
pub mod decl {
    use std::collections::HashSet;
    use std::fmt;
    use std::hash::{BuildHasherDefault, DefaultHasher};

    /// The type of a declared name.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum Type {
        /// Declared with `int`.
        Integer,
        /// Declared with `real`.
        Real,
    }

    /// A set of names. Its hasher has no random seed, so it prints the same on every run.
    pub type Names<'src> = HashSet<&'src str, BuildHasherDefault<DefaultHasher>>;

    rules! {
        /// A name.
        token id = r"[A-Za-z_][A-Za-z0-9_]*";

        /// The type that the keyword stands for.
        syn type: Type on T;
        /// The type that the names in this list get.
        inh in: Type on L;
        /// Each name with its type, from left to right.
        syn symbols: Vec<(&'src str, Type)> on D, L;
        /// The same names as a set, to find a duplicate without a search.
        syn seen: Names<'src> on L;

        D -> T L        { L.in = T.type; D.symbols = L.symbols; }
        T -> "int"      { T.type = Type::Integer; }
           | "real"     { T.type = Type::Real; }
        L -> L1 "," id  { L1.in = L.in;
                          ensure!(!L1.seen.contains(id.text), id, "`{}` is declared twice", id.text);
                          L.seen = { let mut s = L1.seen; s.insert(id.text); s };
                          L.symbols = { let mut s = L1.symbols; s.push((id.text, L.in)); s }; }
           | id         { L.seen = Names::from_iter([id.text]);
                          L.symbols = vec![(id.text, L.in)]; }
    }

    impl fmt::Display for Type {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.pad(match self {
                Type::Integer => "integer",
                Type::Real => "real",
            })
        }
    }

    // Lists and tables print their items with `Debug`, and a type should read the same there.
    impl fmt::Debug for Type {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            fmt::Display::fmt(self, f)
        }
    }
}
