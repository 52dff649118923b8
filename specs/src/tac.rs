use attrgram::grammar;

/// Three-address code for assignments, `if`, `while` and short-circuit conditions.
///
/// Code flows up. A condition has no value: it inherits two labels, and its code jumps to one of
/// them. Two chains count the temporaries and labels used so far, so the next of each is fresh.
#[grammar(extensible, workspace)]
pub mod tac {
    use std::{fmt, ops};

    use attrgram::Ast;

    /// What an instruction computes with.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Address<'src> {
        /// A variable of the program.
        Name(&'src str),
        /// A constant, as it was written.
        Constant(&'src str),
        /// `t1`, `t2` and so on.
        Temporary(usize),
    }

    /// The target of a jump: `L1`, `L2` and so on.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Label(pub usize);

    rules! {
        /// A variable.
        token id = r"[\p{XID_Start}_]\p{XID_Continue}*";
        /// An integer constant.
        token num = r"[0-9]+";
        /// An operator that binds as multiplication does.
        token mulop = r"[*/%]";
        /// A comparison.
        token relop = r"[<>]=?|[=!]=";
        skip r"//[^\r\n]*";

        right ")" "else";
        left "||";
        left "&&";
        right "!";
        left "+" "-";
        left mulop;
        right NEG;

        /// The instructions for this node. Those of a statement fall through to what follows it.
        syn code: Code on P, S, B, E = Code::default(), merge |a, b| a + b;
        /// Where the value is, once the code has run.
        syn addr: Address<'src> on E, V;
        /// Where to jump if the condition holds.
        inh true: Label on B;
        /// Where to jump if it does not.
        inh false: Label on B;
        /// How many temporaries are in use.
        chain temps: usize on E = 0;
        /// How many labels are in use.
        chain labels: usize on S, B = 0;

        P -> S*

        S -> "{" S1* "}"
           | V "=" E ";" {
                S.code = E.code + emit(format!("{} = {}", V.addr, E.addr));
             }
           | "if" "(" B ")" S1 {
                B.false = Label(S.labels + 1);
                B.true = Label(S.labels + 2);
                B.labels = S.labels + 2;
                S.code = B.code + label(B.true) + S1.code + label(B.false);
             }
           | "if" "(" B ")" S1 "else" S2 {
                let end: Label = Label(S.labels + 1);
                B.true = Label(S.labels + 2);
                B.false = Label(S.labels + 3);
                B.labels = S.labels + 3;
                S.code = B.code + label(B.true) + S1.code + goto(end)
                                + label(B.false) + S2.code + label(end);
             }
           | "while" "(" B ")" S1 {
                let begin: Label = Label(S.labels + 1);
                B.true = Label(S.labels + 2);
                B.false = Label(S.labels + 3);
                B.labels = S.labels + 3;
                S.code = label(begin) + B.code + label(B.true) + S1.code + goto(begin) + label(B.false);
             }

        B -> B1 "||" B2 {
                B1.true = B.true;  B1.false = Label(B.labels + 1);
                B2.true = B.true;  B2.false = B.false;
                B1.labels = B.labels + 1;
                B.code = B1.code + label(B1.false) + B2.code;
             }
           | B1 "&&" B2 {
                B1.true = Label(B.labels + 1);  B1.false = B.false;
                B2.true = B.true;               B2.false = B.false;
                B1.labels = B.labels + 1;
                B.code = B1.code + label(B1.true) + B2.code;
             }
           | E1 relop E2 {
                B.code = E1.code + E2.code
                       + emit(format!("if {} {} {} goto {}", E1.addr, relop.text, E2.addr, B.true))
                       + goto(B.false);
             }
           | "!" B1     { B1.true = B.false; B1.false = B.true; }
           | "(" B1 ")" { ..B1 }
           | "true"     { B.code = goto(B.true); }
           | "false"    { B.code = goto(B.false); }

        E -> E1 op:("+" | "-" | mulop) E2 {
                E.addr = Address::Temporary(E2.temps + 1);  E.temps = E2.temps + 1;
                E.code = E1.code + E2.code + emit(format!("{} = {} {} {}", E.addr, E1.addr, op.text, E2.addr));
             }
           | "-" E1 %prec NEG {
                E.addr = Address::Temporary(E1.temps + 1);  E.temps = E1.temps + 1;
                E.code = E1.code + emit(format!("{} = minus {}", E.addr, E1.addr));
             }
           | "(" E1 ")" { ..E1 }
           | num        { E.addr = Address::Constant(num.text); }
           | V

        V -> id {
                V.addr = Address::Name(id.text);
                ensure!(!is_temporary(id.text), id, "`{}` is reserved for a temporary; choose another name", id.text);
             }
    }

    fn emit(instruction: String) -> Code {
        Code(vec![Ast::leaf("line", instruction)])
    }

    fn goto(target: Label) -> Code {
        emit(format!("goto {target}"))
    }

    fn label(here: Label) -> Code {
        emit(format!("{here}:"))
    }

    fn is_temporary(name: &str) -> bool {
        let number = name.strip_prefix('t').unwrap_or_default();
        number.starts_with(|first| first != '0') && number.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// A sequence of instructions and labels. It prints one to a line.
    ///
    /// `+` and `clone` take constant time. With a `String` or a `Vec`, each level of nesting would
    /// copy all the code inside it. Here only the first lines are copied, and the rest are the
    /// shared leaves of a tree.
    #[derive(Clone, Default)]
    pub struct Code(Vec<Ast>);

    impl Code {
        /// Enough lines for a view to show how the code starts without descending into the tree.
        const AT_HAND: usize = 32;

        /// Each instruction or label, in order.
        pub fn lines(&self) -> impl Iterator<Item = &str> {
            let mut pending: Vec<&Ast> = self.0.iter().rev().collect();
            std::iter::from_fn(move || {
                loop {
                    let piece = pending.pop()?;
                    match piece.text() {
                        Some(line) => return Some(line),
                        None => pending.extend(piece.children().iter().rev()),
                    }
                }
            })
        }
    }

    impl ops::Add for Code {
        type Output = Code;

        fn add(mut self, next: Code) -> Code {
            self.0.extend(next.0);
            if self.0.len() > Code::AT_HAND + 1 {
                let rest = self.0.split_off(Code::AT_HAND);
                self.0.push(Ast::node("lines", rest));
            }
            self
        }
    }

    impl fmt::Display for Code {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            let mut separator = "";
            for line in self.lines() {
                write!(f, "{separator}{line}")?;
                separator = "\n";
            }
            Ok(())
        }
    }

    impl fmt::Debug for Code {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.debug_list().entries(self.lines()).finish()
        }
    }

    impl fmt::Display for Address<'_> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            match self {
                Address::Name(text) | Address::Constant(text) => f.write_str(text),
                Address::Temporary(number) => write!(f, "t{number}"),
            }
        }
    }

    impl fmt::Display for Label {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "L{}", self.0)
        }
    }
}
