//! The functions that the worker calls. Both ways, text passes through one buffer.

// Only for `no_mangle`, which is unsafe because names could clash. No code here is unsafe.
#![allow(unsafe_code)]

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::answer::answer;

static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn buffer() -> MutexGuard<'static, Vec<u8>> {
    BUFFER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes room for a request of this many bytes.
#[unsafe(no_mangle)]
extern "C" fn buffer_resize(length: usize) {
    *buffer() = vec![0; length];
}

#[unsafe(no_mangle)]
extern "C" fn buffer_address() -> *mut u8 {
    buffer().as_mut_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn buffer_length() -> usize {
    buffer().len()
}

/// Replaces the request by its answer. After a trap the buffer has the panic's message, or nothing.
#[unsafe(no_mangle)]
extern "C" fn answer_request() {
    std::panic::set_hook(Box::new(|panic| *buffer() = panic.to_string().into_bytes()));
    let request = std::mem::take(&mut *buffer());
    let request = serde_json::from_slice(&request).expect("the worker writes JSON");
    let answer = answer(&request).to_string();
    *buffer() = answer.into_bytes();
}
