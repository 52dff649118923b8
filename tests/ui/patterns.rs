use attrgram::grammar;

#[grammar]
mod invalid {
    rules! {
        token id = r"[a-z";
        token call = r"[a-z]+(";
        token word = r"\bif\b";

        S -> id call word
    }
}

#[grammar]
mod empty {
    rules! {
        token num = r"[0-9]*";
        skip r" *";

        S -> num
    }
}

#[grammar]
mod too_large {
    rules! {
        token bits = r"[01]*1[01]{30}";

        S -> bits
    }
}

fn main() {}
