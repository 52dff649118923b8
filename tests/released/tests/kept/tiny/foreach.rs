//! New syntax, which forwards to the base's and so needs no equation for any pass.

/// Adds `for x in list { ... }`.
///
/// The loop's own variables are `_list` and `_index`, so a program should not use those names.
#[attrgram::grammar(extends(tiny_base::base), extensible)]
pub mod foreach {
    rules! {
        S -> "for" id "in" E Block {
            child Plain: S = {
                let list = || build::variable("_list").at(E.span);
                let index = || build::variable("_index");
                build::nested(build::block(vec![
                    build::declare("_list", E),
                    build::declare("_index", build::number("0")),
                    build::while_loop(
                        build::less(index(), build::length(list())),
                        build::block(vec![
                            build::declare(id, build::item(list(), index())),
                            build::nested(Block),
                            build::assign("_index", build::sum(index(), build::number("1"))),
                        ]),
                    ),
                ]))
            };
            ..Plain
        }
    }
}
