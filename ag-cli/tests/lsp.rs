//! `agc lsp` as a process, and in Neovim with the spec and the settings of the manual.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use serde_json::{Value, json};

const AGC: &str = env!("CARGO_BIN_EXE_agc");
const PAGE: &str = include_str!("../../docs/server.md");

/// The first block of the page in a language.
fn block(language: &str) -> &'static str {
    let (_, from_block) = PAGE.split_once(&format!("```{language}\n")).unwrap();
    from_block.split_once("```").unwrap().0
}

fn new_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lsp").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn session(arguments: &[&str], messages: &[Value]) -> Output {
    let mut command = Command::new(AGC);
    command.arg("lsp").args(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut server = command.spawn().unwrap();
    let mut input = server.stdin.take().unwrap();
    for message in messages.iter().map(Value::to_string) {
        write!(input, "Content-Length: {}\r\n\r\n{message}", message.len()).unwrap();
    }
    drop(input);
    server.wait_with_output().unwrap()
}

#[test]
fn a_standard_spec_is_served_at_once() {
    let document =
        json!({ "uri": "untitled:1", "languageId": "calc", "version": 1, "text": "6*7" });
    let at = json!({ "textDocument": document, "position": { "line": 0, "character": 1 } });
    let messages = [
        json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } }),
        json!("no message"),
        json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        json!({ "id": 2, "method": "textDocument/hover", "params": at }),
        json!({ "id": 3, "method": "shutdown" }),
        json!({ "method": "exit" }),
    ];
    let output = session(&["calc"], &messages);
    assert!(String::from_utf8(output.stdout).unwrap().contains("val = 42"));
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(session(&["calc"], &messages[..1]).status.code(), Some(1));
}

#[test]
fn a_wrong_call_is_refused_before_the_protocol_starts() {
    for (arguments, why) in [
        (&["backpatching"][..], "needs a Rust spec"),
        (&["missing.rs"], "missing.rs"),
        (&["calc", "--set", "x=1"], "has no input"),
    ] {
        let output = session(arguments, &[]);
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(errors.contains(why), "{errors}");
        assert_eq!((output.status.code(), output.stdout), (Some(2), Vec::new()));
    }
}

#[test]
#[ignore = "slow: it builds the server, and needs Neovim"]
fn each_feature_works_in_neovim() {
    if Command::new("nvim").arg("--version").output().is_err() {
        assert!(env::var_os("ATTRGRAM_REQUIRE_NEOVIM").is_none(), "there is no `nvim`");
        return eprintln!("skipped: there is no `nvim`");
    }
    let folder = new_folder("neovim");
    fs::write(folder.join("sums.rs"), block("rust")).unwrap();
    fs::write(folder.join("init.lua"), block("lua")).unwrap();
    fs::write(folder.join("test.lua"), include_str!("lsp/neovim.lua")).unwrap();
    let mut path = vec![Path::new(AGC).parent().unwrap().to_owned()];
    path.extend(env::split_paths(&env::var_os("PATH").unwrap()));

    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "-c", "luafile test.lua"]);
    neovim.args(["-c", "cquit"]).current_dir(&folder).stdin(Stdio::null());
    neovim.env("PATH", env::join_paths(path).unwrap());
    neovim.env("AGC_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/agc-cache"));
    for variable in ["XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"] {
        neovim.env(variable, folder.join(".home"));
    }
    let output = neovim.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && errors.contains("all passed"), "{errors}");
}
