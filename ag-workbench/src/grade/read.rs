//! Reads a cases file, which is TOML, and refuses whatever would check less than it seems to.

use std::ops::Range;

use attrgram_compiler::analysis::Class;
use attrgram_compiler::fault::closest;
use attrgram_engine::__private::internals::quoted;
use attrgram_engine::__private::locate;
use attrgram_engine::{Severity, Span};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::cases::{CLASSES, Case, Cases, Expected, Subject};
use crate::host::Host;
use crate::message::Message;
use crate::source::Text;

const FILE_KEYS: [&str; 2] = ["class", "case"];
const CASE_KEYS: [&str; 7] = ["input", "result", "output", "rejected", "name", "set", "exact"];
const NEW_CASE: &str = "start each case with a line `[[case]]`";

type Key<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

/// The cases in a file. If it has faults, the host is told of them and there are none.
pub fn read(file: &Text, host: &dyn Host) -> Option<Cases> {
    // A multi-line input must not depend on the system on which the file was saved.
    let text = file.text.strip_prefix('\u{feff}').unwrap_or(&file.text).replace("\r\n", "\n");
    let mut reader = Reader { text: &text, faults: Vec::new() };
    let cases = reader.file();
    if reader.faults.is_empty() {
        return Some(cases);
    }
    let faults = locate(&text, reader.faults);
    host.report(Message::Text(&faults, &Text { name: file.name.clone(), text }));
    None
}

struct Reader<'a> {
    text: &'a str,
    faults: Vec<(Severity, Span, String)>,
}

