#[attrgram::grammar(extends(attrgram_specs::calc))]
mod clock {
    rules! {
        E -> E1 "+" T { override E.val = (E1.val % 12 + T.val % 12) % 12; }
    }
}

fn main() {
    assert_eq!(clock::run("9 + 5").unwrap().val, 2);
}

#[test]
fn passes() {
    crate::passes(main());
}
