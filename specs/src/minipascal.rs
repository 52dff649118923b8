use attrgram::grammar;

#[path = "minipascal/listing.rs"]
mod listing;
#[path = "minipascal/operations.rs"]
mod operations;
#[path = "minipascal/table.rs"]
mod table;
#[path = "minipascal/text.rs"]
mod text;
#[path = "minipascal/types.rs"]
mod types;
#[path = "minipascal/uses.rs"]
mod uses;

/// A semantic analyser for a small Pascal.
///
/// The symbol table is a chain, so it runs through the program from left to right and only the
/// productions that change it mention it. Whatever has an error in it gets the type `Unknown`,
/// which fits everywhere, so one mistake gives one message.
#[grammar(extensible, workspace)]
pub mod minipascal {
    use attrgram::Span;

    pub use super::listing::Symbols;
    pub use super::operations::Arithmetic;
    use super::operations::{self, Operand, UNKNOWN, binary, convert, unary};
    pub use super::table::{Kind, Meaning, Site, Sites, Symbol, Table};
    use super::text::brief;
    use super::types::Shape;
    pub use super::types::{Descriptor, Type, Value};
    pub use super::uses::Formal;
    use super::uses::{assign, repeated};

    // Tokens.
    rules! {
        /// The keyword that starts a program.
        token program = "program";
        /// A name.
        token id = r"[\p{XID_Start}_]\p{XID_Continue}*";
        /// An integer.
        token digits = r"[0-9]+";
        /// A real.
        token decimal = r"[0-9]+(\.[0-9]+([eE][-+]?[0-9]+)?|[eE][-+]?[0-9]+)";
        /// A character or a string.
        token quotation = r"'([^'\r\n]|'')*'";
        /// `{$generic}` or `{$specific}`.
        token directive = r"\{\$[^}]*\}";
        skip r"\{([^$}][^}]*)?\}";
        skip r"\(\*([^*]|\*+[^*)])*\*+\)";
        skip r"//[^\r\n]*";

        right "then" "else";
        nonassoc "=" "<>" "<" "<=" ">" ">=";
        left "+" "-" "or";
        left "*" "/" "div" "mod" "and";
        right "not";
    }

    // Blocks and names.
    rules! {
        /// Every symbol of the program.
        syn symbols: Symbols<'src> on Program;
        /// The names in scope, and the symbols defined so far.
        chain table: Table<'src> on Def, Name;
        /// The name of the block around this node.
        context block: &'src str on Def, Block = "";
        /// The rule for an integer that meets a real.
        context arithmetic: Arithmetic on Expr = Arithmetic::Generic;
        /// The functions around this node.
        context functions: Sites<'src> on Target = Sites::default();
        /// Where a name is declared.
        syn site: Site<'src> on Def;
        /// What a name refers to.
        syn meaning: Meaning<'src> on Name;

        Program -> program Def ";" directive? Block "." {
                Def.table = Table::default();
                Block.table = Def.table.define(Def.site.is(Kind::Program, Type::Void)).enter();
                Block.block = Def.text;
                Block.arithmetic = if directive.text == Some("{$specific}") { Arithmetic::Specific } else { Arithmetic::Generic };
                for directive {
                    ensure!(matches!(directive.text, "{$generic}" | "{$specific}"), directive, "a directive is {{$generic}} or {{$specific}}");
                }
                Program.symbols = Symbols::new(&Block.table, Program.text, Program.span, Program.line);
             }

        Block -> Decl* "begin" Stmt ++ ";" "end" id? {
                for id {
                    ensure!(id.text == Block.block, id, "this ends `{}`, not `{}`", brief(Block.block), brief(id.text);
                            fix(id, Block.block, "name the block"));
                }
             }

        // A name where it is declared.
        Def -> id {
                Def.site = Site { name: id.text, span: id.span, block: Def.block, level: Def.table.level() };
                ensure!(!Def.table.is_taken(id.text), id, "`{}` is declared twice in this block", brief(id.text);
                        label(Def.table.first_claim(id.text), "first declared here"));
                Def.table = Def.table.claim(Def.site);
             }

        // A name where it is used.
        Name -> id {
                Name.meaning = ensure!(Name.table.look_up(id.text), id, else Meaning::Unknown);
                Name.table = Name.table.excuse(id.text);
             }
    }

