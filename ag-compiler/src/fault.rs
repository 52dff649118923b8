//! What is wrong with a spec, and where.

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;

/// A run of the user's tokens. Stable Rust cannot join spans, so both ends are kept.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The first token.
    pub first: Span,
    /// The last token.
    pub last: Span,
}

impl Place {
    /// The place that covers all of `tokens`.
    pub fn of(tokens: &impl ToTokens) -> Place {
        Place::of_stream(tokens.to_token_stream())
    }

    pub(crate) fn of_stream(tokens: TokenStream) -> Place {
        let mut spans = tokens.into_iter().map(|token| token.span());
        let first = spans.next().unwrap_or_else(Span::call_site);
        Place { first, last: spans.last().unwrap_or(first) }
    }

    /// From the start of this place to the end of `other`.
    pub fn to(self, other: impl Into<Place>) -> Place {
        Place { first: self.first, last: other.into().last }
    }

    /// Whether its line is known. rust-analyzer may put every token at the start of the file.
    pub(crate) fn has_position(self) -> bool {
        self.first.start() != self.first.end()
    }

    /// The line on which the place starts, from 1.
    pub fn line(self) -> usize {
        self.first.start().line
    }
}

impl From<Span> for Place {
    fn from(span: Span) -> Place {
        Place { first: span, last: span }
    }
}

/// An error or a warning about a spec.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Whether the spec is refused.
    pub is_error: bool,
    /// One line that says what is wrong.
    pub message: String,
    /// The tokens at fault.
    pub place: Place,
    /// Other tokens that play a part, each with its part.
    pub labels: Vec<(Place, String)>,
    /// The labels are the steps of a path, and each deserves its own underline.
    pub is_path: bool,
    /// Background, such as an example.
    pub notes: Vec<String>,
    /// The likely fix.
    pub help: Option<String>,
}

impl Fault {
    pub(crate) fn label(&mut self, place: impl Into<Place>, text: impl Into<String>) -> &mut Self {
        self.labels.push((place.into(), text.into()));
        self
    }

    pub(crate) fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.notes.push(text.into());
        self
    }

    pub(crate) fn help(&mut self, text: impl Into<String>) -> &mut Self {
        self.help = Some(text.into());
        self
    }

    /// Suggests the candidate that `name` is most likely a slip for, if there is one.
    pub(crate) fn suggest<'a>(
        &mut self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> &mut Self {
        match closest(name, candidates) {
            Some(meant) => self.help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }
}

/// The faults found so far. Every pass adds to it and goes on.
#[derive(Debug, Default)]
pub(crate) struct Faults(
    pub Vec<Fault>,
    /// How many errors went unsaid.
    usize,
);

impl Faults {
    /// Takes back the faults from `first` on that were told before, of code that is read again.
    pub fn drop_repeats(&mut self, first: usize) {
        for fault in self.0.split_off(first) {
            if !self.0[..first].iter().any(|earlier| earlier.message == fault.message) {
                self.0.push(fault);
            } else if fault.is_error {
                self.already_told();
            }
        }
    }

    pub fn error(&mut self, place: impl Into<Place>, message: impl Into<String>) -> &mut Fault {
        let index = self.0.len();
        let place = place.into();
        let message = message.into();
        self.0.push(Fault {
            is_error: true,
            message,
            place,
            labels: vec![],
            is_path: false,
            notes: vec![],
            help: None,
        });
        &mut self.0[index]
    }

    pub fn warning(&mut self, place: impl Into<Place>, message: impl Into<String>) -> &mut Fault {
        let fault = self.error(place, message);
        fault.is_error = false;
        fault
    }

    /// Warns of an equation for an original that changes nothing that is read.
    pub fn idle_equation(&mut self, place: Place, original: &str, attribute: &str, child: &str) {
        self.warning(place, format!("this equation for `{original}.{attribute}` has no effect"))
            .note(format!("`{original}` is copied into `{child}`, and the copy inherits from its new parent"))
            .help(format!("set it on the computed child, as in `{child}.{attribute} = ...;`, or in the production that `{child}` is built from"));
    }

    /// Adds syn's errors. A message's later lines are its help.
    pub fn syntax(&mut self, errors: syn::Error) {
        for error in errors {
            let text = error.to_string();
            let (message, help) =
                text.split_once('\n').map_or((&*text, None), |(m, h)| (m, Some(h)));
            self.error(Place::of_stream(error.to_compile_error()), message).help =
                help.map(str::to_string);
        }
    }

    /// Counts an error that an earlier one explains, so that the code that has it is still refused.
    pub fn already_told(&mut self) {
        self.1 += 1;
    }

    pub fn errors(&self) -> usize {
        self.0.iter().filter(|fault| fault.is_error).count() + self.1
    }
}

/// The candidate nearest to `name`, if it is near enough to be a slip of the hand.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |text: &str| text.to_lowercase().chars().take(64).collect::<Vec<_>>();
    let typed = fold(name);
    let allowed = if typed.len() < 3 { 0 } else { typed.len().div_ceil(4) };
    let scored =
        candidates.into_iter().filter(|c| *c != name).map(|c| (distance(&typed, &fold(c)), c));
    scored.filter(|(distance, _)| *distance <= allowed).min().map(|(_, candidate)| candidate)
}

/// Edit distance, in which swapping two neighbours is one edit.
fn distance(a: &[char], b: &[char]) -> usize {
    let mut table = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            table[i][j] = if i == 0 || j == 0 {
                i + j
            } else {
                let replace = table[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
                let swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
                let swap = if swapped { table[i - 2][j - 2] + 1 } else { usize::MAX };
                replace.min(swap).min(table[i - 1][j] + 1).min(table[i][j - 1] + 1)
            };
        }
    }
    table[a.len()][b.len()]
}

/// Names in backquotes, as a sentence lists them.
pub(crate) fn listed<T: std::fmt::Display>(names: impl IntoIterator<Item = T>) -> String {
    let mut names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} and {last}", names.join(", ")),
        last => last.unwrap_or_default(),
    }
}
