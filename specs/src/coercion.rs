use attrgram::grammar;

/// Type checking with coercion: in `real x; x = x + 1;` the `1` is widened by `inttoreal`.
///
/// Declarations fill a symbol table, which goes down into each expression as `env`. Types come
/// back up. It is an error to assign a real to an integer, to use a name before its declaration,
/// or to declare one twice.
#[grammar(extensible, workspace)]
pub mod coercion {
    use std::fmt;

    use attrgram::{Ast, Env};

    /// The type of a name or an expression.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum Type {
        /// Declared with `int`.
        Integer,
        /// Declared with `real`.
        Real,
        /// Of anything that involves an undeclared name, so that one mistake gives one error.
        Unknown,
    }

    /// The trees of a program's assignments. It prints one to a line.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct Assignments(pub Vec<Ast>);

    rules! {
        /// A name.
        token id = r"[A-Za-z_][A-Za-z0-9_]*";
        /// An integer constant.
        token num = r"[0-9]+";
        /// A real constant.
        token decimal = r"[0-9]+\.[0-9]+";

        left "+" "-";
        left "*" "/";

        /// The names declared before this point.
        inh env: Env<&'src str, Type> on D, L, S, E;
        /// The names declared up to the end of this node.
        syn table: Env<&'src str, Type> on Items, D, L;
        /// The type that the names in this list get.
        inh in: Type on L;
        /// The type of an expression, or the one that a keyword stands for.
        syn type: Type on T, E;
        /// The tree, with every conversion spelled out.
        syn ast: Ast on S, E;
        /// The tree of each assignment.
        syn ast: Assignments on P, Items;

        P -> Items          { P.ast = Items.ast; }

        Items -> Items1 D   { D.env = Items1.table; Items.table = D.table; Items.ast = Items1.ast; }
               | Items1 S   { S.env = Items1.table; Items.table = Items1.table;
                              Items.ast = { let mut all = Items1.ast; all.0.push(S.ast); all }; }
               | %empty     { Items.table = Env::new(); Items.ast = Assignments::default(); }

        D -> T L ";"        { L.in = T.type; L.env = D.env; D.table = L.table; }
        T -> "int"          { T.type = Type::Integer; }
           | "real"         { T.type = Type::Real; }
        L -> L1 "," id      { L1.in = L.in; L1.env = L.env;
                              ensure!(L1.table.get(id.text).is_none(), id, "`{}` is declared twice", id.text);
                              L.table = L1.table.bind(id.text, L.in); }
           | id             { ensure!(L.env.get(id.text).is_none(), id, "`{}` is declared twice", id.text);
                              L.table = L.env.bind(id.text, L.in); }

        S -> id "=" E ";"   { E.env = S.env;
                              let target: Type = lookup(&S.env, id.text);
                              ensure!(target != Type::Unknown, id, "`{}` is not declared", id.text);
                              if target == Type::Integer && E.type == Type::Real {
                                  error!(E, "cannot assign a real to the integer `{}`", id.text);
                              }
                              S.ast = Ast::node("=", [Ast::leaf("id", id.text), widen(E.ast, E.type, target)]); }

        E -> E1 op:("+" | "-" | "*" | "/") E2
                            { E1.env = E.env; E2.env = E.env; E.type = wider(E1.type, E2.type);
                              E.ast = Ast::node(op.text, [widen(E1.ast, E1.type, E.type), widen(E2.ast, E2.type, E.type)]); }
           | "(" E1 ")"     { E1.env = E.env; E.type = E1.type; E.ast = E1.ast; }
           | id             { E.type = lookup(&E.env, id.text); E.ast = Ast::leaf("id", id.text);
                              ensure!(E.type != Type::Unknown, id, "`{}` is not declared", id.text); }
           | num            { E.type = Type::Integer; E.ast = Ast::leaf("num", num.text); }
           | decimal        { E.type = Type::Real; E.ast = Ast::leaf("num", decimal.text); }
    }

    fn lookup(env: &Env<&str, Type>, name: &str) -> Type {
        env.get(name).copied().unwrap_or(Type::Unknown)
    }

    /// The type in which an operation on these two is done.
    fn wider(left: Type, right: Type) -> Type {
        match (left, right) {
            (Type::Unknown, _) | (_, Type::Unknown) => Type::Unknown,
            (Type::Real, _) | (_, Type::Real) => Type::Real,
            (Type::Integer, Type::Integer) => Type::Integer,
        }
    }

    /// Converts an integer operand where a real is wanted.
    fn widen(operand: Ast, found: Type, wanted: Type) -> Ast {
        match (found, wanted) {
            (Type::Integer, Type::Real) => Ast::node("inttoreal", [operand]),
            _ => operand,
        }
    }

    impl fmt::Display for Assignments {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            let mut separator = "";
            for assignment in &self.0 {
                write!(f, "{separator}{assignment}")?;
                separator = "\n";
            }
            Ok(())
        }
    }

    impl fmt::Display for Type {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.pad(match self {
                Type::Integer => "integer",
                Type::Real => "real",
                Type::Unknown => "unknown",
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