impl Reader<'_> {
    fn file(&mut self) -> Cases {
        let mut cases = Cases { class: None, list: Vec::new() };
        let table = match DeTable::parse(self.text) {
            Ok(table) => table.into_inner(),
            Err(error) => {
                self.not_toml(&error);
                return cases;
            }
        };
        for (key, value) in &table {
            match (key.get_ref().as_ref(), value.get_ref()) {
                ("class", _) => cases.class = self.class(value),
                ("case", DeValue::Array(list)) => {
                    let numbered = (1..).zip(list.iter());
                    cases.list = numbered.filter_map(|(at, case)| self.case(at, case)).collect();
                }
                ("case", _) => self.fault(key.span(), format!("{NEW_CASE}, in double brackets")),
                (name, _) if CASE_KEYS.contains(&name) => {
                    self.fault(key.span(), format!("`{name}` is outside any case; {NEW_CASE}"));
                }
                _ => self.unknown(key, "key", &FILE_KEYS),
            }
        }
        if cases.list.is_empty() && self.faults.is_empty() {
            self.fault(0..0, format!("there are no cases; {NEW_CASE}"));
        }
        cases
    }

    fn not_toml(&mut self, error: &toml::de::Error) {
        let span = error.span().unwrap_or(0..0);
        let before = self.text.get(..span.start).unwrap_or_default();
        let line = before.rsplit('\n').next().unwrap_or_default();
        let advice = match error.message() {
            message if message.contains("duplicate") => NEW_CASE,
            message if message.contains("escape") => "a backslash is plain in 'single quotes'",
            _ if line.contains('=') => "put text in \"quotes\", or several lines in '''three'''",
            _ => "a line is `[[case]]`, `key = value` or a `# comment`",
        };
        self.fault(span, format!("this is not TOML: {}; {advice}", error.message()));
    }

    fn class(&mut self, value: &Value) -> Option<Class> {
        let written = self.scalar(value)?;
        let name = written.to_lowercase().replace([' ', '_'], "-");
        let class = CLASSES.into_iter().find(|class| class.name() == name);
        if class.is_none() {
            let name = Spanned::new(value.span(), written.into());
            self.unknown(&name, "class", &CLASSES.map(Class::name));
        }
        class
    }

    fn case(&mut self, number: usize, case: &Value) -> Option<Case> {
        let DeValue::Table(table) = case.get_ref() else {
            self.fault(case.span(), format!("this is not a case; {NEW_CASE}"));
            return None;
        };
        let faults_before = self.faults.len();
        let (mut input, mut name, mut rejected) = (None, None, None);
        let (mut values, mut set) = (Vec::new(), Vec::new());
        let mut is_exact = false;
        for (key, value) in table {
            match (key.get_ref().as_ref(), value.get_ref()) {
                ("input", DeValue::String(text)) => input = Some(text.to_string()),
                // `input = 1.10` means those four characters.
                ("input", _) => input = self.scalar(value).map(|_| self.written(value)),
                ("name", _) => name = self.scalar(value),
                ("result", DeValue::Table(table)) => {
                    let named = self.named(value, table).into_iter();
                    values.extend(named.map(|(name, value)| (Subject::Result(name), value)));
                }
                ("result", _) => {
                    values.extend(self.scalar(value).map(|v| (Subject::OnlyResult, v)))
                }
                ("output", _) => values.extend(self.scalar(value).map(|v| (Subject::Output, v))),
                ("rejected", _) => rejected = Some((key, self.rejected(value))),
                ("set", DeValue::Table(table)) => set = self.named(value, table),
                ("set", _) => self.fault(key.span(), "write `set.NAME = VALUE`".into()),
                ("exact", DeValue::Boolean(flag)) => is_exact = *flag,
                ("exact", _) => self.fault(value.span(), "write `true` or `false`".into()),
                ("class", _) => {
                    let message = "`class` is for the whole file; move it above the first case";
                    self.fault(key.span(), message.into());
                }
                _ => self.unknown(key, "key", &CASE_KEYS),
            }
        }
        // A misspelt key is not also reported as a missing one.
        if self.faults.len() > faults_before {
            return None;
        }
        let expected = match rejected {
            Some((key, Some(_))) if !values.is_empty() => {
                let message = "a rejected input has no result or output; expect one or the other";
                self.fault(key.span(), message.into());
                return None;
            }
            Some((_, Some(part))) => Expected::Rejected(part),
            None if values.is_empty() => {
                let message = "this case expects nothing; add `result`, `output` or `rejected`";
                self.fault(case.span(), message.into());
                return None;
            }
            _ => Expected::Accepted(values),
        };
        if input.is_none() {
            self.fault(case.span(), "this case has no `input`".into());
        }
        Some(Case { input: input?, set, number, name, expected, is_exact })
    }

    /// What the error must say, or `None` if there must be no error.
    fn rejected(&mut self, value: &Value) -> Option<String> {
        let is_answer =
            |text: &str| ["true", "false", "yes", "no"].contains(&&*text.to_lowercase());
        match value.get_ref() {
            DeValue::Boolean(is_rejected) => is_rejected.then(String::new),
            DeValue::String(part) if !is_answer(part) => Some(part.to_string()),
            _ => {
                let message = "write `true` or `false` without quotes, or a part of the message";
                self.fault(value.span(), message.into());
                None
            }
        }
    }

    /// The values of attributes, as in `result.val = 7`.
    fn named(&mut self, whole: &Value, table: &DeTable) -> Vec<(String, String)> {
        if table.is_empty() {
            self.fault(whole.span(), "this names no attribute".into());
        }
        let mut named = Vec::new();
        for (key, value) in table {
            let name = key.get_ref().to_string();
            if value.get_ref().is_table() {
                let message = "this is always an attribute of the root, so leave out the symbol";
                self.fault(key.span(), message.into());
            } else {
                named.extend(self.scalar(value).map(|value| (name, value)));
            }
        }
        named
    }

    /// A value as text. A number keeps all of its digits.
    fn scalar(&mut self, value: &Value) -> Option<String> {
        let unsigned = |digits: &str| digits.trim_start_matches('+').replace('_', "");
        match value.get_ref() {
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Integer(integer) if integer.radix() == 10 => Some(unsigned(integer.as_str())),
            DeValue::Float(real) => Some(unsigned(real.as_str())),
            DeValue::Boolean(flag) => Some(flag.to_string()),
            _ => {
                self.fault(value.span(), "put this in quotes, as the spec would print it".into());
                None
            }
        }
    }

    fn written(&self, value: &Value) -> String {
        self.text[value.span()].to_owned()
    }

    fn unknown(&mut self, name: &Key, kind: &str, known: &[&'static str]) {
        let advice = match closest(name.get_ref(), known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("write one of: {}", known.join(", ")),
        };
        self.fault(name.span(), format!("unknown {kind} {}; {advice}", quoted(name.get_ref())));
    }

    fn fault(&mut self, place: Range<usize>, message: String) {
        self.faults.push((Severity::Error, place.into(), message));
    }
}
