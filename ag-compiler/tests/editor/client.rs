//! Just enough of the Language Server Protocol to ask rust-analyzer about one file.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

/// So that a server that hangs fails the test. The first answer waits for a build of the macro.
const PATIENCE: Duration = Duration::from_secs(600);
/// The errors by which a server says to ask again, since the file has changed.
const ASK_AGAIN: [i64; 2] = [-32801, -32802];

pub struct Client {
    server: Child,
    messages: Receiver<Value>,
    uri: String,
    /// Numbers both the requests and the versions of the file.
    count: u64,
}

impl Client {
    /// Starts a server on a new crate with this `lib.rs`, and waits until it has loaded it.
    pub fn start(source: &str) -> Client {
        let temporary = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let folder = temporary.join("editor");
        write_crate(&folder, source);
        let mut server = Command::new("rust-analyzer")
            .current_dir(&folder)
            // The workspace has built the macro's dependencies there.
            .env("CARGO_TARGET_DIR", temporary.parent().unwrap())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("rust-analyzer should start");
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = channel();
        thread::spawn(move || while read(&mut output).is_some_and(|m| sender.send(m).is_ok()) {});

        let uri = file_uri(&folder.join("src/lib.rs"));
        let mut client = Client { server, messages, uri, count: 0 };
        let capabilities = json!({
            "experimental": { "serverStatusNotification": true },
            "textDocument": { "diagnostic": {}, "hover": { "contentFormat": ["markdown"] } },
        });
        let options = json!({
            "cachePriming": { "enable": false },
            "checkOnSave": false,
            "diagnostics": { "experimental": { "enable": true } },
            "numThreads": 1,
        });
        let root = file_uri(&folder);
        client.request(
            "initialize",
            json!({ "rootUri": root, "capabilities": capabilities, "initializationOptions": options }),
        );
        client.notify("initialized", json!({}));
        let status = client.wait_for(|message| message["params"]["quiescent"] == true);
        assert_eq!(status["params"]["health"], "ok", "{status}");
        let file = json!({ "uri": client.uri, "languageId": "rust", "version": 0, "text": source });
        client.notify("textDocument/didOpen", json!({ "textDocument": file }));
        client
    }

    /// Replaces the text in the editor, without saving it.
    pub fn edit(&mut self, text: &str) {
        self.count += 1;
        let file = json!({ "uri": self.uri, "version": self.count });
        let change = json!({ "textDocument": file, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", change);
    }

    /// Asks `textDocument/{question}` about the place that follows the text `before`, in ASCII.
    pub fn ask(&mut self, question: &str, before: &str) -> Value {
        let line = before.matches('\n').count();
        let character = before.rsplit('\n').next().unwrap().len();
        let position = json!({ "line": line, "character": character });
        let place = json!({ "textDocument": { "uri": self.uri }, "position": position });
        self.request(&format!("textDocument/{question}"), place)
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        loop {
            self.count += 1;
            let id = self.count;
            self.send(json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }));
            let mut answer =
                self.wait_for(|message| message["id"] == id && message["method"].is_null());
            match answer["error"]["code"].as_i64() {
                None => return answer["result"].take(),
                Some(code) => assert!(ASK_AGAIN.contains(&code), "{method}: {answer}"),
            }
        }
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    fn send(&mut self, message: Value) {
        let text = message.to_string();
        let input = self.server.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n{text}", text.len()).unwrap();
    }

    fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("the server should answer");
            if is_wanted(&message) {
                return message;
            }
        }
    }
}

impl Drop for Client {
    /// The macro server ends when its input does.
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn write_crate(folder: &Path, source: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let runtime = json!(root.join("ag-runtime"));
    let manifest = format!(
        "[workspace]\n[package]\nname = \"edited\"\nedition = \"2024\"\n\
         [dependencies]\nattrgram.path = {runtime}\n"
    );
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    fs::write(folder.join("src/lib.rs"), source).unwrap();
}

fn file_uri(path: &Path) -> String {
    let path = path.to_str().unwrap().replace('\\', "/");
    let escape = |byte: u8| match byte {
        b'/' | b':' | b'.' | b'-' | b'_' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("file:///{}", path.trim_start_matches('/').bytes().map(escape).collect::<String>())
}

fn read(output: &mut impl BufRead) -> Option<Value> {
    let mut length = 0;
    for header in output.lines() {
        let header = header.ok()?;
        if header.is_empty() {
            break;
        }
        if let Some(number) = header.strip_prefix("Content-Length: ") {
            length = number.parse().ok()?;
        }
    }
    serde_json::from_reader(Read::take(output, length)).ok()
}
