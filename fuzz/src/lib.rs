//! The languages that the fuzzers share, so that each is compiled once.

#[path = "../../tests/common/definitions.rs"]
pub mod definitions;
#[path = "../../examples/lua/spec.rs"]
pub mod lua;
#[path = "../../examples/proto/spec.rs"]
pub mod proto;
#[path = "../../examples/python/spec.rs"]
pub mod python;
#[path = "../../examples/sql/spec.rs"]
pub mod sql;

use attrgram::__private::AnyWorkspace;

/// A spec with a workspace, and texts to start from.
pub struct Language {
    pub new_workspace: fn() -> Box<dyn AnyWorkspace>,
    pub samples: &'static [&'static str],
}

const LANGUAGES: [Language; 3] = [
    Language {
        new_workspace: || Box::new(definitions::definitions::Workspace::new()),
        samples: &definitions::SAMPLES,
    },
    Language {
        new_workspace: || Box::new(lua::lua::Workspace::new()),
        samples: &[
            include_str!("../../examples/lua/samples/checks.lua"),
            include_str!("../../examples/lua/samples/jumps.lua"),
            "local a, b = 1, f(2)\nrepeat local c = a until c\nprint(b)\n",
            "local function f(x, ...)\n  for i = 1, x do goto on; ::on:: end\n  return f\nend\n",
        ],
    },
    Language {
        new_workspace: || Box::new(proto::proto::Workspace::new()),
        samples: &[
            include_str!("../../examples/proto/samples/shop/money.proto"),
            include_str!("../../examples/proto/samples/mistakes/third.proto"),
            "package p; import public 'b'; message M { q.N n = 1; E e = 2; enum E { X = 0; } }",
            "package q; import 'c'; message N { map<int32, p.M> m = 1; oneof o { N n = 2; } }",
        ],
    },
];

/// Reads a fuzzer's input as a language and a seed for each step, so that a mutation changes one step.
pub fn script(data: &[u8]) -> Option<(&'static Language, impl Iterator<Item = u64>)> {
    let (&choice, rest) = data.split_first()?;
    let seeds = rest.as_chunks().0.iter().map(|&pair| u64::from(u16::from_le_bytes(pair)));
    Some((&LANGUAGES[usize::from(choice) % LANGUAGES.len()], seeds))
}
