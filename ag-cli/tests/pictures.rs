//! The pictures in the README and the manual are what the commands under them draw.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn pictures_are_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    for page in ["README.md", "docs/pictures.md"] {
        let text = fs::read_to_string(root.join(page)).unwrap();
        let commands = text.lines().filter_map(|line| line.split_once(" > docs/"));
        let commands: Vec<_> = commands.collect();
        assert!(!commands.is_empty(), "{page} has no picture");
        for (command, file) in commands {
            let arguments = &command[command.find("eval ").unwrap()..];
            // Every other piece is inside single quotes.
            let words = arguments.split('\'').enumerate().flat_map(|(index, piece)| {
                if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() }
            });
            let drawn = Command::new(env!("CARGO_BIN_EXE_agc")).args(words).output().unwrap();
            let stored = fs::read_to_string(root.join("docs").join(file)).unwrap();
            let is_current = stored.lines().eq(str::from_utf8(&drawn.stdout).unwrap().lines());
            assert!(is_current, "run again: {command} > docs/{file}");
        }
    }
}
