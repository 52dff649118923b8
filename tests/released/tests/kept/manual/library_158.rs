#[test]
fn passes() {
use attrgram::Env;

let outer = Env::new().bind("x", 1).bind("y", 2);
let inner = outer.enter().bind("x", 3);
assert_eq!((outer.get("x"), inner.get("x")), (Some(&1), Some(&3)));
assert_eq!((inner.get("y"), inner.get_local("y")), (Some(&2), None));
assert_eq!(inner.level(), 1);
}
