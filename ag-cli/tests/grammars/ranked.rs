#[attrgram::grammar]
mod ranked {
    rules! {
        left LOW;
        left HIGH;

        S -> A "x" | B "x"
        A -> "a" %prec LOW
        B -> "a" %prec HIGH
    }
}
