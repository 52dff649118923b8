//! The HTML page, used in headless Chromium and Firefox. The scripts in `page/` have the scenarios.

#[path = "page/browser.rs"]
mod browser;

use std::collections::HashMap;
use std::sync::LazyLock;

use attrgram::__private::internals::{empty_page, page_data};
use attrgram::__private::{Inspect, Language};
use attrgram::grammar;
use attrgram_inspect::{Command, Format, Request};
use attrgram_specs::{calc, classes, coercion, decl, desugar, liveness, minipascal, tac};
use attrgram_workbench::textbook::{Extras, Program, Session};
use attrgram_workbench::{Failure, Host, Message, Source, Text};
use browser::{Browser, Visit};

#[grammar(files)]
mod words {
    rules! {
        token word = r"[a-z]+";

        Program -> File*
        File -> word* { for word { ensure!(word.text != "bad", word, "no"); } }
    }
}

#[grammar]
mod lines {
    rules! {
        token word = r"[^\s]+";

        /// For the tree only.
        syn copy: &'src str on Item;

        List -> Item* {}
        Item -> word {
            Item.copy = word.text;
            ensure!(!word.text.starts_with('<'), word, "{} is markup", word.text);
        }
    }
}

/// An equation that reports, and then reads one that does too.
#[grammar(evaluator = on_demand)]
mod nested {
    rules! {
        token word = r"[a-z]+";

        syn outer: usize on Top;
        lazy syn inner: usize on Item;

        Top -> Item { Top.outer = { warning!(Item, "outer"); Item.inner }; }
        Item -> word { Item.inner = { warning!(word, "inner"); word.text.len() }; }
    }
}

const AWKWARD: &str =
    "\u{feff}é🦀 漢字\r\n</script><b>x <!--<script>\r\n\t\"'&amp; \x1b[31m last\r\n";

const SCHEME: &str = "
S → id { print(id.lexeme) } R   { S.n = R.n; if (R.n > 1) error('too long'); }
R → , id R1                     { R.n = R1.n + 1; }
R → ε                           { R.n = 0; }
";

macro_rules! sample {
    ($path:literal) => {
        include_str!(concat!("../specs/", $path))
    };
}

const SORT: &str = sample!("samples/minipascal/sort.pas");
const SHAPES: &str = sample!("samples/classes/shapes.classes");

/// As `agc` makes it, so also after a failed equation.
fn page(language: Language, text: &str) -> String {
    let mut page = String::new();
    language.runnable().unwrap().inspect(text, &mut |view| page = view.to_html());
    page
}

struct Quiet;

impl Host for Quiet {
    fn bases(&self, _: &Source) -> Vec<Result<Source, Failure>> {
        Vec::new()
    }

    fn report(&self, _: Message) {}
}

fn textbook_page(definition: &str, text: &str) -> String {
    let source = Text { name: "test.sdd".into(), text: definition.into() };
    let Ok(program) = Program::load(source, &Quiet) else { panic!("{definition} has errors") };
    let command = Command::Eval(Request { format: Format::Html, ..Request::default() });
    let mut page = Vec::new();
    let session = Session::new(&program, &command, &Extras::default()).unwrap();
    let _ = session.execute(text, &mut page, &mut Vec::new());
    String::from_utf8(page).unwrap()
}

