//! Most of Python's syntax, with some of its compiler's checks of jumps, targets and parameters.
//!
//! ```sh
//! agc eval examples/python/spec.rs examples/python/samples/shapes.py --attr functions
//! ```
//!
//! It lacks brackets around the items of a `with`, type parameters and `except*`, and in an f-string
//! `\N{...}` and a backslash before a brace. An f-string in triple quotes is one token. A statement
//! that starts with `match` and then `(`, `[`, `+`, `-`, `*` or `not` is a `match` statement, since
//! that token fits both readings.

#[attrgram::grammar]
pub mod python {
    // The tokens.
    rules! {
        token id = r"[_\p{XID_Start}]\p{XID_Continue}*";
        token number = r"(?ix) 0x(_?[0-9a-f])+ | 0o(_?[0-7])+ | 0b(_?[01])+ | ([0-9](_?[0-9])* (\.([0-9](_?[0-9])*)?)? | \.[0-9](_?[0-9])*) (e[+-]?[0-9](_?[0-9])*)? j?";
        token string = r#"(?i-u:[ubr]|br|rb)?("([^"\\\r\n]|\\(.|\r?\n))*"|'([^'\\\r\n]|\\(.|\r?\n))*')"#;
        token long_string = r#"(?i-u:[ubrf]|[bf]r|r[bf])?("""|''')"# then triple_quotes;
        skip r"#[^\r\n]*";
        skip r"\\(\r\n?|\n)";

        soft "match" "case";
        brackets "(" ")" "[" "]" "{" "}";

        // `f"a{x}b{y}c"` is the head `f"a{`, `x`, the middle `}b{`, `y` and the tail `}c"`. Each kind
        // of quote has its own three.
        token head = r#"(?i-u:f|fr|rf)"([^"{}\\\r\n]|\\[^{}]|\\\r\n|\{\{|\}\})*\{"#;
        token middle = r#"\}([^"{}\\\r\n]|\\[^{}]|\\\r\n|\{\{|\}\})*\{"#;
        token tail = r#"\}([^"{}\\\r\n]|\\[^{}]|\\\r\n|\{\{|\}\})*""#;
        token single_head = r"(?i-u:f|fr|rf)'([^'{}\\\r\n]|\\[^{}]|\\\r\n|\{\{|\}\})*\{";
        token single_middle = r"\}([^'{}\\\r\n]|\\[^{}]|\\\r\n|\{\{|\}\})*\{";
        token single_tail = r"\}([^'{}\\\r\n]|\\[^{}]|\\\r\n|\{\{|\}\})*'";
        token fieldless = r#"(?i-u:f|fr|rf)("([^"{}\\\r\n]|\\[^{}]|\\\r\n|\{\{|\}\})*"|'([^'{}\\\r\n]|\\[^{}]|\\\r\n|\{\{|\}\})*')"#;
        soft middle tail single_middle single_tail;
        brackets head tail single_head single_tail;

        // A format, such as `:>{width}.2f`, is cut up in the same way.
        token conversion = r"![rsa]";
        token format = r":[^{}\r\n]*";
        token format_head = r":[^{}\r\n]*\{";
        token format_middle = r"\}[^{}\r\n]*\{";
        token format_tail = r"\}[^{}\r\n]*";
        soft format format_head format_middle format_tail;

        describe id "a name";
        describe long_string "a string";
        describe middle "\"}\"";
        describe tail "\"}\"";
        describe single_middle "\"}\"";
        describe single_tail "\"}\"";
        describe format "a format";
        describe format_head "a format";
        describe Stmt "a statement";
        describe Simple "a statement";
        describe Value "an expression";
        describe Expr "an expression";
        describe Logic "an expression";
        describe Operand "an expression";
        describe Comparator "an operator";
        describe Pattern "a pattern";
    }

