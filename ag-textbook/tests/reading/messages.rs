//! Each slip gets one message, at its place, with a way to mend it.

use attrgram_textbook::read::read;

/// Each case is a text with its faulty part between `«` and `»`, a part of the message, and a part of the help.
#[track_caller]
fn assert_faults(is_error: bool, cases: &[(&str, &str, &str)]) {
    let mut wrong = vec![];
    for (marked, message, help) in cases {
        let (definition, faults) = read(&marked.replace(['«', '»'], ""));
        let place = marked.find('«').unwrap()..marked.find('»').unwrap() - '«'.len_utf8();
        let is_right = matches!(&faults[..], [fault] if fault.span.range() == place
            && fault.message.contains(message)
            && fault.help.as_ref().is_some_and(|text| text.contains(help)));
        if !is_right || definition.is_none() != is_error {
            wrong.push(format!("{marked}\n{faults:?}\n"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn errors_on_the_page() {
    assert_faults(
        true,
        &[
            ("«»A title", "no production", "E -> E1 + T"),
            ("E «\\to» T", "LaTeX", "as it is displayed"),
            ("| P | R |\n|--|--|\n| «$»E → T$ | |", "LaTeX", "as it is displayed"),
            ("S -> a «/*» b", "not closed", "*/"),
            ("S -> a { S.v = 4 «//» a.val }", "may start a comment", "`div`"),
            ("S -> a\nS «=>» b", "not the arrow", "`->`"),
            ("«my list -> a»", "one name before", "`<` and `>`"),
            ("«S = a { print 1 }»\nS -> b", "no production", "Name -> symbols"),
            ("S -> a\n  «add the name to the table»", "sentence", "`//`"),
            ("S -> a   «add the name»", "rule in prose", "`//`"),
            ("S -> a {print 1}\nInput: «2+3»", "neither", "starts with `|`"),
            ("S -> a\n  «b c»", "neither", "in braces"),
        ],
    );
}

#[test]
fn errors_in_productions() {
    assert_faults(
        true,
        &[
            ("S -> a «{» print 1\nS -> b { print 2 }", "not closed", "`'{'`"),
            ("S -> a «}»", "closes nothing", "`'}'`"),
            ("S -> «'»a", "not closed", "same line"),
            ("S -> a «->» b", "already has an arrow", "quotes"),
            ("S -> a t = «a.val»", "among the symbols", "`{ }`"),
            ("S -> a «print»('a')", "may start a rule", "`'print'`"),
            ("S -> 0«S1» | 1", "with a subscript", "`S_1`"),
            ("S -> 0 | «...» | 9", "dots", "`digit`"),
            ("S -> «<S>»", "but `S` has", "alike"),
            ("«%start» S\nS -> a", "no declaration", "first production"),
            ("«%left»\nS -> a", "no terminal", "%left + -"),
            ("%left «''»\nS -> a", "no terminal", "'+'"),
            ("%left «S»\nS -> a", "nonterminal", "operators"),
            ("%left a\n%right «a»\nS -> a", "already has", "%prec"),
            ("S -> a «%prec»", "needs a terminal", "UMINUS"),
            ("S -> a %prec «u»", "no precedence", "%right u"),
            ("%left a\nS -> a %prec a «%prec» a", "already has", "keep one"),
            ("«%first x»\nS -> a", "number", "%first 1"),
            ("%first 1\n«%first 2»\nS -> a", "second", "keep one"),
            ("«%token a [0-9]»\nS -> a", "between slashes", "/[0-9]+/"),
            ("%token a «/x*/»\nS -> a", "empty string", "`+`"),
            ("%token a «/(/»\nS -> a", "invalid", "`\\`"),
            ("%token «S» /x/\nS -> a", "has productions", "either"),
            ("%token a /x/\n%token «a» /y/\nS -> a", "already has", "`|`"),
        ],
    );
}

#[test]
fn errors_in_the_syntax_of_rules() {
    assert_faults(
        true,
        &[
            ("S -> a { «$»$ = $1 }", "means nothing", "E.val = E1.val"),
            ("S -> a  S.v = x «|» y", "means nothing", "`||`"),
            ("S -> a  S.v = a.val«.»w", "means nothing", "no fields"),
            ("S -> a  S.v = 1 «#» one", "means nothing", "`//`"),
            ("S -> a { S.v = p«->»q }", "arrow", "own"),
            ("S -> a  S.v = f«(»1\n  S.w = 2", "not closed", "close it"),
            ("S -> a  S.v = 1«)»", "closes nothing", "leave it out"),
            ("S -> a «{ + a }»", "no rule", "recursive"),
            ("S -> a { S.v = 1 «+» }", "missing after", "complete"),
            ("S -> a { S.v = f(1«;» 2) }", "inside brackets", "commas"),
            ("S -> a { S.v = 1 «2» }", "operator or a `;`", "`||`"),
            ("S -> a { S.v = 1; «*» 2 }", "cannot start", "X.a = value"),
            ("S -> a { S.v = 1 + «*» 2 }", "cannot stand", "a value is"),
            ("S -> a { S.v = 1 «:=» 2 }", "cannot stand", "can be set"),
            ("S -> a { S.v = «if» true then 1 }", "not complete", "else b"),
            ("S -> a { if true then f(1); f(2) «else» f(3) }", "no `if`", "`{ }`"),
            ("S -> a\n if true then\n   f(1)\n   «f(2)»", "indented", "`{ }`"),
            ("S -> a { if a.val«<-»1 then f(1) }", "`<-`", "`< -`"),
            ("S -> a { S.v = 1 < 2 «<» 3 }", "comparison", "and"),
            ("S -> a { gen(x «:=» 1) }", "cannot stand", "quotes"),
            ("S -> a { «while (a.val) f»(1) }", "not a rule", "no loops"),
            ("function «f = 1»\nS -> a", "helper", "square(x)"),
            ("S -> a\nfunction f() = 1\n«S.v» = 1", "after a helper", "above or below"),
            ("S -> a   «v(S) = 1»", "not a rule", "`E.val = 1`"),
            ("S -> a { «a.val == 1» }", "not a rule", "Predicate:"),
            ("S -> { «S» }", "not a rule", "`'{'`"),
        ],
    );
}

#[test]
fn errors_in_names() {
    assert_faults(
        true,
        &[
            ("E -> E + a { E.v = «E1.v» + E1.v }", "no `E1`", "`E -> E1 + a`"),
            ("E -> Term { E.v = «term.v» }\nTerm -> a", "no `term`", "`Term`"),
            ("E -> a { E.v = «T.v» }", "no `T`", "its own production"),
            ("N -> L . L { N.v = «L.v» + L.v }\nL -> a", "more than once", "`N -> L1 . L2`"),
            ("E -> E + a { «E.v» = E.v + 1 }", "more than once", "`E -> E1 + a`"),
            ("E -> E + E { «E.v» = E.v } | a { E.v = 1 }", "more than once", "subscripts"),
            (
                "D -> L { L.i = 1 }\nL -> L , a { «L.i» = L.i } | a",
                "more than once",
                "`L -> L1 , a`",
            ),
            ("S -> id id { print(«id») }", "more than once", "id1 id2"),
            ("S -> A { print(«A») }\nA -> a", "nonterminal", "`A.val`"),
            ("S -> id { print(«id.type») }", "no attribute", "lookup"),
            ("S -> id { print(«id.lexme») }", "no attribute", "`lexeme`"),
            ("S -> a { b = 1 } | b { print(«b») }", "both a variable", "b.lexeme"),
            ("S -> id { print(«id.type»); id.type = 1 }", "before it is set", "first"),
            ("S -> a { S.v = 1 «=» 2 }", "may compare", "`==`"),
            ("S -> a { gen(x «=» 1) }", "would compare", "quotes"),
            ("S -> a { f(1 «2») }", "comma", "`gen`"),
            ("S -> a { «backpatch(1)» }", "takes 2 arguments", "M.instr"),
            ("function f(x) = x\nS -> a { «f()» }", "takes 1 argument,", "parameters"),
            ("S -> a { S.v = «a.val(2)» }", "cannot be called", "operator"),
            ("function f() = «S.v»\nS -> a", "cannot read", "argument"),
            ("function f() = 1\nfunction «f»() = 2\nS -> a", "already a helper", "`if`"),
            ("function f(x, «x») = 1\nS -> a", "already a parameter", "own name"),
            ("S -> id { p := lookup(id.name); if «p ≠ nil» then f(p) }", "never gives", "top.get"),
            (
                "S -> A { A.v = 1 }\nA -> a { «A.v» = 2 }",
                "both synthesized and inherited",
                "two attributes",
            ),
            ("S -> a { S.v = 1; «S.v = 2» }", "set twice", "if ... else"),
            ("S -> A { print(«A.vall», A.vall) }\nA -> a { A.val = 1 }", "no rule sets", "`A.val`"),
            ("S -> A\nA -> a { print(«A.in») }", "no rule sets", "right side"),
        ],
    );
}

#[test]
fn warnings() {
    assert_faults(
        false,
        &[
            ("S -> a\n«What does it print for this input?»", "left out", "`//`"),
            ("«E1» -> E + a\nE -> a", "of its own", "on the left"),
            ("E -> a «E'»", "read as `E`", "productions"),
            ("S -> «abcS» | a", "one terminal", "blanks"),
            ("S -> «<t>»", "no productions", "quotes"),
            ("expr -> «exrp» + a", "no productions", "`expr`"),
            ("E -> «T» { E.val = T.val }", "no productions", "%token T"),
            ("%left «+»\nS -> a", "in no production", "spell it"),
            ("%token «b» /x/\nS -> a", "in no production", "spell it"),
            ("S -> «relop» { print(relop.op) }", "own spelling", "%token relop"),
            ("S -> A ; { print(A.v) }\nA -> a { A.v = 1 } | «b c»", "does not set `A.v`", "A.v = "),
            ("S -> «A» ; | A { A.i = 1 }\nA -> a { print(A.i) }", "does not set `A.i`", "A.i = "),
            ("S -> a { «S.vla» = 1 } | b { S.val = 1 } | c { S.val = 2 }", "never read", "`S.val`"),
            ("S -> a { S.val = «S.vall» }", "--set", "`S.val`"),
            ("S -> id { «id.val» = 1 }", "will not see", "addtype"),
            ("S -> a { n = «n» + 1 }", "first value", "n = 0"),
            ("S -> { n = 0 } A { print(n) }\nA -> a { «n = 1» }", "nothing reads", "share"),
            ("S -> a { «prnt(1)» }", "only makes a term", "`print`"),
            ("S -> a { offset = 1; print(«ofset») }", "constant", "`offset`"),
            ("S -> a { f(«interger», integer, integer) }", "constant", "`integer`"),
            ("S -> a { print(«width» * 2) }", "no number", "width = 4"),
            ("S -> a { print(«look»-up(1)) }", "no number", "function look-up"),
            ("S -> num { S.val = «num» }", "is a text", "num.lexval"),
            ("S -> id { Predicate: id.name = array(«s», 1) }", "does not match", "apart"),
        ],
    );
}
