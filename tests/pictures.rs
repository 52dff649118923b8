//! SVG, DOT and the forms of the text view.

use std::io::Write;
use std::process::{Command, Stdio};

use attrgram::{Ast, grammar};
use attrgram_specs::{calc, decl};
use serde_json::Value;

#[grammar]
mod words {
    rules! {
        token word = r"[^,]+";

        /// For the tree only.
        syn copy: &'src str on Item;

        List -> Item ** ","
        Item -> word        { let text: &'src str = word.text; Item.copy = text; }
    }
}

const AWKWARD: [(&str, &str); 5] = [
    ("</script>]]>&amp;", "</script>]]>&amp;"),
    (r#""a' \N\G\\"#, r#""a' \N\G\\"#),
    ("\x1b[31m\0\n\u{202e}", r"\u{1b}[31m\u{0}\n\u{202e}"),
    ("\u{ffff}", r"\u{ffff}"),
    ("漢字 नमस्ते", "漢字 नमस्ते"),
];

/// What an XML parser finds in the `text` elements.
fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

/// `None` if Graphviz is not installed.
fn graphviz(dot: &str) -> Option<String> {
    let mut command = Command::new("dot");
    command.arg("-Tsvg").stdin(Stdio::piped()).stdout(Stdio::piped());
    let Ok(mut child) = command.spawn() else {
        assert!(std::env::var_os("ATTRGRAM_REQUIRE_GRAPHVIZ").is_none(), "there is no `dot`");
        return None;
    };
    child.stdin.take().unwrap().write_all(dot.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{dot}");
    let svg = String::from_utf8(output.stdout).unwrap();
    Some(svg[svg.find("<svg").unwrap()..].replace("&#160;", " "))
}

#[test]
fn awkward_text_stays_text() {
    for (text, shown) in AWKWARD {
        let tree = words::parse(text).unwrap();
        let annotated = words::annotate(&tree).unwrap();
        let (view, ast) = (annotated.view().arrows(), Ast::node("", [Ast::leaf("id", text)]));
        let drawn = [graphviz(&view.to_dot()), graphviz(&ast.to_dot())].into_iter().flatten();
        for svg in drawn.chain([view.to_svg(), ast.to_svg()]) {
            assert!(texts(&svg).iter().any(|text| text.contains(shown)), "{shown} in {svg}");
        }
        let ascii = view.ascii().to_string();
        assert!(ascii.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')), "{ascii}");
        assert_eq!(ascii.lines().count(), tree.size());
    }
}

#[test]
fn a_picture_has_the_values_that_json_has() {
    let tree = decl::parse("int a, b").unwrap();
    let annotated = decl::annotate(&tree).unwrap();
    let view = annotated.view().only(["in", "type"]);
    let json: Value = serde_json::from_str(&view.to_json()).unwrap();
    let nodes = json["nodes"].as_array().unwrap().iter();
    let mut expected: Vec<_> = nodes
        .flat_map(|node| node["attributes"].as_object().unwrap())
        .map(|(name, value)| {
            format!("{}{name} = {}", if name == "in" { '↓' } else { '↑' }, value.as_str().unwrap())
        })
        .collect();
    let texts = texts(&view.to_svg());
    let rows = texts.windows(2).filter(|pair| pair[1].contains(" = "));
    let mut drawn: Vec<_> = rows.map(<[_]>::concat).collect();
    expected.sort();
    drawn.sort();
    assert_eq!(drawn, expected);
}

#[test]
fn arrows_follow_the_equations() {
    let tree = decl::parse("int a, b").unwrap();
    let annotated = decl::annotate(&tree).unwrap();
    let view = annotated.view().only(["in", "type"]);
    assert!(!view.to_dot().contains(":r0"));
    let view = view.arrows();
    let dot = view.to_dot();
    let arrows = dot.lines().filter_map(|line| line.trim().split_once(" [color"));
    // In pre-order, T is node 1, and the two Ls are 3 and 4.
    assert!(arrows.map(|(ends, _)| ends).eq(["n1:r0:e -> n3:r0:w", "n3:r0:w -> n4:r0:w"]));
    assert_eq!(view.to_svg().matches(r#"class="arrow "#).count(), 2);
}

#[test]
fn streams_give_the_same() {
    let tree = calc::parse("1+2$").unwrap();
    let annotated = calc::annotate(&tree).unwrap();
    let mut streamed = Vec::new();
    annotated.write_svg(&mut streamed).unwrap();
    annotated.write_dot(&mut streamed).unwrap();
    assert_eq!(streamed, (annotated.to_svg() + &annotated.to_dot()).into_bytes());
    assert!(annotated.write_svg(&mut [0; 10][..]).is_err());
}

#[test]
fn a_depth_limit_counts_what_it_leaves_out() {
    let tree = calc::parse("1+2$").unwrap();
    let annotated = calc::annotate(&tree).unwrap();
    let (view, note) = (annotated.view().depth(0), format!("… {} more", tree.size() - 1));
    assert_eq!(view.to_string(), format!("L  ↑val=3  {note}\n"));
    assert_eq!(texts(&view.to_svg()), ["L", "↑", "val = 3", &note]);
}

#[test]
fn deep_and_wide_trees_take_little_stack_and_linear_room() {
    const SIZE: usize = 5000;
    let check = || {
        let (deep, wide) = ("1+".repeat(SIZE) + "1$", "a,".repeat(SIZE) + "a");
        let (deep, wide) = (calc::parse(&deep).unwrap(), words::parse(&wide).unwrap());
        let (sum, list) = (calc::annotate(&deep).unwrap(), words::annotate(&wide).unwrap());
        for (view, size) in [(sum.view(), deep.size()), (list.view(), wide.size())] {
            let view = view.arrows().fold();
            for shown in [view.to_svg(), view.to_dot(), view.to_string()] {
                assert!((SIZE..700 * size).contains(&shown.len()));
            }
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn an_ast_too_large_for_memory_is_cut() {
    let double = |ast: Ast, _| Ast::node("+", [ast.clone(), ast]);
    let ast = (0..40).fold(Ast::leaf("id", "x"), double);
    let dot = ast.to_dot();
    let counts = dot.split("… ").skip(1).map(|rest| rest.split(' ').next().unwrap());
    let counts: Vec<usize> = counts.map(|count| count.parse().unwrap()).collect();
    let drawn = dot.matches("[label=").count() - counts.len();
    assert_eq!((drawn, drawn + counts.iter().sum::<usize>()), (100_000, ast.size()));
}