    // Statements.
    rules! {
        /// How many statements there are, at any depth.
        syn statements: usize on File, Stmt, Compound, Line = 0, merge |a, b| a + b;
        /// The names of the functions, in the order of the text.
        syn functions: Vec<&'src str> on File, Compound, Block = vec![], merge |mut a, b| { a.extend(b); a };
        context in_loop: bool on Simple = false;
        context in_function: bool on Simple = false;

        File -> Stmt*
        Block -> ":" Line
               | ":" %newline %indent Stmt+ %dedent
        Stmt -> Line
              | Compound  { Stmt.statements = 1 + Compound.statements; }
        Line -> Simple ++ ";" ";"? %newline  { Line.statements = Simple.span.len(); }

        Simple -> Value
                | (Target "=")+ Value
                | Place ("+=" | "-=" | "*=" | "/=" | "//=" | "%=" | "@=" | "**=" | "&=" | "|=" | "^=" | "<<=" | ">>=") Value
                | Place ":" Expr ("=" Value)?
                | "del" Target
                | "pass"
                | jump:("break" | "continue")  { ensure!(Simple.in_loop, jump, "`{}` outside a loop", jump.text); }
                | "return" Exprs?              { ensure!(Simple.in_function, Simple, "`return` outside a function"); }
                | "raise" (Expr1 ("from" Expr2)?)?
                | "assert" Expr1 ("," Expr2)?
                | ("global" | "nonlocal") id ++ ","
                | "import" (Dotted ("as" id)?) ++ ","
                | "from" Module "import" Imports
        Module -> Dotted | ("." | "...")+ Dotted?
        Imports -> "*" | Import ++ "," | "(" Import ++ "," ","? ")"
        Import -> id1 ("as" id2)?
        Dotted -> id ++ "."

        Compound -> "if" Named Block Elif* Else?
                  | "while" Named Block Else?                    { Block.in_loop = true; }
                  | "async"? "for" Targets "in" Exprs Block Else?  { Block.in_loop = true; }
                  | "try" Block Except+ Else? Finally?
                  | "try" Block Finally
                  | "async"? "with" (Expr ("as" Place)?) ++ "," Block
                  | "match" Exprs ":" %newline %indent Case+ %dedent
                  | Decorator* "async"? "def" id "(" Parameters ")" ("->" Expr)? Block {
                        Block.in_loop = false;
                        Block.in_function = true;
                        Compound.functions = [vec![id.text], Block.functions].concat();
                  }
                  | Decorator* "class" id Arguments? Block {
                        Block.in_loop = false;
                        Block.in_function = false;
                  }
        Elif -> "elif" Named Block
        Else -> "else" Block
        Except -> "except" (Expr ("as" id)?)? Block
        Finally -> "finally" Block
        Decorator -> "@" Named %newline
    }

    // Parameters.
    rules! {
        /// The names of the parameters so far.
        chain declared: attrgram::Env<&'src str, ()> on Parameter;

        Parameters -> %empty
                    | Parameter ++ "," ","?  { Parameter.declared = attrgram::Env::new(); }
        Parameter -> ("*" | "/")
                   | ("*" | "**")? id (":" Expr1)? ("=" Expr2)? {
                        ensure!(Parameter.declared.get(&id.text).is_none(), id, "two parameters are called `{}`", id.text);
                        Parameter.declared = Parameter.declared.bind(id.text, ());
                   }
        LambdaParameter -> ("*" | "/") | ("*" | "**")? id ("=" Expr)?
    }

    // Patterns.
    rules! {
        Case -> "case" Pattern ++ "," ","? ("if" Named)? Block
        Pattern -> Alternative ++ "|" ("as" id)? | "*" id
        Alternative -> "-"? number1 (("+" | "-") number2)?
                     | String+
                     | ("None" | "True" | "False")
                     | Dotted
                     | Dotted "(" (Subpattern ++ "," ","?)? ")"
                     | "(" (Pattern ++ "," ","?)? ")"
                     | "[" (Pattern ++ "," ","?)? "]"
                     | "{" (KeyPattern ++ "," ","?)? "}"
        Subpattern -> Pattern | id "=" Pattern
        KeyPattern -> Alternative ":" Pattern | "**" id
    }

