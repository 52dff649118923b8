//! Calls of `agc` that worked in release 0.1.0 still do. They are frozen in `tests/released/agc`.
//!
//! Each file there lists calls that share a folder. A call may print more than it did, but not less.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

/// Whether the two are the same, but for new keys.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

fn replay(call: &Value, folder: &Path) {
    for (name, lines) in call["files"].as_object().into_iter().flatten() {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, strings(lines).join("\n")).unwrap();
    }
    let arguments = strings(&call["arguments"]);
    let mut agc = Command::new(env!("CARGO_BIN_EXE_agc"));
    agc.env("AGC_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/agc-cache"));
    let output = agc.args(&arguments).current_dir(folder).output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    assert_eq!(call["status"], output.status.code().unwrap(), "{arguments:?}\n{out}{err}");
    if let Some(old) = call.get("json") {
        let new = serde_json::from_str(&out).unwrap();
        assert!(keeps(&new, old), "{arguments:?} gave\n{old}\nand now gives\n{new}");
        return;
    }
    let mut lines = out.lines().map(str::trim_end);
    for old in strings(&call["lines"]) {
        assert!(lines.any(|line| line == old), "{arguments:?} has lost\n{old}\nfrom\n{out}");
    }
}

#[test]
fn released_calls_print_all_that_they_did() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/released/agc");
    let mut count = 0;
    for entry in fs::read_dir(frozen).unwrap() {
        let path = entry.unwrap().path();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("released");
        let folder = folder.join(path.file_stem().unwrap());
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        let calls: Vec<Value> = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        calls.iter().for_each(|call| replay(call, &folder));
        count += calls.len();
    }
    assert!(count > 0, "no call was found");
}
