//! Stands between an editor and a server that is another program, so that the program can be replaced.
//!
//! It keeps the handshake and the open documents, and tells them again to each new server.

use std::collections::{BTreeSet, HashSet};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{iter, thread};

use gen_lsp_types::{
    DidOpenTextDocumentParams, MessageType, PublishDiagnosticsParams, ShowMessageParams, Uri,
};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::json;

use crate::client::Client;
use crate::documents::Documents;
use crate::transport::{Peer, cancelled, connect};

const PATIENCE: Duration = Duration::from_secs(3);

/// How to start a server, or why the spec has none.
pub type Build = Result<Command, String>;

enum Event {
    /// `None` at the end of the stream.
    Editor(Option<Message>),
    /// The same, from the server with this number.
    Server(usize, Option<Message>),
    Built(Box<Build>),
    /// The first build has had time to come from the cache.
    Impatience,
}

struct Server {
    process: Child,
    connection: Connection,
}

impl Drop for Server {
    /// It has nothing to save, and may be stuck in an equation.
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

struct Relay<'a> {
    editor: &'a Connection,
    client: Client,
    events: Sender<Event>,
    documents: Documents,
    /// From the last build that went well.
    command: Option<Command>,
    server: Option<Server>,
    /// How many servers have been started.
    started: usize,
    /// The requests that came during the first build. `None` after it.
    waiting: Option<Vec<Request>>,
    unanswered: BTreeSet<RequestId>,
    /// The files for which the editor has diagnostics.
    marked: HashSet<Uri>,
    has_registered: bool,
    is_broken: bool,
    is_shut_down: bool,
}

/// Serves until the editor leaves, and tells whether it asked for a shutdown first. `builds` is run
/// on a thread of its own, and may wait as long as it likes for each item.
pub fn relay(editor: &Connection, builds: impl Iterator<Item = Build> + Send + 'static) -> bool {
    let Some(client) = Client::greet(editor) else { return false };
    let (events, inbox) = mpsc::channel();
    forward(builds.map(|build| Event::Built(Box::new(build))), &events);
    forward(until_end(editor).map(Event::Editor), &events);
    forward(iter::once_with(|| thread::sleep(PATIENCE)).map(|()| Event::Impatience), &events);
    let mut relay = Relay {
        editor,
        client,
        events,
        documents: Documents::default(),
        command: None,
        server: None,
        started: 0,
        waiting: Some(Vec::new()),
        unanswered: BTreeSet::new(),
        marked: HashSet::new(),
        has_registered: false,
        is_broken: false,
        is_shut_down: false,
    };
    for event in inbox {
        match event {
            Event::Editor(None) => break,
            Event::Editor(Some(Message::Notification(last))) if last.method == "exit" => break,
            Event::Editor(Some(Message::Notification(notification))) => relay.follow(notification),
            Event::Editor(Some(Message::Request(request))) => relay.ask(request),
            // No server waits for one.
            Event::Editor(Some(Message::Response(_))) => {}
            Event::Server(number, _) if number != relay.started => {}
            Event::Server(_, Some(message)) => relay.pass_back(message),
            Event::Server(_, None) => relay.mourn(),
            Event::Impatience if relay.waiting.is_some() => {
                let message = "Building the spec. The first time, that can take some minutes.";
                relay.show(MessageType::Info, message.into());
            }
            Event::Impatience => {}
            Event::Built(_) if relay.is_shut_down => {}
            Event::Built(build) => relay.replace(*build),
        }
    }
    relay.is_shut_down
}

fn until_end(connection: &Connection) -> impl Iterator<Item = Option<Message>> + use<> {
    connection.receiver.clone().into_iter().map(Some).chain([None])
}

fn forward(mut source: impl Iterator<Item = Event> + Send + 'static, events: &Sender<Event>) {
    let events = events.clone();
    thread::spawn(move || source.all(|event| events.send(event).is_ok()));
}

