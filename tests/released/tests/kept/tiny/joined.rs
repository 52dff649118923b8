//! Three extensions that know nothing of each other, joined with no glue.

/// The base language with the loop, the report and the printer.
#[attrgram::grammar(extends(tiny_foreach::foreach, tiny_report::report, tiny_printer::printer))]
pub mod joined {}
