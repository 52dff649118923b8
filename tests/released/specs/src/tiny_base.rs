//! A small language that type-checks. It knows nothing of its extensions.

/// Variables, lists, `while` and `print`.
#[attrgram::grammar(extensible)]
pub mod base {
    use std::fmt;

    use attrgram::Env;

    /// The type of a value.
    #[derive(Clone, Debug, PartialEq)]
    pub enum Type {
        /// A whole number.
        Int,
        /// The result of a comparison.
        Bool,
        /// A list whose items have one type.
        List(Box<Type>),
        /// The type of an expression whose fault is already reported.
        Unknown,
    }

    impl Type {
        fn fits(&self, other: &Type) -> bool {
            match (self, other) {
                (Type::Unknown, _) | (_, Type::Unknown) => true,
                (Type::List(item), Type::List(other)) => item.fits(other),
                _ => self == other,
            }
        }

        fn item(&self) -> Option<Type> {
            match self {
                Type::List(item) => Some(Type::clone(item)),
                Type::Unknown => Some(Type::Unknown),
                Type::Int | Type::Bool => None,
            }
        }
    }

    impl fmt::Display for Type {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            match self {
                Type::Int => f.write_str("int"),
                Type::Bool => f.write_str("bool"),
                Type::List(item) => write!(f, "[{item}]"),
                Type::Unknown => f.write_str("?"),
            }
        }
    }

    rules! {
        token id = r"[\p{L}_][\p{L}\p{N}_]*";
        token num = r"[0-9]+";

        nonassoc "<";
        left "+";
        left "[";

        /// The expression's type.
        syn type: Type on E;
        /// The variables in scope.
        chain scope: Env<&'src str, Type> on S, E = Env::new();
        /// The type of each `print`, in source order.
        syn prints: Vec<Type> on Program, S = vec![], merge |mut a, b| { a.extend(b); a };

        Program -> S*
        S -> "let" id "=" E ";" as declare { S.scope = E.scope.bind(id.text, E.type); }
           | id "=" E ";" as assign {
                match S.scope.get(&id.text) {
                    Some(wanted) => ensure!(E.type.fits(wanted), E, "expected {wanted}, found {}", E.type),
                    None => error!(id, "`{}` is not declared", id.text),
                }
             }
           | "print" E ";" { S.prints = vec![E.type]; }
           | "while" E Block as while_loop {
                ensure!(E.type.fits(&Type::Bool), E, "expected bool, found {}", E.type);
             }
           | Block as nested
        Block -> "{" S* "}" as block { S.scope = Block.scope.enter(); Block.scope = Block.scope; }

        E -> E1 "<" E2 as less {
                E.type = Type::Bool;
                ensure!(E1.type.fits(&Type::Int) && E2.type.fits(&Type::Int), E, "`<` compares ints");
             }
           | E1 "+" E2 as sum {
                E.type = Type::Int;
                ensure!(E1.type.fits(&Type::Int) && E2.type.fits(&Type::Int), E, "`+` adds ints");
             }
           | E1 "[" E2 "]" as item %prec "[" {
                E.type = E1.type.item().unwrap_or(Type::Unknown);
                ensure!(E1.type.item().is_some(), E1, "{} has no items", E1.type);
                ensure!(E2.type.fits(&Type::Int), E2, "expected int, found {}", E2.type);
             }
           | "len" "(" E1 ")" as length {
                E.type = Type::Int;
                ensure!(E1.type.item().is_some(), E1, "{} has no length", E1.type);
             }
           | "[" E1 ++ "," "]" {
                let first: Type = E1.type[0].clone();
                E.type = Type::List(Box::new(first));
                for E1 { ensure!(E1.type.fits(&first), E1, "expected {first}, found {}", E1.type); }
             }
           | "(" E1 ")"    { ..E1 }
           | num as number { E.type = Type::Int; }
           | id as variable {
                E.type = E.scope.get(&id.text).cloned().unwrap_or(Type::Unknown);
                ensure!(E.scope.get(&id.text).is_some(), id, "`{}` is not declared", id.text);
             }
    }
}
