//! The compiler accepts many more mixed specs than there is time to build.

use attrgram_compiler::{compile, find_specs};
use attrgram_random::mixed::source::Layer;
use attrgram_random::mixed::spec::Spec;

/// How many specs are tried, unless the variable `SPECS` asks for more.
const SPECS: u64 = 30;

#[test]
fn mixed_specs_have_no_errors() {
    let count = std::env::var("SPECS").map_or(SPECS, |count| count.parse().unwrap());
    for seed in 0..count {
        let mut spec = Spec::new(seed);
        spec.remove_late_entries();
        for layer in [Layer::Whole, Layer::Widened, Layer::Base] {
            let source = spec.source("spec", "", layer);
            let found = find_specs(&syn::parse_file(&source).unwrap()).remove(0);
            let faults = compile(found.arguments, found.module).faults;
            let errors: Vec<_> =
                faults.iter().filter(|fault| fault.is_error).map(|fault| &fault.message).collect();
            assert!(errors.is_empty(), "seed {seed}: {errors:#?} in\n{source}");
        }
    }
}
