//! SQL's `SELECT`, in any letter case. It finds the headings of the result and the tables that are read.
//!
//! ```sh
//! agc eval examples/sql/spec.rs -e 'Select first, count(*) last From order Group By first' --attr columns
//! ```
//!
//! The syntax is the core of SQLite's: no `WITH`, `VALUES` or windows, and not all of its operators.
//! Only `SELECT`, `FROM`, `WHERE`, `AS`, `AND`, `OR`, `NOT`, `NULL` and `CASE` are reserved.

#[attrgram::grammar(ignore_case)]
pub mod sql {
    // The tokens.
    rules! {
        token id = r"[_\p{Alphabetic}][_\p{Alphabetic}0-9]*";
        token quoted = r#""([^"]|"")*""#;
        token string = r"'([^']|'')*'";
        token number = r"([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?";
        skip r"--[^\r\n]*";
        skip r"/\*(?s:.)*?\*/";

        soft "all" "distinct" "group" "by" "having" "union" "intersect" "except";
        soft "order" "asc" "desc" "nulls" "first" "last" "limit" "offset";
        soft "natural" "left" "right" "full" "outer" "inner" "cross" "join" "on" "using";
        soft "is" "in" "like" "between" "exists" "cast" "when" "then" "else" "end";

        describe id "a name";
        describe quoted "a name";
        describe Name "a name";
        describe Combine "a set operator";
        describe Expr "an expression";
        describe Operand "an expression";
    }

    // Queries.
    rules! {
        /// The headings of the result. In a script, those of the last query.
        syn columns: Vec<String> on Script, Query, Select;
        /// The tables that are read, also by subqueries.
        syn tables: Vec<String> on Script, Table = vec![], merge |mut a, b| { a.extend(b); a };
        syn heading: String on Column;
        /// A name without its quotes.
        syn name: String on Name;

        Script -> Query ++ ";" ";"?  { Script.columns = Query.columns.last().cloned().unwrap_or_default(); }

        Query -> Select1 (Combine other:Select)* OrderBy? Limit? {
            let first: Option<usize> = width(&Select1.columns);
            Query.columns = Select1.columns;
            for other {
                if let (Some(due), Some(found)) = (first, width(&other.columns)) {
                    ensure!(found == due, other, "the first `SELECT` has {due} columns, and this has {found}");
                }
            }
        }
        Combine -> "union" "all"? | "intersect" | "except"
        OrderBy -> "order" "by" (Expr ("asc" | "desc")? ("nulls" ("first" | "last"))?) ++ ","
        Limit -> "limit" Expr1 (("offset" | ",") Expr2)?

        Select -> "select" ("all" | "distinct")? Column ++ "," From? Where? GroupBy? {
            Select.columns = Column.heading;
        }
        Column -> "*"              { Column.heading = "*".into(); }
                | Name "." "*"     { Column.heading = "*".into(); }
                | Expr             { Column.heading = { Expr.column }.unwrap_or_else(|| Expr.text.into()); }
                | Expr "as"? Name  { Column.heading = Name.name; }
        Where -> "where" Expr
        GroupBy -> "group" "by" Expr1 ++ "," ("having" Expr2)?

        From -> "from" Table Join*
        Table -> Name Alias?  { Table.tables = vec![Name.name]; }
               | "(" Query ")" Alias?
        Alias -> "as"? Name
        Join -> "," Table
              | "natural" JoinKind? "join" Table
              | JoinKind? "join" Table Condition?
        JoinKind -> ("left" | "right" | "full") "outer"? | "inner" | "cross"
        Condition -> "on" Expr | "using" "(" Name ++ "," ")"

        Name -> id      { Name.name = id.text.into(); }
              | quoted  { Name.name = quoted.text[1..quoted.text.len() - 1].replace("\"\"", "\""); }
    }

    // Expressions.
    rules! {
        left "or";
        left "and";
        right "not";
        left "=" "==" "<>" "!=" "<" "<=" ">" ">=";
        left "+" "-";
        left "*" "/" "%";
        left "||";
        right SIGN;

        /// The name of the column, if the expression is no more than that.
        syn column: Option<String> on Expr, Operand = None;

        Expr -> Expr1 ("or" | "and") Expr2
              | "not" Expr1
              | Operand1 "is" "not"? Operand2
              | Operand1 "not"? "like" Operand2
              | Operand1 "not"? "between" Operand2 "and" Operand3
              | Operand "not"? "in" "(" Expr1 ** "," ")"
              | Operand "not"? "in" "(" Query ")"
              | Operand
        Operand -> Operand1 ("=" | "==" | "<>" | "!=" | "<" | "<=" | ">" | ">=") Operand2
                 | Operand1 ("+" | "-" | "*" | "/" | "%" | "||") Operand2
                 | ("+" | "-") Operand1 %prec SIGN
                 | (number | string | "null")
                 | (table:Name ".")? column:Name  { Operand.column = Some(column.name); }
                 | "(" Expr ")"                   { ..Expr }
                 | "exists"? "(" Query ")"
                 | "cast" "(" Expr "as" Name ")"
                 | "case" Expr1? ("when" Expr2 "then" Expr3)+ ("else" Expr4)? "end"
                 | Call
        Call -> Name Arguments
        Arguments -> "(" "*"? ")" | "(" "distinct"? Expr ++ "," ")"
    }

    // An aggregate needs the groups, so it cannot choose the rows that go into them.
    rules! {
        /// The clause that this is in, if it allows no aggregate.
        context barred_by: Option<&'static str> on Call = None;

        Where -> "where" Expr                                { Expr.barred_by = Some("WHERE"); }
        Condition -> "on" Expr                               { Expr.barred_by = Some("ON"); }
        GroupBy -> "group" "by" Expr1 ++ "," ("having" Expr2)?  { Expr1.barred_by = Some("GROUP BY"); }
        Operand -> "exists"? "(" Query ")"                   { Query.barred_by = None; }
        Expr -> Operand "not"? "in" "(" Query ")"            { Query.barred_by = None; }
        Call -> Name Arguments {
            if let Some(clause) = Call.barred_by {
                ensure!(!is_aggregate(&Name.name), Call, "`{}` is an aggregate, which `{clause}` cannot use", Name.text);
            }
        }
    }

    /// The number of columns, which only the database knows if there is a `*`.
    fn width(columns: &[String]) -> Option<usize> {
        columns.iter().all(|heading| heading != "*").then_some(columns.len())
    }

    /// `min` and `max` are left out, since with two arguments they are plain functions.
    fn is_aggregate(function: &str) -> bool {
        ["avg", "count", "sum", "total"].iter().any(|name| name.eq_ignore_ascii_case(function))
    }
}
