use attrgram::grammar;

#[grammar]
mod under_if {
    rules! {
        token id = r"[a-z]+";
        syn val: i64 on S;

        S -> id {
            if id.text == "one" { S.val = 1; } else { S.val = 0; }
        }
    }
}

#[grammar]
mod updated {
    rules! {
        syn val: i64 on S;

        S -> "a" { S.val = 1; S.val += 1; }
    }
}

fn main() {}
