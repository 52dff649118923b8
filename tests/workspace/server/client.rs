//! An editor, as far as the tests need one.

use std::collections::{HashMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use attrgram::__private::AnyWorkspace;
use attrgram_lsp::__private::{Connection, Message, run};
use serde_json::{Value, json};

/// Only a failing test waits so long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    connection: Connection,
    /// The server's end, until it is started.
    pub waiting: Option<Connection>,
    pub server: Option<JoinHandle<bool>>,
    pub root: PathBuf,
    /// What the server has sent, and no test has taken.
    inbox: VecDeque<Value>,
    texts: HashMap<String, String>,
    requests: i32,
}

impl Editor {
    /// One whose root is a new folder with these files.
    pub fn new(folder: &str, files: &[(&str, &str)]) -> Editor {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("server").join(folder);
        let _ = fs::remove_dir_all(&root);
        fs::create_dir_all(&root).unwrap();
        let (connection, far) = Connection::memory();
        let mut editor = Editor {
            connection,
            waiting: Some(far),
            server: None,
            root,
            inbox: VecDeque::new(),
            texts: HashMap::new(),
            requests: 0,
        };
        files.iter().for_each(|(name, text)| editor.save(name, text));
        editor
    }

    pub fn start<W: AnyWorkspace + 'static>(&mut self, workspace: fn() -> W) {
        let far = self.waiting.take().unwrap();
        self.server = Some(thread::spawn(move || run(&far, Box::new(workspace()), &["x".into()])));
    }

    /// Sends `initialize`, and gives the id of that.
    pub fn greet(&mut self, capabilities: Value) -> i32 {
        let id = self
            .send("initialize", json!({ "rootUri": self.uri(""), "capabilities": capabilities }));
        self.notify("initialized", json!({}));
        id
    }

    pub fn serving<W: AnyWorkspace + 'static>(mut self, workspace: fn() -> W) -> Editor {
        let nested = json!({ "hierarchicalDocumentSymbolSupport": true });
        self.greet(json!({ "textDocument": { "documentSymbol": nested } }));
        self.start(workspace);
        self
    }

    pub fn save(&mut self, name: &str, text: &str) {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self.texts.insert(name.into(), text.trim_start_matches('\u{feff}').into());
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}/{name}", self.root.display()).replace(' ', "%20")
    }

    fn name(&self, uri: &str) -> String {
        let path = uri.replace("%20", " ");
        path.split_once(&format!("{}/", self.root.display())).unwrap().1.into()
    }

    pub fn notify(&self, method: &str, params: Value) {
        self.post(json!({ "method": method, "params": params }));
    }

    pub fn send(&mut self, method: &str, params: Value) -> i32 {
        self.requests += 1;
        self.post(json!({ "id": self.requests, "method": method, "params": params }));
        self.requests
    }

    fn post(&self, message: Value) {
        self.connection.sender.send(serde_json::from_value::<Message>(message).unwrap()).unwrap();
    }

    /// The first message of the server's that is wanted.
    pub fn take(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.inbox.iter().position(&is_wanted) {
                return self.inbox.remove(index).unwrap();
            }
            self.inbox.push_back(json!(self.connection.receiver.recv_timeout(PATIENCE).unwrap()));
        }
    }

    pub fn response(&mut self, id: i32) -> Value {
        self.take(|message| message["id"] == id)
    }

    /// The whole response.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.response(id)
    }

    /// The next diagnostics that are published for a file.
    pub fn diagnostics(&mut self, name: &str) -> Value {
        let uri = self.uri(name);
        self.take(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].take()
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({ "uri": self.uri(name), "languageId": "x", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.texts.insert(name.into(), text.into());
    }

    pub fn change(&self, name: &str, changes: Value) {
        let document = json!({ "uri": self.uri(name), "version": 2 });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    /// Opens a text in which `|` marks the cursor, and gives the response to a request there.
    pub fn call_at(&mut self, method: &str, name: &str, marked: &str, mut params: Value) -> Value {
        let (before, after) = marked.split_once('|').unwrap_or(("", marked));
        self.open(name, &format!("{before}{after}"));
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        params["position"] =
            json!({ "line": before.matches('\n').count(), "character": character });
        params["positions"] = json!([params["position"]]);
        params["range"] = json!({ "start": params["position"], "end": params["position"] });
        params["textDocument"] = json!({ "uri": self.uri(name) });
        self.call(&format!("textDocument/{method}"), params)
    }

    /// The result of such a request in `main.x`.
    pub fn ask(&mut self, method: &str, marked: &str) -> Value {
        let context = json!({ "includeDeclaration": true, "diagnostics": [] });
        let mut response = self.call_at(method, "main.x", marked, json!({ "context": context }));
        assert!(response["error"].is_null(), "{response}");
        response["result"].take()
    }

    /// `FILE:LINE:CHARACTER TEXT`, with the text as an editor that counts in UTF-16 finds it.
    pub fn place(&self, uri: &str, range: &Value) -> String {
        let name = self.name(uri);
        let units = Vec::from_iter(self.texts[&name].encode_utf16());
        let offset = |position: &Value| {
            let lines = units.split_inclusive(|&unit| unit == u16::from(b'\n'));
            let before = lines.take(position["line"].as_u64().unwrap() as usize);
            before.map(<[u16]>::len).sum::<usize>()
                + position["character"].as_u64().unwrap() as usize
        };
        let text =
            String::from_utf16(&units[offset(&range["start"])..offset(&range["end"])]).unwrap();
        format!("{name}:{}:{} {text}", range["start"]["line"], range["start"]["character"])
    }

    /// The same for each item of a list that has a range. One without a URI is in `main.x`.
    pub fn places(&self, items: &Value) -> Vec<String> {
        let main = self.uri("main.x");
        let place =
            |item: &Value| self.place(item["uri"].as_str().unwrap_or(&main), &item["range"]);
        items.as_array().into_iter().flatten().map(place).collect()
    }
}

/// One field of each item of a list.
pub fn each<'a>(items: &'a Value, field: &str) -> Vec<&'a str> {
    items.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap()).collect()
}
