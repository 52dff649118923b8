#[test]
fn passes() {
#[attrgram::grammar]
#[allow(deprecated)]
mod draft {
    rules! {
        S -> "a"
        Spare -> "b"
    }
}
}
