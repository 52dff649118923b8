//! The findings of `agc check`, for reading.

use std::io::{self, Write};

use attrgram_compiler::analysis::Class;

use super::demand::Mode;
use super::generated::Generated;
use super::passes::{Computed, Pass};
use super::prose::paragraph;
use super::summary::{Evaluator, Summary, Visit};
use attrgram_engine::__private::printable;

/// The widest that one long entry can make a column.
const MAX_COLUMN: usize = 48;

pub fn write(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let Some(class) = summary.class else { return Ok(()) };
    writeln!(out, "class: {}", class.name())?;
    paragraph(meaning(class), out)?;
    if let Some(why) = summary.why.as_ref().filter(|_| class != Class::Circular) {
        paragraph(&format!("It is {why}."), out)?;
    }
    if let Some(answers) = &summary.answers {
        answers.write(out)?;
    }
    let Some(evaluator) = summary.evaluator else { return Ok(()) };
    let (name, reason) = match evaluator {
        Evaluator::Interpreted => return Ok(()),
        Evaluator::Scheduled => ("scheduled", "The order of evaluation is fixed at compile time."),
        Evaluator::Asked => ("on demand", "The option `evaluator = on_demand` asks for it."),
        Evaluator::Mixed => (
            "mixed",
            "The static attributes are computed first, in a fixed order. Each of the others is computed when it is first needed.",
        ),
        Evaluator::OnDemand => (
            "on demand",
            "No fixed order of visits was found, so each attribute is computed when it is first needed.",
        ),
    };
    writeln!(out, "\nevaluator: {name}")?;
    paragraph(reason, out)?;
    if !summary.inputs.is_empty() {
        writeln!(out, "\ninputs: {}", summary.inputs.join(", "))?;
        paragraph("The start symbol inherits these, so `run_with` takes the place of `run`.", out)?;
    }
    if class == Class::Dynamic {
        modes(&summary.modes, out)?;
    }
    passes(&summary.passes, out)?;
    visits(&summary.visits, out)?;
    generated(&summary.generated, out)
}

/// What a class promises, in a sentence.
pub fn meaning(class: Class) -> &'static str {
    match class {
        Class::SAttributed => "Every value flows up the tree.",
        Class::LAttributed => "One pass from left to right computes everything.",
        Class::Ordered => "Each nonterminal has one order of visits that suits every tree.",
        Class::StronglyNonCircular => {
            "There is no cycle, even if the dependencies of all subtrees are merged."
        }
        Class::NonCircular => "No tree has a cycle.",
        Class::Circular => "In some tree, an attribute depends on itself.",
        Class::Undecided => "The exact test ran out of budget, so cycles are caught at run time.",
        Class::Dynamic => "What the equations read is known only at run time.",
    }
}

fn modes(modes: &[Mode], out: &mut dyn Write) -> io::Result<()> {
    let scheduled = Vec::from_iter(
        modes.iter().filter(|mode| mode.reason.is_none()).map(|mode| &*mode.attribute),
    );
    writeln!(out, "\nstatic:")?;
    paragraph(&if scheduled.is_empty() { "none".into() } else { scheduled.join(", ") }, out)?;
    writeln!(out, "\non demand:")?;
    let others = Vec::from_iter(
        modes.iter().filter_map(|mode| Some((&mode.attribute, mode.reason.as_ref()?))),
    );
    let width = column(others.iter().map(|(name, _)| *name));
    others.iter().try_for_each(|(name, reason)| {
        writeln!(out, "  {:width$}  {}", printable(name), printable(reason))
    })
}

fn passes(passes: &[Pass], out: &mut dyn Write) -> io::Result<()> {
    let title = |Computed { name, symbols, module, .. }: &Computed| {
        let module = module.as_ref().map(|module| format!(" (from {module})")).unwrap_or_default();
        format!("{name} on {}{module}", symbols.join(", "))
    };
    let width =
        column(Vec::from_iter(passes.iter().flat_map(|pass| &pass.attributes).map(title)).iter());
    for (number, pass) in (1..).zip(passes) {
        writeln!(
            out,
            "\npass {number}{} computes:",
            if pass.on_demand { ", on demand," } else { "" }
        )?;
        for computed in &pass.attributes {
            match computed.waits_for.join(", ") {
                awaited if awaited.is_empty() => writeln!(out, "  {}", title(computed))?,
                awaited => writeln!(out, "  {:width$}  waits for {awaited}", title(computed))?,
            }
        }
    }
    Ok(())
}

fn visits(symbols: &[(String, Vec<Visit>)], out: &mut dyn Write) -> io::Result<()> {
    if symbols.is_empty() {
        return Ok(());
    }
    writeln!(out, "\nvisits (↓ is given, ↑ is computed):")?;
    let width = column(symbols.iter().map(|(name, _)| name));
    for (name, visits) in symbols {
        if visits.is_empty() {
            writeln!(out, "  {name:width$}  none")?;
        }
        for (number, visit) in (1..).zip(visits) {
            let given = visit.inherited.iter().map(|name| format!("↓{name}"));
            let computed = visit.synthesized.iter().map(|name| format!("↑{name}"));
            let attributes = Vec::from_iter(given.chain(computed)).join(" ");
            let attributes = if attributes.is_empty() { "no attributes" } else { &attributes };
            let name = if number == 1 { name } else { "" };
            writeln!(out, "  {name:width$}  {number}. {attributes}")?;
        }
    }
    Ok(())
}

fn generated(equations: &[Generated], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\ngenerated equations:{}", if equations.is_empty() { " none" } else { "" })?;
    let width = 1 + column(equations.iter().map(|found| &found.equation));
    for run in equations.chunk_by(|a, b| (a.line, &a.production) == (b.line, &b.production)) {
        writeln!(out, "  {}", printable(&run[0].production))?;
        for Generated { equation, by, .. } in run {
            writeln!(out, "    {:width$}  // {by}", printable(equation) + ";")?;
        }
    }
    Ok(())
}

fn column<'a>(entries: impl Iterator<Item = &'a String>) -> usize {
    let widths = entries.map(|entry| entry.chars().count());
    widths.filter(|&width| width <= MAX_COLUMN).max().unwrap_or(0)
}
