//! The linter for Lua. Each verdict in the tables is that of `luac5.4 -p`.

#[path = "../../examples/lua/spec.rs"]
pub mod spec;

use spec::lua;

const ACCEPTED: &[&str] = &[
    "",
    "#!/usr/bin/lua",
    "\u{feff}# any first line\nreturn #arg",
    "x = [==[ ]] ]=] ]==] --[=[ ]] ]=] y = 1",
    "--[==x is a line comment\nx = 1",
    "x = 0xA.8p+1 + 3. + .5e-3 + 0x1e+1 .. 0x.1",
    "x = '\\z \r\n  \\\r\n\\x4f\\255\\2555\\u{7FFFFFFF}\\u{000000041}\\\\'",
    "f()\n(g).x = 1",
    "x = f\n(g)()",
    "f{}'s'[[l]]:m{1; 2, [3] = 4, x = 5,}",
    "x = -2 ^ -2 .. ~1 ~ 2 // 3 << 4 < 5 < 6",
    "for i = 1, 2 do i = 3 end",
    "local x <const> = {} x.y = 1 function x.f() end",
    "local x <const> = 1 local x = 2 x = 3",
    "do ::a:: end ::a::",
    "goto a local x ::a:: ; ::b::",
    "local x ::a:: local y goto a",
    "::a:: function f() ::a:: end",
    "repeat do goto a local x ::a:: end until true",
    "while x do break x = 1 end",
    "return ...;",
];

/// A text, and a part of its error.
const REJECTED: &[(&str, &str)] = &[
    ("\n#!/usr/bin/lua", "very start"),
    ("x = 1\n#!/usr/bin/lua", "unexpected \"#\""),
    ("\u{feff}\u{feff}", "unexpected character"),
    ("x = [==[ ]=]", "unclosed string"),
    ("--[[ x = 1", "unclosed comment"),
    ("x = 'a\nb'", "unclosed string"),
    ("x = 1\u{a0}", r#"unexpected character "\u{a0}""#),
    ("for i = 1, 3do end", "unexpected"),
    ("x = 0x", "malformed number"),
    ("x = 1e+", "malformed number"),
    ("x = '\\256'", "over 255"),
    ("x = '\\xg0'", "two hexadecimal digits"),
    ("x = '\\u{80000000}'", "over 7FFFFFFF"),
    ("x = '\\u{}'", "in braces"),
    ("x = = 1", "expected an expression"),
    ("if x then\n  f()\n", "the \"if\" on line 1 is not closed"),
    ("(x) = 1", "unexpected \"=\""),
    ("x", "unexpected end of input"),
    ("return 1 x = 2", "unexpected name"),
    ("x = {,}", "unexpected \",\""),
    ("function f(..., a) end", "unexpected \",\""),
    ("local x <const>= 1", "unexpected \">=\""),
    ("local x <close> function f() x = 1 end", "cannot assign"),
    ("local f <const> = 1 function f() end", "cannot assign"),
    ("::a:: ::a::", "already defined"),
    ("goto a local x ::a:: return", "into the scope"),
    ("do goto a end local function f() end ::a:: f()", "into the scope"),
    ("if x then break end", "outside a loop"),
    ("function f() return ... end", "does not take"),
];

#[test]
fn samples_meet_their_expectations() {
    for (sample, count) in [
        (include_str!("../../examples/lua/samples/scopes.lua"), 11),
        (include_str!("../../examples/lua/samples/jumps.lua"), 7),
        (include_str!("../../examples/lua/samples/checks.lua"), 6),
    ] {
        assert_eq!(lua::check_sample(sample), Ok(count));
        assert_eq!(lua::check_sample(&sample.replace('\n', "\r\n")), Ok(count));
    }
}

#[test]
fn it_accepts_what_luac_does() {
    for text in ACCEPTED {
        assert_eq!(lua::run(text).err(), None, "{text}");
    }
}

#[test]
fn it_rejects_what_luac_does() {
    for (text, part) in REJECTED {
        let error = lua::run(text).expect_err(text).to_string();
        assert!(error.contains(part), "{text}: {error}");
    }
}

#[test]
fn a_long_bracket_may_have_any_level() {
    let level = "=".repeat(1000);
    let text = format!("print [{level}[ ]{level}=] hidden() ]{level}] shown()");
    assert_eq!(Vec::from_iter(lua::run(&text).unwrap().globals), ["print", "shown"]);
}

#[test]
fn its_fixes_leave_nothing_to_report() {
    let mut text =
        String::from("local k <konst> = 1 ::top:: for i, v in next, {} do print(k, v) end");
    let error = lua::run(&text).unwrap_err();
    let codes = Vec::from_iter(error.diagnostics().iter().flat_map(|found| &found.code));
    assert_eq!(codes, ["attribute", "unused-label", "unused"]);
    for fix in error.diagnostics().iter().rev().map(|found| &found.fixes[0]) {
        text.replace_range(fix.span.range(), &fix.new_text);
    }
    assert_eq!(text, "local k <const> = 1  for _, v in next, {} do print(k, v) end");
    assert_eq!(lua::run(&text).unwrap().warnings(), []);
}
