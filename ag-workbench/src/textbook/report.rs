//! Draws what went wrong with an input, beside the rule that found it.

use attrgram_engine::__private::{Report, Underline, render_all};
use attrgram_engine::Severity;

use super::results::Results;
use crate::message::Message;
use crate::source::Text;

const AMBIGUITY_HELP: &str = "`%left`, `%right` and `%nonassoc` choose among the trees of operators, \
    and `agc parse --show all-trees` draws them";

/// `file` is what to call the input.
pub fn render(results: &Results, file: &str, text: &str, source: &Text, colour: bool) -> String {
    let of_rules = Message::Reports(&reports(results, file, text, source)).render(colour);
    render_all(&results.repairs, file, text, colour) + &of_rules
}

/// The ambiguity, and then the errors.
pub fn reports<'a>(
    results: &'a Results,
    file: &'a str,
    text: &'a str,
    source: &'a Text,
) -> Vec<Report<'a>> {
    let mut reports = Vec::new();
    if let Some((span, message)) = &results.ambiguity {
        let labels = vec![Underline { file, text, span: *span, message: "" }];
        let help = Some(AMBIGUITY_HELP);
        reports.push(Report { severity: Severity::Warning, message, labels, notes: vec![], help });
    }
    for error in results.errors() {
        let input = Underline { file, text, span: error.input, message: "" };
        let rule = Underline {
            file: &source.name,
            text: &source.text,
            span: error.rule,
            message: "in this rule",
        };
        reports.push(Report {
            severity: Severity::Error,
            message: &error.message,
            labels: vec![input, rule],
            notes: vec![],
            help: error.help.as_deref(),
        });
    }
    reports
}
