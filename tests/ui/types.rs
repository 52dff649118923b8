use attrgram::grammar;

#[grammar]
mod calc {
    fn double(n: i64) -> i64 {
        2 * n
    }

    rules! {
        token num = r"[0-9]+";
        syn val: i64 on E;

        E -> E1 "+" num { E.val = E1.val > 0; }
           | "#" num    { E.val = num.text; }
           | "2x" num   { E.val = double(num.text); }
           | num        { E.val = tripel(1); }
    }
}

fn main() {}
