//! After each edit, a workspace has the nodes, values and diagnostics of a fresh one.

#![no_main]

#[expect(dead_code, reason = "here the seeds come from the fuzzer")]
#[path = "../../tests/common/edits.rs"]
mod edits;

use edits::Editing;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((language, seeds)) = attrgram_fuzz::script(data) else { return };
    let editing = Editing {
        new_workspace: &language.new_workspace,
        samples: &Vec::from_iter(language.samples.iter().map(|&own| own.to_owned())),
        is_lazy: &|name| name == "weight",
    };
    editing.follow(seeds);
});
