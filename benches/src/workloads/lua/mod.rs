//! Real Lua: the files that `examples/lua/fetch.sh` unpacks, or those under `LUA_CORPUS`.

mod compiler;
mod corpus;
mod keystroke;
mod long_brackets;
mod repair;
#[path = "../../../../examples/lua/spec.rs"]
mod spec;

pub fn run() {
    let files = corpus::read();
    if files.is_empty() {
        println!("Skipped: there are no Lua files. Run `examples/lua/fetch.sh` first.");
        return;
    }
    compiler::run(&files);
    long_brackets::run(&files);
    repair::run(&files);
    keystroke::run(&files);
}
