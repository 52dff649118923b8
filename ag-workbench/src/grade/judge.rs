//! Takes one submission through its steps, and holds its answers against the cases.

use attrgram_compiler::analysis::Class;
use attrgram_engine::__private::internals::{name_list, quoted};
use serde_json::Value;

use super::answer::{self, Answer, Values, breakdown, brief};
use super::cases::{CLASSES, Case, Cases, Expected, Subject};
use super::compare::difference;
use super::marks::{Marks, Verdict};
use super::run::{Ending, Run, Step};

/// Grades the submission called `name`, on which `agc` carries out a step.
pub fn submission(name: &str, cases: &Cases, agc: &mut dyn FnMut(Step) -> Run) -> Marks {
    let checked = agc(Step::Check);
    let findings: Value = serde_json::from_str(&checked.out).unwrap_or_default();
    let class = findings["class"].as_str().map(str::to_owned);
    let refusal = |run: &Run, problem: String| {
        let is_blameless = matches!(run.ending, Ending::Exited(2) | Ending::Failed(_));
        let verdict = if is_blameless { Verdict::Ungraded } else { Verdict::Faulty };
        Marks { verdict, class: class.clone(), ..Marks::ungraded(name, &problem) }
    };
    if findings["ok"] != true {
        return refusal(&checked, first_fault(&findings).unwrap_or_else(|| breakdown(&checked)));
    }
    let built = agc(Step::Build);
    if built.ending != Ending::Exited(0) {
        let subject = if matches!(built.ending, Ending::Exited(_)) { "" } else { "its build " };
        return refusal(&built, format!("{subject}{}", breakdown(&built)));
    }

    let try_case = |case| judge(case, &answer::of_eval(&agc(Step::Eval(case)))?);
    let results = Vec::from_iter(cases.list.iter().map(try_case));
    let problem = cases.class.and_then(|required| wrong_class(class.as_deref(), required));
    let has_passed = problem.is_none() && results.iter().all(Result::is_ok);
    let verdict = if has_passed { Verdict::Passed } else { Verdict::Failed };
    Marks { name: name.to_owned(), verdict, class, problem, cases: results }
}

fn first_fault(findings: &Value) -> Option<String> {
    let fault = answer::errors(findings).next()?;
    let message = brief(answer::text(&fault["message"]));
    Some(match fault["line"].as_u64() {
        Some(line) => format!("line {line}: {message}"),
        None => message,
    })
}

fn wrong_class(found: Option<&str>, required: Class) -> Option<String> {
    let found = found.unwrap_or("unknown");
    let mut allowed = CLASSES.iter().rev().skip_while(|class| **class != required);
    let is_met = allowed.any(|class| class.name() == found);
    (!is_met).then(|| format!("its class is {found}, and must be {}", required.name()))
}

/// Says why a case does not hold.
fn judge(case: &Case, answer: &Answer) -> Result<(), String> {
    match (&case.expected, answer) {
        (Expected::Accepted(expected), Answer::Accepted(values)) => {
            let wrong = Vec::from_iter(expected.iter().filter_map(|(subject, expected)| {
                match value_of(subject, values) {
                    Ok((name, found)) => difference(found, expected, case.is_exact)
                        .map(|difference| format!("{} {difference}", brief(name))),
                    Err(reason) => Some(brief(&reason)),
                }
            }));
            if wrong.is_empty() { Ok(()) } else { Err(wrong.join("; ")) }
        }
        (Expected::Accepted(_), Answer::Rejected(errors)) => {
            Err(format!("rejected: {}", brief(&errors[0])))
        }
        (Expected::Rejected(_), Answer::Accepted(_)) => {
            Err("accepted, but must be rejected".into())
        }
        (Expected::Rejected(part), Answer::Rejected(errors)) => {
            if errors.iter().any(|message| message.contains(part)) {
                return Ok(());
            }
            Err(format!("rejected without saying {}: {}", quoted(part), brief(&errors[0])))
        }
    }
}

/// What to call the subject, and its value.
fn value_of<'a>(subject: &Subject, values: &'a Values) -> Result<(&'a str, &'a str), String> {
    let Values { results, output } = values;
    let only = results.first_key_value().filter(|_| results.len() == 1);
    let (found, lack) = match subject {
        Subject::Output if let Some(output) = output => return Ok(("the output", output)),
        Subject::Output => {
            (results.get_key_value("output").or(only), "one result, or one named `output`".into())
        }
        Subject::OnlyResult => (only, "exactly one result".into()),
        Subject::Result(name) => (results.get_key_value(name), format!("the result `{name}`")),
    };
    found.map(|(name, value)| (name.as_str(), value.as_str())).ok_or_else(|| {
        let names = name_list(results.keys().map(String::as_str));
        format!("the root must have {lack}; it has: {names}")
    })
}
