use attrgram::grammar;

/// A desk calculator: `23 * 5 + 4$` has the `val` 119.
///
/// Every attribute is synthesized, so values only flow up. Overflow and division by zero are
/// errors at the operation that caused them.
#[grammar(extensible, workspace)]
pub mod calc {
    const OVERFLOW: &str = "overflow: the result does not fit in 64 bits";

    fn divide(dividend: i64, divisor: i64) -> Result<i64, &'static str> {
        match divisor {
            0 => Err("division by zero"),
            _ => dividend.checked_div(divisor).ok_or(OVERFLOW),
        }
    }

    rules! {
        /// A whole number, in decimal.
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }

        /// The value of a line, expression, term or factor.
        syn val: i64 on L, E, T, F;

        L -> E "$"?     { L.val = E.val; }
        E -> E1 "+" T   { E.val = E1.val.checked_add(T.val).ok_or(OVERFLOW)?; }
           | E1 "-" T   { E.val = E1.val.checked_sub(T.val).ok_or(OVERFLOW)?; }
           | T          { E.val = T.val; }
        T -> T1 "*" F   { T.val = T1.val.checked_mul(F.val).ok_or(OVERFLOW)?; }
           | T1 "/" F   { T.val = divide(T1.val, F.val)?; }
           | F          { T.val = F.val; }
        F -> "(" E ")"  { F.val = E.val; }
           | num        { F.val = num.lexval; }
    }
}