/// A page, with some JSON for its scenario to read.
fn given(page: String, json: &str) -> String {
    format!(r#"{page}<script id="given" type="application/json">{json}</script>"#)
}

/// With the code as `--attr` prints it.
fn code_page(text: &str) -> String {
    let code = tac::run(text).unwrap().code.to_string();
    given(page(tac::__language(), text), &serde_json::to_string(&code).unwrap())
}

fn files_page() -> String {
    let mut workspace = words::Workspace::new();
    workspace.set("a", "one\ntwo");
    workspace.set("<b>", "\u{feff}zero\r\n");
    workspace.set("c", "\u{feff}three\n bad");
    workspace.read(|all| all.view().to_html())
}

fn framed_page() -> String {
    let data = |text| page_data(&calc::annotate(&calc::parse(text).unwrap()).unwrap().view());
    given(empty_page(), &format!("[{},{}]", data("1 + 2"), data("1 + 2 * 30")))
}

const WIDE: (u32, u32) = (1280, 720);
const PHONE: (u32, u32) = (390, 720);

/// Makes a test of each scenario in each browser. A browser starts once, and runs them all.
macro_rules! scenarios {
    ($($test:ident: $scenario:literal, $size:expr, $page:expr;)*) => {
        static VISITS: LazyLock<Vec<Visit>> =
            LazyLock::new(|| vec![$(Visit { scenario: $scenario, size: $size, page: $page }),*]);

        mod chromium {
            $(#[test] #[ignore = "slow: it starts a browser"] fn $test() { super::judge(&super::CHROMIUM, $scenario) })*
        }

        mod firefox {
            $(#[test] #[ignore = "slow: it starts a browser"] fn $test() { super::judge(&super::FIREFOX, $scenario) })*
        }
    };
}

type Verdicts = Option<HashMap<String, String>>;

static CHROMIUM: LazyLock<Verdicts> = LazyLock::new(|| Browser::Chromium.run(&VISITS));
static FIREFOX: LazyLock<Verdicts> = LazyLock::new(|| Browser::Firefox.run(&VISITS));

fn judge(verdicts: &Verdicts, scenario: &str) {
    match verdicts {
        Some(verdicts) => assert!(verdicts[scenario] == "passed", "{}", verdicts[scenario]),
        None => eprintln!("skipped: no such browser on the path, or in CHROMIUM or FIREFOX"),
    }
}

scenarios! {
    the_mouse_and_the_keys_explore_a_tree:
        "explore", WIDE, page(calc::__language(), "23 * 5 + 4$");
    inherited_values_and_diagnostics_are_in_place:
        "declarations", WIDE, page(decl::__language(), "real a,\r\n b, a");
    a_label_leads_to_its_place:
        "labels", WIDE, page(classes::__language(), "class A { }\nclass A { }");
    each_file_has_its_name_and_its_own_lines:
        "files", WIDE, files_page();
    awkward_text_stays_text_and_in_its_place:
        "awkward", WIDE, page(lines::__language(), AWKWARD);
    a_deep_tree_of_20_000_nodes_draws_only_what_is_in_view:
        "large", WIDE, page(calc::__language(), &format!("{}7", "1 +\n".repeat(4_000)));
    past_its_limit_the_page_says_what_it_left_out:
        "oversized", WIDE, page(lines::__language(), &"a\n".repeat(50_005));
    a_table_shows_the_names_in_scope:
        "scopes", WIDE, page(minipascal::__language(), SORT);
    a_long_value_is_whole_and_in_lines:
        "wholeValues", WIDE, code_page(&"a = 1;\nwhile (a < 9) a = a * 2 + 1;\n".repeat(30));
    a_context_with_parameters_leads_up_to_its_equation:
        "parameters", WIDE, page(classes::__language(), SHAPES);
    a_collection_leads_to_its_contributions:
        "collections", WIDE, page(classes::__language(), SHAPES);
    computed_children_and_originals_lead_to_each_other:
        "copies", WIDE, page(desugar::__language(), sample!("samples/desugar/table.sugar"));
    the_rounds_of_a_fixed_point_are_named:
        "rounds", WIDE, page(liveness::__language(), sample!("samples/liveness/sum.live"));
    no_step_comes_before_what_it_reads_in_a_cyclic_program:
        "cyclicCalls", WIDE, page(classes::__language(), sample!("samples/classes/bad_cycle.classes"));
    each_diagnostic_leads_to_its_own_equation:
        "causes", WIDE, page(nested::__language(), "word");
    a_failed_equation_is_named:
        "failure", WIDE, page(calc::__language(), "99999999999 * 99999999999 + 1");
    a_translation_scheme_has_actions_and_an_empty_leaf:
        "scheme", WIDE, textbook_page(SCHEME, "a, b, c");
    actions_are_among_the_readers_of_a_value:
        "actions", WIDE, textbook_page(sample!("textbook/backpatching.sdd"), "if (a < b) x = 1;");
    arrows_work_wherever_the_focus_is:
        "focus", WIDE, page(calc::__language(), "23 * 5 + 4$");
    an_overview_leads_anywhere:
        "overview", WIDE, page(minipascal::__language(), SORT);
    a_phone_has_all_in_view:
        "phone", PHONE, page(minipascal::__language(), sample!("samples/minipascal/bad_checks.pas"));
    switches_choose_what_the_boxes_show:
        "switches", WIDE, page(coercion::__language(), "real x; int y; x = x + y * 2;");
    a_search_finds_tokens_and_values:
        "searching", WIDE, page(minipascal::__language(), SORT);
    a_parent_page_shows_one_tree_after_another:
        "framed", WIDE, framed_page();
}

#[test]
fn awkward_text_is_escaped_in_the_file() {
    let page = page(lines::__language(), AWKWARD);
    assert!(!page.contains('\x1b') && !page.contains("<!--"));
    assert_eq!(page.matches("</script").count(), 2);
}

#[test]
fn nested_values_share_their_text() {
    let size = |depth: usize| {
        let text = format!("{}a = 1;", "while (a < 9) ".repeat(depth));
        page(tac::__language(), &text).len() - empty_page().len()
    };
    // The code of all the levels together grows with the square of the depth.
    assert!(size(200) < 5 * size(50), "{} and {}", size(200), size(50));
}

#[test]
fn streaming_gives_the_same_page_and_reports_a_full_destination() {
    let tree = calc::parse("1 + 2").unwrap();
    let annotated = calc::annotate(&tree).unwrap();
    let mut written = Vec::new();
    annotated.write_html(&mut written).unwrap();
    assert_eq!(written, annotated.to_html().as_bytes());
    assert!(annotated.write_html(&mut [0; 100][..]).is_err());
    assert!(!annotated.to_html().contains("://"));
}