    // Declarations.
    rules! {
        /// The types of this `type` section and where they are defined, for pointers to refer to.
        context ahead: Sites<'src> on Unnamed = Sites::default();
        /// The name that a definition gives, and its position.
        syn head: (&'src str, usize) on TypeDef;
        /// The kind and type of each parameter.
        syn formals: Vec<(Kind, Type<'src>)> on Params, Param = Vec::new(), merge |mut all, more| { all.extend(more); all };

        Decl -> "const" ConstDef+
           | "type" TypeDef+ {
                // A local, so that all the definitions share one.
                let section: Sites<'src> = TypeDef.head.iter().fold(Sites::default(), |all, &(name, position)| all.with(name, position));
                TypeDef.ahead = section;
             }
           | "var" VarDef+
           | "procedure" Def Params ";" Block ";" {
                Params.table = Def.table.enter();
                Params.block = Def.text;  Block.block = Def.text;
                Block.table = Params.table.define(Def.site.routine(Params.formals, Type::Void));
                Decl.table = Block.table.leave(&Def.table);
             }
           | "function" Def Params ":" Type ";" Block ";" {
                Params.table = Def.table.enter();
                Params.block = Def.text;  Type.block = Def.text;  Block.block = Def.text;
                Block.table = Type.table.define(Def.site.routine(Params.formals, Type.type));
                Block.functions = Decl.functions.with(Def.text, Def.span.start);
                Decl.table = Block.table.leave(&Def.table);
             }

        ConstDef -> Def "=" Expr ";" {
                ensure!(Expr.value != Value::Varying || Expr.type.is_unknown(), Expr, "this is not a constant");
                ConstDef.table = Expr.table.define(Def.site.constant(Expr.type, Expr.value));
             }
           | Def "=" %error ";" {
                ConstDef.table = Def.table.define(Def.site.is(Kind::Constant, Type::Unknown)).excuse_all(ConstDef.text);
             }

        TypeDef -> Def "=" Type ";" {
                TypeDef.head = (Def.text, Def.span.start);
                Type.record = Def.text;
                TypeDef.table = Type.table.define(Def.site.is(Kind::Type, Type.type.named(Some(Def.text))));
             }

        VarDef -> Def ++ "," ":" Stored ";" {
                Stored.record = Def.text[0];
                VarDef.table = Stored.table.allocate(Kind::Variable, &Def.site, &Stored.type);
             }

        Params -> "(" Param ** ";" ")" | %empty

        Param -> by_reference:"var"? Def ++ "," ":" Stored {
                let kind: Kind = if by_reference.text.is_some() { Kind::VarParameter } else { Kind::Parameter };
                Param.formals = vec![(kind, Stored.type); Def.site.len()];
                Param.table = Stored.table.allocate(kind, &Def.site, &Stored.type);
             }
    }

    // Type expressions.
    rules! {
        /// The type that this node stands for, or that its value has.
        syn type: Type<'src> on Type, Unnamed, Basic, Stored, Index, Constant, Literal, Expr, Var, Part, Indexed, Target, Arg, Counter;
        /// The name under which the table lists the fields of a record.
        context record: &'src str on Fields = "record";
        /// The name and type of each field.
        syn fields: Vec<(Site<'src>, Type<'src>)> on Fields = Vec::new();

        Type -> Unnamed
           | Name   { Type.type = ensure!(Name.meaning.as_type(), Name, else Type::Unknown); }
           | %error { Type.type = Type::Unknown; Type.table = Type.table.excuse_all(Type.text); }

        Basic -> "boolean" { Basic.type = Type::Boolean; } | "char" { Basic.type = Type::Char; }
               | "integer" { Basic.type = Type::Integer; } | "real" { Basic.type = Type::Real; }
               | "void"    { Basic.type = Type::Void; }

        Unnamed -> Basic
           | low:Constant ".." high:Constant {
                Unnamed.type = ensure!(Type::subrange((&low.type, low.value), (&high.type, high.value)), Unnamed, else Type::Unknown);
             }
           | "(" Def ++ "," ")" {
                Unnamed.type = Type::enumeration(Def.text);
                Unnamed.table = Def.table.enumerate(&Def.site, &Unnamed.type);
             }
           | "array" "[" Index ++ "," "]" "of" Stored {
                Unnamed.type = ensure!(Type::array(&Index.type, Stored.type), Unnamed, else Type::Unknown);
             }
           | "record" Fields ++ ";" "end" {
                let all: Vec<(Site<'src>, Type<'src>)> = Fields.fields.concat();
                for (first, site) in repeated(all.iter().map(|(site, _)| site), |site| site.name) {
                    error!(site.span, "field `{}` is declared twice in this record", brief(site.name);
                           label(first.span, "first declared here"));
                }
                Unnamed.type = ensure!(Type::record(all.iter().map(|(site, ty)| (site.name, ty.clone())).collect()), Unnamed, else Type::Unknown);
                Unnamed.table = Fields.table.lay_out(&all);
             }
           | "^" Unnamed1 { Unnamed.type = Type::pointer(Shape::Pointer(Unnamed1.type)); }
           | "^" id {
                Unnamed.type = Type::pointer(match Unnamed.ahead.get(id.text) {
                    Some(position) => Shape::ForwardPointer(id.text, position),
                    None => Shape::Pointer(ensure!(Unnamed.table.look_up(id.text).and_then(|meaning| meaning.as_type()), id, else Type::Unknown)),
                });
                Unnamed.table = if Unnamed.ahead.get(id.text).is_some() { Unnamed.table } else { Unnamed.table.excuse(id.text) };
             }

        Fields -> id ++ "," ":" Stored {
                Stored.record = id.text[0];
                Fields.fields = id.text.iter().zip(id.span).map(|(&name, span)| {
                    (Site { name, span, block: Fields.record, level: Fields.table.level() }, Stored.type.clone())
                }).collect();
             }
           | %empty

        // The type of something that takes up memory.
        Stored -> Type {
                ensure!(Type.type != Type::Void, Type, "void has no values, so nothing can hold one");
                Stored.type = if Type.type == Type::Void { Type::Unknown } else { Type.type };
             }

        Index -> Type { ensure!(Type.type.may_be_ordinal(), Type, "an index type must be ordinal, not {}", Type.type); }
    }

    // Statements.
    rules! {
        /// Whether `break` and `continue` have a loop to refer to.
        context in_loop: bool on Stmt = false;
        /// The type that the labels of a `case` must have.
        context selector: Type<'src> on Label;
        /// The value and place of a label, if it is well typed.
        syn label: Option<(i64, Span)> on Label;
        /// The well-typed labels of one arm.
        syn labels: Vec<(i64, Span)> on Arm = Vec::new();

        Stmt -> %empty
           | "begin" Stmt1 ++ ";" "end"
           | Target ":=" Expr {
                if let Err(why) = assign("the assigned value", &Target.type, (Expr.type, Expr.value), Stmt.arithmetic, &Stmt.table) { error!(Expr, "{why}"); }
             }
           | Name { if let Err(why) = Name.meaning.perform(0) { error!(Name, "{why}"); } }
           | Name "(" Arg ** "," ")" {
                let count: usize = Arg.span.len();
                Arg.formal = Name.meaning.formal(Arg.index, count);
                if let Err(why) = Name.meaning.perform(count) { error!(Name, "{why}"); }
             }
           | "if" Condition "then" Stmt1 ("else" Stmt2)?
           | "while" Condition "do" Stmt1          { Stmt1.in_loop = true; }
           | "repeat" Stmt1 ++ ";" "until" Condition { Stmt1.in_loop = true; }
           | "for" Counter ":=" first:Expr Direction last:Expr "do" Stmt1 {
                Stmt1.in_loop = true;
                for (limit, span) in [((first.type, first.value), first.span), ((last.type, last.value), last.span)] {
                    if let Err(why) = assign("this limit", &Counter.type, limit, Stmt.arithmetic, &Stmt.table) { error!(span, "{why}"); }
                }
             }
           | "case" Expr "of" Arm ++ ";" ("else" Stmt1 ++ ";")? "end" {
                ensure!(Expr.type.may_be_ordinal(), Expr, "a case selector must be ordinal, not {}", Expr.type);
                Arm.selector = if Expr.type.may_be_ordinal() { Expr.type.base().clone() } else { Type::Unknown };
                for ((_, first), (_, span)) in repeated(Arm.labels.concat(), |&(value, _)| value) {
                    error!(span, "this case label is used twice"; label(first, "first used here"));
                }
             }
           | "break"    { ensure!(Stmt.in_loop, Stmt, "`break` is not inside a loop"); }
           | "continue" { ensure!(Stmt.in_loop, Stmt, "`continue` is not inside a loop"); }
           | %error
              // Skipping a `begin` would leave its `end` to close something else. The skipped text may have opened a loop.
           | %error "begin" Stmt1 ++ ";" "end" { Stmt1.in_loop = true; }

        Direction -> "to" | "downto"

        Target -> Part {
                ensure!(Part.is_variable || Part.type.is_unknown(), Part, "this is not a variable");
             }
           | Name { Target.type = ensure!(Name.meaning.as_target(&Target.functions), Name, else Type::Unknown); }

        Counter -> Name {
                Counter.type = match Name.meaning.as_variable() {
                    Ok(ty) if ty.may_be_ordinal() => ty,
                    Ok(ty) => { error!(Name, "a loop counter must be ordinal, not {ty}"); Type::Unknown }
                    Err(why) => { error!(Name, "{why}"); Type::Unknown }
                };
             }

        Condition -> Expr {
                ensure!(matches!(Expr.type.base(), Type::Boolean | Type::Unknown), Expr, "a condition must be boolean, not {}", Expr.type);
             }

        Arm -> Label ++ "," ":" Stmt { Arm.labels = { Label.label }.into_iter().flatten().collect(); }
           | %empty

        Label -> Constant {
                Label.label = match (assign("this label", &Label.selector, (Constant.type, Constant.value), Label.arithmetic, &Label.table), Constant.value) {
                    (Err(why), _) => { error!(Constant, "{why}"); None }
                    (Ok(()), Value::Ordinal(value)) if !Label.selector.is_unknown() => Some((value, Constant.span)),
                    _ => None,
                };
             }
    }

    // Expressions.
    rules! {
        /// Its value, if it is a constant.
        syn value: Value<'src> on Constant, Literal, Expr, Var, Arg = Value::Varying;
        /// Whether it names a place in memory.
        syn is_variable: bool on Expr, Var, Part, Indexed = false;
        /// What the routine takes here.
        inh formal: Formal<'src> on Arg;
        /// The type that is being indexed.
        inh array: Type<'src> on Subscript;
        /// The type of what the index selects.
        syn element: Type<'src> on Subscript;

        Expr -> Expr1 Comparison Expr2 %prec "=" {
                (Expr.type, Expr.value) = ensure!(binary(Comparison.text, (Expr1.type, Expr1.value), (Expr2.type, Expr2.value), Expr.arithmetic, &Expr.table), Comparison, else UNKNOWN);
             }
           | Expr1 AddOp Expr2 %prec "+" {
                (Expr.type, Expr.value) = ensure!(binary(AddOp.text, (Expr1.type, Expr1.value), (Expr2.type, Expr2.value), Expr.arithmetic, &Expr.table), AddOp, else UNKNOWN);
             }
           | Expr1 MulOp Expr2 %prec "*" {
                (Expr.type, Expr.value) = ensure!(binary(MulOp.text, (Expr1.type, Expr1.value), (Expr2.type, Expr2.value), Expr.arithmetic, &Expr.table), MulOp, else UNKNOWN);
             }
           | Sign Expr1 %prec "+" {
                (Expr.type, Expr.value) = ensure!(unary(Sign.text, (Expr1.type, Expr1.value)), Sign, else UNKNOWN);
             }
           | op:"not" Expr1 {
                (Expr.type, Expr.value) = ensure!(unary("not", (Expr1.type, Expr1.value)), op, else UNKNOWN);
             }
           | Basic "(" Expr1 ")" {
                (Expr.type, Expr.value) = ensure!(convert(&Basic.type, (Expr1.type, Expr1.value)), Expr, else UNKNOWN);
             }
           | Name "(" Arg ** "," ")" {
                let arguments: Vec<Operand<'src>> = { Arg.type }.into_iter().zip(Arg.value).collect();
                let count: usize = Arg.span.len();
                Arg.formal = Name.meaning.formal(Arg.index, count);
                (Expr.type, Expr.value) = ensure!(Name.meaning.call(&arguments), Name, else UNKNOWN);
             }
           | "(" Expr1 ")" { ..Expr1; Expr.is_variable = false; }
           | "nil"         { Expr.type = Type::Nil; Expr.value = Value::Text("nil"); }
           | Literal
           | Var

        Comparison -> "=" | "<>" | "<" | "<=" | ">" | ">="
        AddOp -> "+" | "-" | "or"
        MulOp -> "*" | "/" | "div" | "mod" | "and"
        Sign -> "+" | "-"

        Arg -> Expr {
                if let Err(why) = Arg.formal.accept((Expr.type, Expr.value), Expr.is_variable, Arg.arithmetic, &Arg.table) { error!(Expr, "{why}"); }
             }

        Var -> Part
           | Name {
                (Var.type, Var.value) = ensure!(Name.meaning.as_value(), Name, else UNKNOWN);
                Var.is_variable = Name.meaning.is_variable();
             }

        Part -> Indexed "]" { ..Indexed }
           | Var "." id {
                ..Var;
                Part.type = ensure!(operations::field(&Var.type, id.text), id, else Type::Unknown);
             }
           | Var "^" {
                Part.type = ensure!(operations::dereference(&Var.type, &Var.table), Var, else Type::Unknown);
                Part.is_variable = true;
             }

        // `a[i, j]` is `a[i][j]`.
        Indexed -> Var "[" Subscript  { ..Var;      Subscript.array = Var.type;      Indexed.type = Subscript.element; }
           | Indexed1 "," Subscript { ..Indexed1; Subscript.array = Indexed1.type; Indexed.type = Subscript.element; }

        Subscript -> Expr {
                Subscript.element = match operations::index(&Subscript.array) {
                    Ok((index, element)) => {
                        if let Err(why) = assign("this index", &index, (Expr.type, Expr.value), Subscript.arithmetic, &Subscript.table) { error!(Expr, "{why}"); }
                        element
                    }
                    Err(why) => { error!(Expr, "{why}"); Type::Unknown }
                };
             }

        // A bound or a case label.
        Constant -> Literal
           | Name {
                (Constant.type, Constant.value) = ensure!(Name.meaning.as_constant(), Name, else UNKNOWN);
             }
           | Sign Constant1 {
                (Constant.type, Constant.value) = ensure!(unary(Sign.text, (Constant1.type, Constant1.value)), Sign, else UNKNOWN);
             }

        Literal -> digits {
                (Literal.type, Literal.value) = ensure!(operations::integer(digits.text), digits, else UNKNOWN);
             }
           | decimal {
                (Literal.type, Literal.value) = ensure!(operations::real(decimal.text), decimal, else UNKNOWN);
             }
           | quotation {
                (Literal.type, Literal.value) = operations::quotation(quotation.text);
             }
           | "true"  { Literal.type = Type::Boolean; Literal.value = Value::Ordinal(1); }
           | "false" { Literal.type = Type::Boolean; Literal.value = Value::Ordinal(0); }
    }
}
