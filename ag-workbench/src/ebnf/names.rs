//! Tells where one name ends and the next begins, since a name in ISO's style may have blanks.

use std::collections::HashSet;

/// A name with more words is not looked for.
pub const MAX_WORDS: usize = 12;

/// The names of one file. The words of a name are joined by one blank.
pub struct Names<'a> {
    pub defined: HashSet<&'a str>,
    /// Commas part the items of a sequence, so words that only blanks part are likely one name.
    pub has_commas: bool,
    /// The number of words in the longest name that has a rule.
    pub longest: usize,
}

impl Names<'_> {
    /// How many of some words, which follow each other, make the first name.
    pub fn first(&self, words: &[&str]) -> usize {
        let defined_prefix = |words: &[&str]| {
            (1..=words.len().min(self.longest))
                .rfind(|&count| self.defined.contains(words[..count].join(" ").as_str()))
        };
        let mut rest = words;
        while let Some(count) = self.has_commas.then(|| defined_prefix(rest)).flatten() {
            rest = &rest[count..];
        }
        // Even among commas, words that are all defined only lack a comma.
        if self.has_commas && !rest.is_empty() {
            words.len()
        } else {
            defined_prefix(words).unwrap_or(1)
        }
    }
}

/// A name as tables show it: in angle brackets if it has blanks, as in plain BNF.
pub fn shown(name: &str) -> String {
    if name.contains(' ') { format!("<{name}>") } else { name.into() }
}
