//! A language of integers, with loops and functions. Its attributes only check a program.

#[attrgram::grammar]
pub mod tiny {
    rules! {
        token id = r"[a-z_][a-z0-9_]*";
        token num = r"[0-9]+" { value: i64 = text.parse()? }
        skip r"#[^\n]*";

        nonassoc "<" "==";
        left "+" "-";
        left "*" "/" "%";

        context in_function: bool on Program, Stmt = false;

        Program -> Function* Stmt* as program
        Function -> "fn" name:id "(" parameter:id ** "," ")" Block as function {
            Block.in_function = true;
        }
        Block -> "{" Stmt* "}" as block

        Stmt -> id "=" E ";"                          as assign
              | "print" E ";"                         as print
              | "while" E Block                       as repeat
              | "if" E Block1 ("else" Block2)?        as branch
              | "return" E ";"                        as leave {
                    ensure!(Stmt.in_function, Stmt, "`return` outside a function");
                }

        E -> E1 op:("<" | "==" | "+" | "-" | "*" | "/" | "%") E2 as binary
           | "(" E1 ")"           as group
           | id "(" E1 ** "," ")" as call
           | id                   as variable
           | num                  as number
    }
}
