use attrgram::grammar;

#[grammar]
mod calc {
    use std::process::Output;

    fn parse(text: &str) -> i64 {
        text.len() as i64
    }

    rules! {
        syn val: i64 on S;

        S -> "a" { S.val = parse(S.text); }
    }
}

fn main() {
    let _ = calc::run("a");
}
