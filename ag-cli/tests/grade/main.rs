//! `agc grade`, `agc test --cases` and `agc test --strict`.

mod cases;
mod compiled;
mod folder;
mod samples;
mod textbook;