impl Relay<'_> {
    fn ask(&mut self, request: Request) {
        if self.is_shut_down {
            self.editor.refuse(request.id, ErrorCode::InvalidRequest, "the server is shut down");
        } else if let Some(server) = &self.server {
            self.is_shut_down = request.method == "shutdown";
            self.unanswered.insert(request.id.clone());
            server.connection.send(request);
        } else if request.method == "shutdown" {
            self.is_shut_down = true;
            self.refuse_waiting(ErrorCode::RequestFailed, "the server is shut down", |_| true);
            self.editor.send(Response::new_ok(request.id, ()));
        } else if let Some(waiting) = &mut self.waiting {
            waiting.push(request);
        } else {
            self.editor.refuse(request.id, ErrorCode::RequestFailed, "the spec is not running");
        }
    }

    fn follow(&mut self, notification: Notification) {
        let is_edit = self.documents.follow(&notification, self.client.encoding).is_some();
        if let Some(server) = &self.server {
            // Each server has been told that already.
            if notification.method != "initialized" {
                server.connection.send(notification);
            }
        } else if let Some(id) = cancelled(&notification) {
            self.refuse_waiting(ErrorCode::RequestCanceled, "it was cancelled", |own| *own == id);
        } else if is_edit {
            if notification.method == "textDocument/didChange" {
                self.refuse_waiting(ErrorCode::ContentModified, "the text has changed", |_| true);
            }
            // After a crash, the text that caused it may now be gone.
            self.start();
        }
    }

    fn refuse_waiting(
        &mut self,
        code: ErrorCode,
        why: &str,
        is_meant: impl Fn(&RequestId) -> bool,
    ) {
        let Some(waiting) = &mut self.waiting else { return };
        for request in waiting.extract_if(.., |request| is_meant(&request.id)) {
            self.editor.refuse(request.id, code, why);
        }
    }

    fn pass_back(&mut self, message: Message) {
        let is_wanted = match &message {
            // That leaves out the answer to the relay's own `initialize`.
            Message::Response(response) => self.unanswered.remove(&response.id),
            Message::Request(request) if request.method == "client/registerCapability" => {
                !std::mem::replace(&mut self.has_registered, true)
            }
            Message::Notification(Notification { params, .. }) => {
                match (params["uri"].as_str(), params["diagnostics"].as_array()) {
                    (Some(uri), Some(all)) if all.is_empty() => _ = self.marked.remove(&uri.into()),
                    (Some(uri), Some(_)) => _ = self.marked.insert(uri.into()),
                    _ => {}
                }
                true
            }
            Message::Request(_) => true,
        };
        if is_wanted {
            self.editor.send(message);
        }
    }

    /// The server has ended by itself, as at a stack overflow in an equation.
    fn mourn(&mut self) {
        self.stop(ErrorCode::InternalError, "the spec's own code crashed");
        let message = "The spec's own code crashed. It is started again at the next edit.";
        self.show(MessageType::Error, message.into());
    }

    fn stop(&mut self, code: ErrorCode, why: &str) {
        self.server = None;
        for id in std::mem::take(&mut self.unanswered) {
            self.editor.refuse(id, code, why);
        }
    }

    fn replace(&mut self, build: Build) {
        let was_broken = std::mem::replace(&mut self.is_broken, build.is_err());
        match build {
            Ok(command) => {
                if was_broken {
                    self.show(MessageType::Info, "The saved spec is in use again.".into());
                }
                self.stop(ErrorCode::ContentModified, "the spec has changed");
                self.command = Some(command);
                self.start();
            }
            Err(why) if self.command.is_some() => {
                let message =
                    format!("The saved spec cannot be used, so the old one serves on.\n{why}");
                self.show(MessageType::Error, message);
            }
            Err(why) => self.show(MessageType::Error, format!("The spec cannot be used.\n{why}")),
        }
        for request in self.waiting.take().into_iter().flatten() {
            self.ask(request);
        }
    }

    fn start(&mut self) {
        let Some(command) = &mut self.command else { return };
        let mut process = match command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn() {
            Ok(process) => process,
            Err(error) => {
                return self.show(MessageType::Error, format!("Cannot run the spec: {error}"));
            }
        };
        let pipes = process.stdout.take().zip(process.stdin.take());
        let (output, input) = pipes.expect("both streams are piped");
        let (connection, _) = connect(output, input);
        self.started += 1;
        let number = self.started;
        forward(until_end(&connection).map(move |own| Event::Server(number, own)), &self.events);

        connection.tell("relay".into(), "initialize", &self.client.params);
        connection.notify("initialized", json!({}));
        for text_document in self.documents.0.values().cloned() {
            // The new server publishes for each open file, and so replaces what it had.
            self.marked.remove(&text_document.uri);
            connection.notify("textDocument/didOpen", DidOpenTextDocumentParams { text_document });
        }
        self.server = Some(Server { process, connection });

        for uri in self.marked.drain() {
            let none = PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() };
            self.editor.notify("textDocument/publishDiagnostics", none);
        }
        if number > 1 && self.client.can_refresh_colours() {
            self.editor.tell(format!("relay-{number}"), "workspace/semanticTokens/refresh", ());
        }
    }

    fn show(&self, kind: MessageType, message: String) {
        self.editor.notify("window/showMessage", ShowMessageParams { kind, message });
    }
}
