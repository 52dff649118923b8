use attrgram::grammar;

/// Java's conversions between its eight primitive types.
///
/// An expression's `type` goes up, and the operator, cast or assignment above it answers with a
/// `conversion`. Widening is implicit. Narrowing needs a cast, except in a compound assignment and
/// for a constant that fits, as in `byte b = 100;`. Nothing converts to or from `boolean`.
#[grammar(extensible, workspace)]
pub mod conversions {
    use std::fmt;

    use attrgram::{Ast, Env};

    /// A primitive type. The numeric ones are in the order in which they widen.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Type {
        /// 8 bits, signed.
        Byte,
        /// 16 bits, signed.
        Short,
        /// 16 bits, unsigned.
        Char,
        /// 32 bits, signed.
        Int,
        /// 64 bits, signed.
        Long,
        /// 32 bits, floating.
        Float,
        /// 64 bits, floating.
        Double,
        /// Not a number.
        Boolean,
        /// Of anything that has an error in it, so that one mistake gives one message.
        Unknown,
    }

    /// From the first type to the second.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Conversion(pub Type, pub Type);

    /// What the compiler knows of an expression's value.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Value {
        /// A constant of type `long` or narrower.
        Integral(i64),
        /// A constant `float` or `double`.
        Floating(f64),
        /// Anything but a numeric constant.
        Other,
    }

    /// The trees of a program's assignments. It prints one to a line.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct Assignments(pub Vec<Ast>);

    rules! {
        /// A name.
        token id = r"[\p{XID_Start}_$][\p{XID_Continue}$]*";
        /// An `int`, or with `L` a `long`.
        token integer = r"(0|[1-9][0-9]*)[lL]?";
        /// A `double`, or with `f` a `float`.
        token decimal = r"([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?[fFdD]?|[0-9]+([eE][-+]?[0-9]+[fFdD]?|[fFdD])";
        /// A `char`, which holds one UTF-16 unit.
        token character = r#"'([^'\\\r\n\x{10000}-\x{10FFFF}]|\\[btnfr0'"\\])'"#;
        /// An operator that binds as addition does, or a sign.
        token addop = r"[-+]";
        /// An operator that binds as multiplication does.
        token mulop = r"[*/%]";
        /// A compound assignment.
        token assignop = r"[-+*/%]=";
        skip r"//[^\r\n]*";
        skip r"/\*([^*]|\*+[^*/])*\*+/";

        left addop;
        left mulop;
        right UNARY;

        /// The names declared so far.
        chain table: Env<&'src str, Type> on S, D = Env::new();
        /// The names that an expression may use.
        context env: Env<&'src str, Type> on V;
        /// The type that a declaration gives to this name.
        inh in: Type on D;
        /// The type of an expression before its conversion, or the one that a keyword stands for.
        syn type: Type on T, V, E, F;
        /// What is done to the value before it is used.
        inh conversion: Conversion on E, F;
        /// Its value, if it is a numeric constant.
        syn value: Value on E, F = Value::Other;
        /// The tree, with every conversion inside it spelled out.
        syn ast: Ast on V, E, F;
        /// The tree of each assignment and initialiser.
        syn assignments: Assignments on P, S, D = Assignments::default(), merge Assignments::then;

        P -> S*

        S -> T D ++ "," ";" { D.in = T.type; }
           | V "=" E ";" {
                V.env = S.table;  E.env = S.table;
                E.conversion = Conversion(E.type, V.type);
                if let Some(fault) = assignment_fault(E.conversion, E.value) { error!(E, "{fault}"); }
                S.assignments = Assignments::of(V.ast, E.conversion.show(E.ast));
             }
           // `v += e` is `v = (T) (v + e)`, so it may narrow.
           | V assignop E ";" {
                V.env = S.table;  E.env = S.table;
                let promoted: Type = promote(V.type, E.type);
                E.conversion = Conversion(E.type, promoted);
                ensure!(V.type != Type::Boolean && E.type != Type::Boolean, assignop, "`{}` needs numbers, not a boolean", assignop.text);
                let result: Ast = Ast::node(assignop.text.trim_end_matches('='), [Conversion(V.type, promoted).show(V.ast), E.conversion.show(E.ast)]);
                S.assignments = Assignments::of(V.ast, Conversion(promoted, V.type).show(result));
             }

        D -> id ("=" E)? {
                ensure!(D.table.get(id.text).is_none(), id, "`{}` is declared twice", id.text);
                D.table = if D.table.get(id.text).is_none() { D.table.bind(id.text, D.in) } else { D.table };
                E.env = D.table;
                E.conversion = Conversion(E.type, D.in);
                for E { if let Some(fault) = assignment_fault(E.conversion, E.value) { error!(E, "{fault}"); } }
                D.assignments = match E.conversion.zip(E.ast) {
                    Some((conversion, ast)) => Assignments::of(Ast::leaf("id", id.text), conversion.show(ast)),
                    None => Assignments::default(),
                };
             }

        T -> "byte"  { T.type = Type::Byte; }  | "short"  { T.type = Type::Short; }
           | "char"  { T.type = Type::Char; }  | "int"    { T.type = Type::Int; }
           | "long"  { T.type = Type::Long; }  | "float"  { T.type = Type::Float; }
           | "double" { T.type = Type::Double; } | "boolean" { T.type = Type::Boolean; }

        E -> E1 addop E2 {
                E.type = promote(E1.type, E2.type);
                E1.conversion = Conversion(E1.type, E.type);
                E2.conversion = Conversion(E2.type, E.type);
                ensure!(E1.type != Type::Boolean && E2.type != Type::Boolean, addop, "`{}` needs numbers, not a boolean", addop.text);
                E.value = fold(addop.text, E1.value, E2.value, E.type);
                E.ast = Ast::node(addop.text, [E1.conversion.show(E1.ast), E2.conversion.show(E2.ast)]);
             }
           | E1 mulop E2 {
                E.type = promote(E1.type, E2.type);
                E1.conversion = Conversion(E1.type, E.type);
                E2.conversion = Conversion(E2.type, E.type);
                ensure!(E1.type != Type::Boolean && E2.type != Type::Boolean, mulop, "`{}` needs numbers, not a boolean", mulop.text);
                E.value = fold(mulop.text, E1.value, E2.value, E.type);
                E.ast = Ast::node(mulop.text, [E1.conversion.show(E1.ast), E2.conversion.show(E2.ast)]);
             }
           | F { F.conversion = Conversion(F.type, F.type); }
           // An integer is no F, because a sign belongs to it: -2147483648 is an int, 2147483648 is not.
           | integer {
                let number: Value = integer_value("+", integer.text);
                ensure!(number != Value::Other, integer, "this number is out of the range of {}", integer_type(integer.text));
                E.type = if number == Value::Other { Type::Unknown } else { integer_type(integer.text) };
                E.value = number;
                E.ast = Ast::leaf("num", integer.text);
             }

        F -> addop integer {
                let number: Value = integer_value(addop.text, integer.text);
                ensure!(number != Value::Other, integer, "this number is out of the range of {}", integer_type(integer.text));
                F.type = if number == Value::Other { Type::Unknown } else { integer_type(integer.text) };
                F.value = number;
                F.ast = Ast::node(addop.text, [Ast::leaf("num", integer.text)]);
             }
           | addop F1 {
                F.type = promote(F1.type, Type::Int);
                F1.conversion = Conversion(F1.type, F.type);
                ensure!(F1.type != Type::Boolean, addop, "`{}` needs a number, not a boolean", addop.text);
                F.value = fold("*", integer_value(addop.text, "1"), F1.value, F.type);
                F.ast = Ast::node(addop.text, [F1.conversion.show(F1.ast)]);
             }
           | "(" T ")" E %prec UNARY {
                E.conversion = Conversion(E.type, T.type);
                ensure!(E.conversion.is_possible(), F, "{} cannot be cast to {}", E.type, T.type);
                F.type = T.type;
                F.value = E.value.to(T.type);
                F.ast = E.conversion.show(E.ast);
             }
           | "(" E ")" { ..E; E.conversion = Conversion(E.type, E.type); }
           | decimal {
                F.type = if decimal.text.ends_with(['f', 'F']) { Type::Float } else { Type::Double };
                F.value = decimal_value(decimal.text, F.type);
                ensure!(F.value != Value::Other, decimal, "this number is out of the range of {}", F.type);
                F.ast = Ast::leaf("num", decimal.text);
             }
           | character { F.type = Type::Char; F.ast = Ast::leaf("char", character.text); F.value = character_value(character.text); }
           | "true"    { F.type = Type::Boolean; F.ast = Ast::leaf("boolean", "true"); }
           | "false"   { F.type = Type::Boolean; F.ast = Ast::leaf("boolean", "false"); }
           | V

        V -> id {
                V.type = V.env.get(id.text).copied().unwrap_or(Type::Unknown);
                ensure!(V.type != Type::Unknown, id, "`{}` is not declared", id.text);
                V.ast = Ast::leaf("id", id.text);
             }
    }

    /// The type in which arithmetic on these two is done: the wider one, and at least `int`.
    fn promote(left: Type, right: Type) -> Type {
        match left.max(right).max(Type::Int) {
            Type::Boolean => Type::Unknown,
            widest => widest,
        }
    }

    /// Why an assignment may not make this conversion of this value.
    fn assignment_fault(conversion: Conversion, value: Value) -> Option<String> {
        let Conversion(from, to) = conversion;
        if !conversion.is_possible() {
            Some(format!("{from} cannot be converted to {to}"))
        } else if !conversion.narrows() {
            None
        } else if from <= Type::Int && value != Value::Other {
            (value.to(to) != value)
                .then(|| format!("{value} does not fit in a {to} without a cast"))
        } else {
            Some(format!("narrowing {from} to {to} needs a cast"))
        }
    }

    impl Conversion {
        fn changes_type(self) -> bool {
            self.0 != self.1 && self.0 != Type::Unknown && self.1 != Type::Unknown
        }

        fn is_possible(self) -> bool {
            !self.changes_type() || (self.0 != Type::Boolean && self.1 != Type::Boolean)
        }

        /// A `char` has no sign, so even a `byte` may not fit in one.
        fn narrows(self) -> bool {
            self.changes_type() && (self.0 > self.1 || self.1 == Type::Char)
        }

        /// Puts a node such as `int_to_long` above the operand.
        fn show(self, operand: Ast) -> Ast {
            if self.changes_type() {
                Ast::node(format!("{}_to_{}", self.0, self.1), [operand])
            } else {
                operand
            }
        }
    }

    impl Value {
        /// The value after a conversion. Rust's `as` truncates and saturates as Java does.
        fn to(self, target: Type) -> Value {
            use Value::{Floating, Integral, Other};
            match (self, target) {
                (Other, _) | (_, Type::Boolean | Type::Unknown) => Other,
                (Integral(n), Type::Byte) => Integral((n as i8).into()),
                (Integral(n), Type::Short) => Integral((n as i16).into()),
                (Integral(n), Type::Char) => Integral((n as u16).into()),
                (Integral(n), Type::Int) => Integral((n as i32).into()),
                (Integral(n), Type::Float) => Floating((n as f32).into()),
                (Integral(n), Type::Double) => Floating(n as f64),
                (Integral(_), Type::Long) | (Floating(_), Type::Double) => self,
                (Floating(x), Type::Float) => Floating((x as f32).into()),
                (Floating(x), Type::Long) => Integral(x as i64),
                (Floating(x), _) => Integral((x as i32).into()).to(target),
            }
        }
    }

    /// The result of an operation on constants, done in the type `promoted`.
    fn fold(operator: &str, left: Value, right: Value, promoted: Type) -> Value {
        let result = match (left.to(promoted), right.to(promoted)) {
            (Value::Integral(a), Value::Integral(b)) => Value::Integral(match operator {
                "+" => a.wrapping_add(b),
                "-" => a.wrapping_sub(b),
                "*" => a.wrapping_mul(b),
                _ if b == 0 => return Value::Other,
                "/" => a.wrapping_div(b),
                _ => a.wrapping_rem(b),
            }),
            (Value::Floating(a), Value::Floating(b)) => Value::Floating(match operator {
                "+" => a + b,
                "-" => a - b,
                "*" => a * b,
                "/" => a / b,
                _ => a % b,
            }),
            _ => Value::Other,
        };
        result.to(promoted)
    }

    fn integer_type(literal: &str) -> Type {
        if literal.ends_with(['l', 'L']) { Type::Long } else { Type::Int }
    }

    /// `Other` if the literal is out of its type's range.
    fn integer_value(sign: &str, literal: &str) -> Value {
        let number = format!("{sign}{}", literal.trim_end_matches(['l', 'L']));
        let value = number.parse().map_or(Value::Other, Value::Integral);
        if value.to(integer_type(literal)) == value { value } else { Value::Other }
    }

    /// `Other` if the literal rounds to infinity, or to a zero that it is not.
    fn decimal_value(literal: &str, precision: Type) -> Value {
        let number = literal.trim_end_matches(['f', 'F', 'd', 'D']);
        let is_zero = !number.trim_start_matches(['0', '.']).starts_with(char::is_numeric);
        let parsed = match precision {
            Type::Float => number.parse::<f32>().map(f64::from),
            _ => number.parse(),
        };
        match parsed {
            Ok(x) if x.is_finite() && (x != 0.0 || is_zero) => Value::Floating(x),
            _ => Value::Other,
        }
    }

    fn character_value(literal: &str) -> Value {
        let inside = match literal.get(1..literal.len().saturating_sub(1)).unwrap_or("") {
            r"\0" => "\0",
            r"\b" => "\x08",
            r"\t" => "\t",
            r"\n" => "\n",
            r"\f" => "\x0c",
            r"\r" => "\r",
            itself => itself,
        };
        inside.chars().last().map_or(Value::Other, |unit| Value::Integral(unit as i64))
    }

    impl Assignments {
        fn of(target: Ast, source: Ast) -> Assignments {
            Assignments(vec![Ast::node("=", [target, source])])
        }

        fn then(mut self, next: Assignments) -> Assignments {
            self.0.extend(next.0);
            self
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

    impl fmt::Display for Conversion {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            let Conversion(from, to) = self;
            if !self.changes_type() {
                f.write_str("none")
            } else if !self.is_possible() {
                f.write_str("impossible")
            } else if self.narrows() {
                write!(f, "narrow {from} to {to}")
            } else {
                write!(f, "widen {from} to {to}")
            }
        }
    }

    impl fmt::Display for Value {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            match self {
                Value::Integral(n) => write!(f, "{n}"),
                Value::Floating(x) => write!(f, "{x:?}"),
                Value::Other => f.write_str("?"),
            }
        }
    }

    impl fmt::Display for Type {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.pad(match self {
                Type::Byte => "byte",
                Type::Short => "short",
                Type::Char => "char",
                Type::Int => "int",
                Type::Long => "long",
                Type::Float => "float",
                Type::Double => "double",
                Type::Boolean => "boolean",
                Type::Unknown => "unknown",
            })
        }
    }

    // Tables print their items with `Debug`, and a type should read the same there.
    impl fmt::Debug for Type {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            fmt::Display::fmt(self, f)
        }
    }
}
