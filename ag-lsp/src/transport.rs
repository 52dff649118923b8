//! Messages on a pair of streams.

use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};
use std::thread::{self, JoinHandle};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Serialize;
use stdio_override::StdoutOverride;

/// Runs a server on standard input and output. It tells whether it was shut down in good order.
pub fn on_stdio(server: impl FnOnce(&Connection) -> bool) -> bool {
    // It is never undone, since text that an equation printed may be flushed as the process ends.
    let output = match StdoutOverride::from_io_ref(&io::stderr()) {
        Ok(original) => Box::leak(Box::new(original)),
        Err(error) => {
            log(&format!("error: cannot take over standard output: {error}"));
            return false;
        }
    };
    let (connection, writer) = connect(io::stdin(), output);
    let is_orderly = server(&connection);
    drop(connection);
    let _ = writer.join();
    is_orderly
}

/// Starts a thread for each stream. The one that is given ends when all has been written.
pub fn connect(
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
) -> (Connection, JoinHandle<()>) {
    let (near, Connection { sender, receiver }) = Connection::memory();
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        loop {
            match Message::read(&mut input) {
                Ok(Some(message)) => {
                    if sender.send(message).is_err() {
                        return;
                    }
                }
                Err(error) if error.kind() == ErrorKind::InvalidData => {
                    log(&format!("warning: a message is ignored: {error}"));
                }
                Ok(None) | Err(_) => return,
            }
        }
    });
    let writer = thread::spawn(move || {
        let mut output = BufWriter::new(output);
        // If the other side has gone, the reader finds that out too.
        let _ = receiver.iter().try_for_each(|message| message.write(&mut output));
    });
    (near, writer)
}

fn log(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Sending that cannot fail: a connection that has closed is noticed by whoever receives.
pub trait Peer {
    fn send(&self, message: impl Into<Message>);

    fn notify(&self, method: &str, params: impl Serialize) {
        self.send(Notification::new(method.into(), params));
    }

    /// Sends a request whose answer does not matter.
    fn tell(&self, id: String, method: &str, params: impl Serialize) {
        self.send(Request::new(id.into(), method.into(), params));
    }

    fn refuse(&self, id: RequestId, code: ErrorCode, message: &str) {
        self.send(Response::new_err(id, code as i32, message.into()));
    }
}

impl Peer for Connection {
    fn send(&self, message: impl Into<Message>) {
        let _ = self.sender.send(message.into());
    }
}

/// The request that a notification cancels.
pub fn cancelled(notification: &Notification) -> Option<RequestId> {
    let id = notification.params.get("id").filter(|_| notification.method == "$/cancelRequest")?;
    serde_json::from_value(id.clone()).ok()
}
