//! `agc eval`. The runtime's `tool` does the work; this finds the spec and the input for it.

use std::io;

use attrgram::__private::tool::{self, Request, Status};
use attrgram_specs::{STANDARD, Spec};

use crate::failure::Failure;
use crate::input::Input;
use crate::terminal::wants_colour;

#[derive(clap::Args)]
pub struct Arguments {
    /// The name of a standard spec; see `agc list`
    spec: String,

    #[command(flatten)]
    input: Input,

    /// How to print the tree
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Show only these attributes in the tree
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Option<Vec<String>>,

    /// Print this result, whole, instead of the tree
    #[arg(long, value_name = "NAME", conflicts_with_all = ["format", "only"])]
    attr: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// One node to a line, with long values cut
    Text,
    /// A flat list of nodes, with whole values
    Json,
}

pub fn run(arguments: Arguments) -> Result<Status, Failure> {
    let Arguments { spec, input, format, only, attr } = arguments;
    let language = (find_spec(&spec)?.language)();
    let request = Request {
        format: match format {
            Format::Text => tool::Format::Text,
            Format::Json => tool::Format::Json,
        },
        only,
        attr,
        file_name: input.name(),
        colour: wants_colour(&io::stderr()),
    };
    // Before reading, so that nobody types an input only to hear that the call was wrong.
    request.check(language.schema).map_err(Failure::bad_call)?;
    let text = input.read()?;
    Ok(tool::eval(&language, &request, &text, &mut io::stdout().lock(), &mut io::stderr().lock()))
}

fn find_spec(name: &str) -> Result<&'static Spec, Failure> {
    attrgram_specs::find(name).ok_or_else(|| {
        let names: Vec<_> = STANDARD.iter().map(|spec| spec.name).collect();
        let names = names.join(", ");
        Failure::bad_call(format!(
            "there is no standard spec {name:?}\nthe standard specs are: {names}"
        ))
    })
}
