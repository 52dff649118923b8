//! Name binding by references, with fixed points and a collection: the `classes` spec.

use attrgram_specs::classes;
use fastrand::Rng;

use crate::harness;

const USES: [usize; 2] = [10_000, 100_000];
const USES_IN_A_UNIT: usize = 10;
const SEED: u64 = 2000;

pub fn run() {
    for uses in USES {
        let text = program(&mut Rng::with_seed(SEED), uses / USES_IN_A_UNIT);
        let tree = classes::parse(&text).unwrap();
        // A name that is bound wrongly makes an assignment ill typed, which is an error.
        harness::compare_jobs(
            &text,
            &uses,
            &[
                ("`evaluate`", &|| classes::evaluate(&tree).unwrap().bound),
                ("`run`", &|| classes::run(&text).unwrap().bound),
            ],
        );
    }
}

/// Each unit is a class and its subclass, and uses a random unit before or after it.
fn program(rng: &mut Rng, units: usize) -> String {
    let unit = |own| {
        let other = rng.usize(..units);
        format!(
            "class Base{own} {{ int size; Base{other} link; }}\n\
             class Derived{own} extends Base{own} {{\n\
             link = new Derived{other};\n\
             size = link.size;\n\
             link.link.size = 1;\n\
             }}\n"
        )
    };
    (0..units).map(unit).collect()
}
