//! The text that a command works on: a file, an argument or standard input.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use attrgram::__private::MAX_INPUT;
use attrgram_workbench::{Failure, Text};

const ADVICE: &str = "save it as UTF-8";

/// Where the text comes from.
#[derive(clap::Args)]
pub struct Input {
    /// The file to read; standard input if it is `-` or left out
    #[arg(value_name = "INPUT")]
    file: Option<PathBuf>,

    /// Take this text as the input
    #[arg(short = 'e', value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "file")]
    text: Option<OsString>,
}

impl Input {
    pub fn file(path: PathBuf) -> Input {
        Input { file: Some(path), text: None }
    }

    pub fn text(text: OsString) -> Input {
        Input { file: None, text: Some(text) }
    }

    /// Whether the call names an input at all.
    pub fn is_given(&self) -> bool {
        self.file.is_some() || self.text.is_some()
    }

    pub fn is_standard_input(&self) -> bool {
        self.text.is_none() && self.path().is_none()
    }

    /// What messages call the input.
    pub fn name(&self) -> String {
        match (&self.text, self.path()) {
            (Some(_), _) => "<text>".to_owned(),
            (None, Some(path)) => path.display().to_string(),
            (None, None) => "<stdin>".to_owned(),
        }
    }

    /// Reads the input, and gives it with its name.
    pub fn named_text(&self) -> Result<Text, Failure> {
        Ok(Text { name: self.name(), text: self.read()? })
    }

    pub fn read(&self) -> Result<String, Failure> {
        self.decode(false)
    }

    /// As `read`, where the call could have had `-e`. A file that is not there may be meant as that.
    pub fn read_argument(&self) -> Result<String, Failure> {
        let mut text = self.read();
        if let Err(failure) = &mut text
            && self.path().is_some_and(|path| !path.exists())
        {
            failure.message += "\nif that is the input itself, put `-e` before it";
        }
        text
    }

    /// As `read`, but what is not UTF-8 is Latin-1, as the comments of an old yacc file may be.
    pub fn read_or_latin1(&self) -> Result<String, Failure> {
        self.decode(true)
    }

    fn decode(&self, takes_latin1: bool) -> Result<String, Failure> {
        let name = self.name().replace(char::is_control, "\u{fffd}");
        let bytes = self
            .bytes()
            .map_err(|error| Failure::bad_call(format!("cannot read {name}: {error}")))?;
        let bytes =
            bytes.ok_or_else(|| Failure::bad_input(format!("{name} is longer than 1 GiB")))?;
        String::from_utf8(bytes).or_else(|error| {
            if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = error.as_bytes() {
                return Err(Failure::bad_input(format!("{name} is in UTF-16\n{ADVICE}")));
            }
            if takes_latin1 {
                return Ok(error.as_bytes().iter().map(|&byte| char::from(byte)).collect());
            }
            let offset = error.utf8_error().valid_up_to();
            let line = 1 + error.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count();
            Err(Failure::bad_input(format!(
                "{name} is not valid UTF-8: see line {line}, at byte offset {offset}\n{ADVICE}"
            )))
        })
    }

    /// The file, if the input is one.
    pub fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().filter(|path| path.as_os_str() != "-")
    }

    /// `None` if there are too many.
    fn bytes(&self) -> io::Result<Option<Vec<u8>>> {
        let reader: Box<dyn Read> = match (&self.text, self.path()) {
            (Some(text), _) => Box::new(text.as_encoded_bytes()),
            (None, Some(path)) if path.metadata()?.len() > MAX_INPUT as u64 => return Ok(None),
            (None, Some(path)) => Box::new(File::open(path)?),
            (None, None) => Box::new(io::stdin()),
        };
        let mut bytes = Vec::new();
        reader.take(MAX_INPUT as u64 + 1).read_to_end(&mut bytes)?;
        Ok((bytes.len() <= MAX_INPUT).then_some(bytes))
    }
}