    // Expressions. A target is parsed as one, since only the `=` after it tells them apart.
    rules! {
        left "or";
        left "and";
        right "not";
        left "|";
        left "^";
        left "&";
        left "<<" ">>";
        left "+" "-";
        left "*" "/" "//" "%" "@";
        right SIGN;
        right "**";

        syn assignable: bool on Exprs, Item, Element, Named, Expr, Logic, Operand, Primary = false;

        Target -> Exprs         { ensure!(Exprs.assignable, Exprs, "`{}` is not a target", Exprs.text); }
        Targets -> ("*"? Place) ++ "," ","?
        Place -> Primary        { ensure!(Primary.assignable, Primary, "`{}` is not a target", Primary.text); }

        Value -> Exprs | Yield
        Yield -> "yield" Exprs? | "yield" "from" Expr
        Exprs -> Item ++ "," ","?  { Exprs.assignable = !Item.assignable.contains(&false); }
        Item -> Expr | "*" Operand  { ..Operand }
        Element -> Named | "*" Operand  { ..Operand }
        Named -> Expr | id ":=" Expr

        Expr -> Logic
              | Logic1 "if" Logic2 "else" Expr1
              | "lambda" (LambdaParameter ++ "," ","?)? ":" Expr1
        Logic -> Logic1 ("or" | "and") Logic2
               | "not" Logic1
               | Operand1 (Comparator Operand2)+
               | Operand
        Comparator -> ("<" | ">" | "==" | ">=" | "<=" | "!=") | "not"? "in" | "is" "not"?
        Operand -> Operand1 ("|" | "^" | "&" | "<<" | ">>" | "+" | "-" | "*" | "/" | "//" | "%" | "@" | "**") Operand2
                 | ("+" | "-" | "~") Operand1 %prec SIGN
                 | "await" Primary
                 | Primary

        Primary -> id                                   { Primary.assignable = true; }
                 | Primary1 "." id                      { Primary.assignable = true; }
                 | Primary1 "[" Slice ++ "," ","? "]"   { Primary.assignable = true; }
                 | Primary1 Arguments
                 | (number | "None" | "True" | "False" | "...")
                 | String+
                 | "(" (Element ++ "," ","?)? ")"       { Primary.assignable = all(Element.assignable); }
                 | "[" (Element ++ "," ","?)? "]"       { Primary.assignable = all(Element.assignable); }
                 | "{" (Element ++ "," ","?)? "}"
                 | "{" Entry ++ "," ","? "}"
                 | "(" Named Clause+ ")"
                 | "[" Named Clause+ "]"
                 | "{" Named Clause+ "}"
                 | "{" Entry Clause+ "}"
                 | "(" Yield ")"
        Entry -> Expr1 ":" Expr2 | "**" Operand
        Slice -> Element | Expr1? ":" Expr2? (":" Expr3?)?
        Clause -> "async"? "for" Targets "in" Logic1 ("if" Logic2)*
        Arguments -> "(" (Argument ++ "," ","?)? ")" | "(" Named Clause+ ")"
        Argument -> Named | ("*" | "**") Expr | id "=" Expr

        String -> (string | long_string | fieldless)
                | head Field ++ middle tail
                | single_head Field ++ single_middle single_tail
        Field -> Value "="? conversion? Format?
        Format -> format | format_head Field ++ format_middle format_tail
    }

    /// Whether every element, if there are any, is assignable.
    fn all(elements: Option<Vec<bool>>) -> bool {
        !elements.unwrap_or_default().contains(&false)
    }

    /// A string that opens with three quotes ends at the next three that are not escaped.
    fn triple_quotes(opener: &str, rest: &str) -> Result<Option<usize>, String> {
        let quotes = &opener[opener.len() - 3..];
        let mut characters = rest.char_indices();
        while let Some((offset, character)) = characters.next() {
            if character == '\\' {
                characters.next();
            } else if rest[offset..].starts_with(quotes) {
                return Ok(Some(offset + quotes.len()));
            }
        }
        Err(format!("unclosed string: this {quotes} is never closed"))
    }
}
