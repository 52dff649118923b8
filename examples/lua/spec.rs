//! A linter for Lua 5.4: `agc eval examples/lua/spec.rs FILE --attr globals`.
//!
//! An error is something that Lua's compiler refuses, and a warning is a likely mistake. The syntax
//! comes first. Each later block restates only the productions that matter to it.

mod lexical;
mod names;

#[attrgram::grammar(whitespace = false, workspace)]
pub mod lua {
    use std::collections::BTreeSet;

    use attrgram::{Env, Span};

    use super::lexical::{check_escapes, long_bracket};
    use super::names::{Kind, STANDARD, Scope, is_standard};

    // Tokens.
    #[rustfmt::skip]
    rules! {
        token name = r"[A-Za-z_][A-Za-z0-9_]*";
        token decimal = r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?";
        token hexadecimal = r"0[xX]([[:xdigit:]]+\.?[[:xdigit:]]*|\.[[:xdigit:]]+)([pP][+-]?[0-9]+)?";
        // Lua reads on while a numeral could, so `1..2` and `3do` are each one bad token. This
        // pattern is declared last of the three, so it wins only where it is longer.
        token malformed = r"(?x) \.? ( [0-9] ([[:xdigit:].] | [eE][+-])*
                                     | 0[xX] ([[:xdigit:].] | [pP][+-]?)* ) [A-Za-z_]?";
        token string = r#"(?xs) " ([^"\\\r\n] | \\(. | \r\n | \n\r | z[[:space:]]*))* "
                              | ' ([^'\\\r\n] | \\(. | \r\n | \n\r | z[[:space:]]*))* ' "#;
        // No regular expression can match the `=` of `[==[` with those of `]==]`.
        token long_string = r"\[=*\[" then long_bracket;
        // A first line such as `#!/usr/bin/lua`. Further on, `#` is an operator.
        token preamble = r"#[^\n]*";
        soft preamble;

        skip r"[[:space:]]+";
        skip r"--[^\r\n]*";
        skip r"--\[=*\[" then long_bracket;

        describe name "a name";
        describe decimal "a number";
        describe hexadecimal "a number";
        describe malformed "a malformed number";
        describe string "a string";
        describe long_string "a string";
        describe preamble "a statement";
        describe Stat "a statement";
        describe RetStat "a statement";
        describe Exp "an expression";
        describe Args "arguments";
    }

    // Syntax, as in section 9 of the reference manual. Where that has a `Name` for a variable, this
    // has a `Decl` or a `Use`.
    rules! {
        left "or";
        left "and";
        left "<" ">" "<=" ">=" "~=" "==";
        left "|";
        left "~";
        left "&";
        left "<<" ">>";
        right "..";
        left "+" "-";
        left "*" "/" "//" "%";
        right UNARY;
        right "^";

        // `f() (g)()` could be two statements. Lua goes on with the first, so it is one.
        left STOP;
        left GO_ON "(";

        Chunk -> preamble? Block
        Block -> Stat* RetStat?

        Stat -> ";"
              | VarList "=" ExpList
              | FunctionCall %prec STOP
              | Label
              | "break"
              | "goto" name
              | "do" Block "end"
              | "while" Exp "do" Block "end"
              | "repeat" Block "until" Exp
              | "if" Exp1 "then" Block1 ("elseif" Exp2 "then" Block2)* ("else" Block3)? "end"
              | "for" Decl "=" Exp1 "," Exp2 ("," Exp3)? "do" Block "end"
              | "for" NameList "in" ExpList "do" Block "end"
              | "function" FuncName FuncBody
              | "local" "function" Decl FuncBody
              | "local" AttNameList ("=" ExpList)?

        AttNameList -> (Decl Attrib) ++ ","
        Attrib      -> %empty | "<" name ">"
        RetStat     -> "return" ExpList? ";"?
        Label       -> "::" name "::"
        FuncName    -> Use ("." name)*
                     | Use ("." name1)* ":" name2
        VarList     -> Var ++ ","
        Var         -> Use | PrefixExp "[" Exp "]" | PrefixExp "." name
        NameList    -> Decl | NameList1 "," Decl
        ExpList     -> Exp ++ ","

        Exp -> "nil" | "false" | "true" | Numeral | LiteralString | "..."
             | FunctionDef
             | PrefixExp %prec STOP
             | TableConstructor
             | Exp1 ("+" | "-" | "*" | "/" | "//" | "^" | "%" | "&" | "~" | "|" | ">>" | "<<" | ".."
                     | "<" | "<=" | ">" | ">=" | "==" | "~=" | "and" | "or") Exp2
             | ("-" | "not" | "#" | "~") Exp1 %prec UNARY

        PrefixExp        -> Var | FunctionCall %prec GO_ON | "(" Exp ")"
        FunctionCall     -> PrefixExp Args | PrefixExp ":" name Args
        Args             -> "(" ExpList? ")" | TableConstructor | LiteralString
        FunctionDef      -> "function" FuncBody
        FuncBody         -> "(" ParList? ")" Block "end"
        ParList          -> NameList | NameList "," "..." | "..."
        TableConstructor -> "{" FieldList? "}"
        FieldList        -> Field ++ ("," | ";") ("," | ";")?
        Field            -> "[" Exp1 "]" "=" Exp2 | name "=" Exp | Exp

        Numeral       -> decimal | hexadecimal | malformed
        LiteralString -> string | long_string
        Decl          -> name as decl
        Use           -> name
    }

    // What the patterns of tokens let through.
    rules! {
        Chunk -> preamble? Block {
            for preamble {
                let is_first = preamble.line == 1 && preamble.column == 1;
                ensure!(is_first, preamble, "this can only stand at the very start of a file"; code("preamble"));
            }
        }
        Numeral -> malformed     { error!(malformed, "malformed number `{}`", malformed.text; code("number")); }
        LiteralString -> string  { ensure!(check_escapes(string.text), string, else (); code("escape")); }
    }

    // Scopes. A local is visible from the statement after its own to the end of its block.
    rules! {
        /// The locals that are visible. It runs through a block from statement to statement.
        chain scope: Scope<'src> on Block, Stat, Label, Use;
        /// The locals that are visible after the last statement.
        syn last_scope: Scope<'src> on Block;
        /// The names that a list declares.
        syn declared: Vec<(&'src str, node::Decl)> on Decl, NameList, AttNameList, ParList
            = vec![], merge |mut all, more| { all.extend(more); all };
        /// The hidden parameter `self` of a method.
        syn receiver: Vec<(&'src str, node::Decl)> on FuncName = vec![];

        Decl -> name { Decl.declared = vec![(name.text, Decl)]; }

        Chunk -> preamble? Block { Block.scope = Scope::default(); }
        Block -> Stat* RetStat? {
            RetStat.scope = Stat.scope;
            Block.last_scope = Stat.scope;
            Block.scope = Block.scope;
        }
        Stat -> "local" AttNameList ("=" ExpList)? {
                  ExpList.scope = Stat.scope;
                  Stat.scope = Stat.scope.with(&AttNameList.declared);
              }
              // The function can call itself.
              | "local" "function" Decl FuncBody {
                  FuncBody.scope = Stat.scope.with(&Decl.declared);
              }
              | "function" FuncName FuncBody {
                  FuncBody.scope = Stat.scope.with(&FuncName.receiver);
                  Stat.scope = Stat.scope;
              }
              | "for" Decl "=" Exp1 "," Exp2 ("," Exp3)? "do" Block "end" {
                  Block.scope = Stat.scope.with(&Decl.declared);
                  Stat.scope = Stat.scope;
              }
              | "for" NameList "in" ExpList "do" Block "end" {
                  Block.scope = Stat.scope.with(&NameList.declared);
                  Stat.scope = Stat.scope;
              }
              // The condition sees the locals of the body.
              | "repeat" Block "until" Exp {
                  Exp.scope = Block.last_scope;
                  Stat.scope = Block.scope;
              }
        FuncName -> Use ("." name1)* ":" name2 {
            child Receiver: Decl = build::decl("self");
            FuncName.receiver = Receiver.declared;
            Receiver.kind = Kind::Receiver;
        }
        FuncBody -> "(" ParList? ")" Block "end" {
            Block.scope = FuncBody.scope.with(&{ ParList.declared }.unwrap_or_default());
            FuncBody.scope = FuncBody.scope;
        }
    }

    // Kinds of local, and the attributes `<const>` and `<close>`.
    rules! {
        inh kind: Kind on Decl, NameList;
        syn makes: Kind on Attrib;

        Stat -> "for" Decl "=" Exp1 "," Exp2 ("," Exp3)? "do" Block "end"  { Decl.kind = Kind::LoopVariable; }
              | "for" NameList "in" ExpList "do" Block "end"               { NameList.kind = Kind::LoopVariable; }
              | "local" "function" Decl FuncBody                           { Decl.kind = Kind::Function; }
        ParList -> NameList            { NameList.kind = Kind::Parameter; }
                 | NameList "," "..."  { NameList.kind = Kind::Parameter; }
        NameList -> NameList1 "," Decl { NameList1.kind = NameList.kind; Decl.kind = NameList.kind; }

        AttNameList -> (Decl Attrib) ++ "," {
            let first_closed: Option<Span> =
                Attrib.makes.iter().position(|&kind| kind == Kind::Closed).map(|at| Attrib.span[at]);
            Decl.kind = Attrib.makes;
            for Attrib {
                if Attrib.makes == Kind::Closed && first_closed != Some(Attrib.span) {
                    error!(Attrib, "only one variable of a list can be `<close>`";
                           code("attribute"), label(first_closed, "this is the first"),
                           help("declare each in a `local` of its own"));
                }
            }
        }
        Attrib -> %empty { Attrib.makes = Kind::Variable; }
                | "<" name ">" {
                    Attrib.makes = match name.text {
                        "const" => Kind::Constant,
                        "close" => Kind::Closed,
                        other => {
                            error!(name, "unknown attribute `{other}`"; code("attribute"),
                                   fix(name, "const", "write `const`"), fix(name, "close", "write `close`"));
                            Kind::Variable
                        }
                    };
                }
    }

    // Each use of a name refers to its declaration, and each declaration collects its uses.
    rules! {
        /// The local that a name means. A global has none.
        syn decl: Option<node::Decl> on Use;
        inh is_assigned: bool on Var, Use;
        collect reads: Vec<node::Use> on Decl;
        collect writes: Vec<node::Use> on Decl;
        /// The globals that the file mentions.
        collect mentioned: BTreeSet<&'src str> on Chunk;
        syn globals: BTreeSet<&'src str> on Chunk;

        Chunk -> preamble? Block  { Chunk.globals = Chunk.mentioned; }
        VarList -> Var ++ ","     { Var.is_assigned = true; }
        PrefixExp -> Var          { Var.is_assigned = false; }
        FuncName -> Use ("." name)*             { Use.is_assigned = name.text.is_empty(); }
                  | Use ("." name1)* ":" name2  { Use.is_assigned = false; }

        Use -> name {
            Use.decl = Use.scope.get(name.text);
            match (Use.decl, Use.scope.get("_ENV")) {
                (Some(decl), _) if Use.is_assigned => {
                    decl->writes += Use;
                    ensure!(!decl->kind.is_read_only(), name, "cannot assign to the constant `{}`", name.text;
                            code("constant"), label(decl, "declared here"));
                }
                (Some(decl), _) => decl->reads += Use,
                // A global `x` is short for `_ENV.x`, and a local `_ENV` may hold anything.
                (None, Some(environment)) => environment->reads += Use,
                (None, None) => {
                    root->mentioned += name.text;
                    if !is_standard(name.text) {
                        let verb = if Use.is_assigned { "assignment to" } else { "use of" };
                        warning!(name, "{verb} the undefined global `{}`", name.text; code("global"));
                    }
                }
            }
        }
        Decl -> name {
            if Decl.reads.is_empty() && Decl.kind.should_be_read(name.text) {
                if Decl.writes.is_empty() {
                    // Any other local can be removed.
                    let must_stay = matches!(Decl.kind, Kind::Parameter | Kind::LoopVariable);
                    warning!(name, "unused {} `{}`", Decl.kind, name.text;
                             code("unused"), fix(must_stay.then_some(name.span), "_", "call it `_`"));
                } else {
                    warning!(name, "the {} `{}` is set but never read", Decl.kind, name.text;
                             code("unused"), label(Decl.writes.first(), "set here"));
                }
            }
        }
    }

    // `break` needs a loop, and `...` a function that takes it. Neither looks beyond its function.
    rules! {
        context in_loop: bool on Stat = false;
        context has_varargs: bool on Exp = true;
        syn takes_varargs: bool on ParList = true;

        Stat -> "break" { ensure!(Stat.in_loop, Stat, "`break` outside a loop"; code("break")); }
              | "while" Exp "do" Block "end"                               { Block.in_loop = true; }
              | "repeat" Block "until" Exp                                 { Block.in_loop = true; }
              | "for" Decl "=" Exp1 "," Exp2 ("," Exp3)? "do" Block "end"  { Block.in_loop = true; }
              | "for" NameList "in" ExpList "do" Block "end"               { Block.in_loop = true; }
        FuncBody -> "(" ParList? ")" Block "end" {
            Block.in_loop = false;
            Block.has_varargs = ParList.takes_varargs == Some(true);
        }
        ParList -> NameList { ParList.takes_varargs = false; }
        Exp -> "..." { ensure!(Exp.has_varargs, Exp, "`...` in a function that does not take `...`"; code("varargs")); }
    }

    // Labels. One is visible in all of its block, also before itself, but not in nested functions.
    rules! {
        context labels: Env<&'src str, node::Label> on Block, Stat, Label = Env::new();
        syn label: Option<node::Label> on Stat = None;
        syn name: &'src str on Label;
        /// The line and the column, to tell which of two nodes comes first.
        syn place: (usize, usize) on Label, Decl;
        /// Where a `goto` leads.
        syn target: Option<node::Label> on Stat = None;
        collect jumps: Vec<node::Stat> on Label;

        Block -> Stat* RetStat? {
            let visible: Env<&'src str, node::Label> = {
                let mut visible = Block.labels;
                for label in Stat.label.into_iter().flatten() {
                    // Of two with one name the earlier counts, and the later reports itself.
                    let rival = visible.get(label->name).copied();
                    if rival.is_none_or(|rival| label->place < rival->place) {
                        visible = visible.bind(label->name, label);
                    }
                }
                visible
            };
            Stat.labels = visible;
        }
        FuncBody -> "(" ParList? ")" Block "end" { Block.labels = Env::new(); }
        Decl -> name { Decl.place = (Decl.line, Decl.column); }

        Label -> "::" name "::" {
            Label.name = name.text;
            Label.place = (Label.line, Label.column);
            match Label.labels.get(name.text).copied() {
                Some(first) if first != Label => {
                    error!(name, "the label `{}` is already defined", name.text;
                           code("label"), label(first, "first defined here"));
                }
                _ if Label.jumps.is_empty() => {
                    warning!(name, "unused label `{}`", name.text; code("unused-label"), fix(Label, "", "remove it"));
                }
                _ => {}
            }
        }
        Stat -> Label { Stat.label = Some(Label); }
              | "goto" name {
                  Stat.target = Stat.labels.get(name.text).copied();
                  match Stat.target {
                      Some(label) => label->jumps += Stat,
                      None => error!(name, "no label `{}` is visible here", name.text; code("goto")),
                  }
              }
    }

    // A `goto` may not jump into the scope of a local. Scopes end before the labels and semicolons
    // that end a block, so `goto continue` works, unless an `until` can still see the locals.
    rules! {
        syn is_void: bool on Stat = false;
        inh ends_block: bool on Stat, Label;
        /// The body of the nearest `repeat`.
        context repeated: Option<node::Block> on Block = None;
        /// The last local whose scope holds the label.
        syn last_local: Option<node::Decl> on Label;

        Block -> Stat* RetStat? {
            let goes_on: bool = RetStat.span.is_some() || Block.repeated == Some(Block);
            let last_real: Option<usize> = Stat.is_void.iter().rposition(|is_void| !is_void);
            Stat.ends_block = !goes_on && last_real < Some(Stat.index);
        }
        Label -> "::" name "::" {
            Label.last_local = if Label.ends_block { None } else { Label.scope.last() };
        }
        Stat -> ";"                         { Stat.is_void = true; }
              | Label                       { Stat.is_void = true; }
              | "repeat" Block "until" Exp  { Block.repeated = Some(Block); }
              | "goto" name {
                  if let Some(label) = Stat.target
                      && let Some(local) = label->last_local
                      && local->place > (Stat.line, Stat.column)
                  {
                      error!(Stat, "this jumps into the scope of the local `{}`", local->text;
                             code("goto"), label(local, "its scope starts here"), label(label, "the jump ends here"));
                  }
              }
    }

    // For an editor: `agc lsp examples/lua/spec.rs --extension lua`.
    rules! {
        Decl -> name  { %declares name as Decl.kind.for_editor(); }
        Label -> "::" name "::"  { %declares name as "label"; }
        Use -> name {
            %refers name to Use.decl;
            %hover name, "{} {}", Use.decl.map_or("global".into(), |decl| decl->kind.to_string()), name.text;
            %complete name with Use.scope.names().chain(STANDARD);
        }
        Stat -> "goto" name {
            %refers name to Stat.target;
            %complete name with Stat.labels.iter().map(|(label, _)| label);
        }
    }
}
