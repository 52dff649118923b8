//! The loop of a server.
//!
//! An edit only changes a text. The analysis waits for a request, or for a pause in the typing, so
//! a burst of edits costs one.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use attrgram_engine::__private::AnyWorkspace;
use gen_lsp_types::{DidChangeWatchedFilesParams, Registration, RegistrationParams};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::json;

use crate::client::Client;
use crate::documents::params;
use crate::features::{self, Published, Refusal};
use crate::project::Project;
use crate::transport::{Peer, cancelled};

/// How long the typing must pause before diagnostics are published.
const PAUSE: Duration = Duration::from_millis(50);
/// The least time between two looks at the disk, for an editor that does not watch it.
const SCAN_INTERVAL: Duration = Duration::from_millis(500);
/// The time between two looks is at least so many times what one takes.
const SCAN_RATIO: u32 = 50;

struct Server<'a> {
    connection: &'a Connection,
    project: Project,
    published: Published,
    /// What has come, and is not yet handled.
    queue: VecDeque<Message>,
    /// When to publish, if anything has changed.
    publish_at: Option<Instant>,
    scan_at: Option<Instant>,
    requests_sent: usize,
    is_shut_down: bool,
}

/// Serves until the editor leaves, and tells whether it asked for a shutdown first.
pub fn run(
    connection: &Connection,
    workspace: Box<dyn AnyWorkspace>,
    extensions: &[String],
) -> bool {
    let Some(client) = Client::greet(connection) else { return false };
    let mut server = Server {
        connection,
        project: Project::new(workspace, client, extensions),
        published: Published::default(),
        queue: VecDeque::new(),
        publish_at: None,
        scan_at: None,
        requests_sent: 0,
        is_shut_down: false,
    };
    server.scan();
    while let Some(message) = server.next() {
        match message {
            Message::Request(request) => server.answer(request),
            Message::Notification(notification) if notification.method == "exit" => break,
            Message::Notification(notification) => server.follow(&notification),
            Message::Response(_) => {}
        }
    }
    server.is_shut_down
}

impl Server<'_> {
    /// The next message. While there is none, it does the work that is due.
    fn next(&mut self) -> Option<Message> {
        let receiver = &self.connection.receiver;
        loop {
            receiver.try_iter().for_each(|message| self.enqueue(message));
            if let Some(message) = self.queue.pop_front() {
                return Some(message);
            }
            let due = self.publish_at.into_iter().chain(self.scan_at).min();
            let message = match due.filter(|_| !self.is_shut_down) {
                None => receiver.recv().ok()?,
                Some(due) => match receiver.recv_deadline(due) {
                    Ok(message) => message,
                    Err(error) if error.is_disconnected() => return None,
                    Err(_) if Some(due) == self.publish_at => {
                        self.publish();
                        continue;
                    }
                    Err(_) => {
                        self.scan();
                        continue;
                    }
                },
            };
            self.enqueue(message);
        }
    }

    /// A cancellation overtakes the queue.
    fn enqueue(&mut self, message: Message) {
        if let Message::Notification(notification) = &message
            && let Some(id) = cancelled(notification)
        {
            let is_it = |own: &Message| matches!(own, Message::Request(own) if own.id == id);
            if let Some(index) = self.queue.iter().position(is_it) {
                self.queue.remove(index);
                self.connection.refuse(id, ErrorCode::RequestCanceled, "it was cancelled");
            }
        } else {
            self.queue.push_back(message);
        }
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        let answer = match method.as_str() {
            _ if self.is_shut_down => {
                Err(Refusal(ErrorCode::InvalidRequest, "the server is shut down".into()))
            }
            "initialize" => Err(Refusal(ErrorCode::InvalidRequest, "it was sent before".into())),
            "shutdown" => {
                self.is_shut_down = true;
                Ok(json!(null))
            }
            _ => {
                // A value's own `Debug` may panic.
                let answer = || features::answer(&mut self.project, &method, params);
                panic::catch_unwind(AssertUnwindSafe(answer)).unwrap_or_else(|_| {
                    Err(Refusal(ErrorCode::InternalError, "it panicked; see the log".into()))
                })
            }
        };
        match answer {
            Ok(result) => self.connection.send(Response { id, response_result: Ok(result) }),
            Err(Refusal(code, message)) => self.connection.refuse(id, code, &message),
        }
    }

    fn follow(&mut self, notification: &Notification) {
        match notification.method.as_str() {
            "initialized" if self.project.client.can_watch() => self.ask_to_watch(),
            "workspace/didChangeWatchedFiles" => {
                let events: Option<DidChangeWatchedFilesParams> = params(notification);
                self.scan();
                // A change need not show in a file's time and length.
                for event in events.into_iter().flat_map(|events| events.changes) {
                    let name = self.project.name(&event.uri);
                    if self.project.is_editable(&name) {
                        self.project.load(&name);
                    }
                }
                self.note_change();
            }
            _ => {
                if let Some(name) = self.project.follow(notification) {
                    self.published.touch(name);
                    self.note_change();
                }
            }
        }
    }

    fn note_change(&mut self) {
        self.publish_at = Some(Instant::now() + PAUSE);
    }

    fn ask_to_watch(&mut self) {
        let extensions = self.project.extensions.iter();
        let watchers = extensions.map(|own| json!({ "globPattern": format!("**/*.{own}") }));
        let mut watchers = Vec::from_iter(watchers);
        // Of a folder that is moved or deleted, an editor may report only the folder.
        const CREATED_OR_DELETED: u8 = 5;
        watchers.push(json!({ "globPattern": "**", "kind": CREATED_OR_DELETED }));
        let registrations = vec![Registration {
            id: "files".into(),
            method: "workspace/didChangeWatchedFiles".into(),
            register_options: Some(json!({ "watchers": watchers })),
        }];
        self.tell("client/registerCapability", RegistrationParams { registrations });
    }

    fn tell(&mut self, method: &str, params: impl serde::Serialize) {
        self.requests_sent += 1;
        self.connection.tell(format!("server-{}", self.requests_sent), method, params);
    }

    fn scan(&mut self) {
        let start = Instant::now();
        let has_changed = self.project.scan();
        let mut wait = SCAN_INTERVAL;
        if has_changed {
            self.note_change();
        } else {
            wait = wait.max(start.elapsed() * SCAN_RATIO);
        }
        self.scan_at = (!self.project.client.can_watch()).then(|| Instant::now() + wait);
    }

    fn publish(&mut self) {
        self.publish_at = None;
        for params in self.published.update(&self.project) {
            self.connection.notify("textDocument/publishDiagnostics", params);
        }
        // The colour of a name follows its declaration, which may be in another file.
        if self.project.workspace.has_files() && self.project.client.can_refresh_colours() {
            self.tell("workspace/semanticTokens/refresh", ());
        }
    }
}
