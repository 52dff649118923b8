//! Which nodes of a dump are kept, and their new numbers.

#[attrgram::grammar(parser = none)]
pub mod gcc {
    use std::rc::Rc;

    /// The nodes of a section, in order.
    type All = Rc<[node::Node]>;

    /// What to keep.
    #[derive(Clone, Copy, Debug)]
    pub struct Rules<'src> {
        /// The base name of the source file.
        pub source: &'src str,
        /// The published rules, and not the amended ones.
        pub is_literal: bool,
    }

    impl Rules<'_> {
        fn is_root(self, kind: &str, file: Option<&str>, is_body: bool) -> bool {
            let is_own = file == Some(self.source);
            match (self.is_literal, kind) {
                (true, "var_decl") => is_own,
                (true, _) => ["real_cst", "parm_decl", "nop_expr", "modify_expr"].contains(&kind),
                (false, _) => is_own || is_body,
            }
        }

        /// `chain` leads on to every other declaration, and of a library only the interface is wanted.
        fn follows(self, file: Option<&str>, edge: &str) -> bool {
            let key = edge.split([' ', ':']).next().unwrap_or_default();
            let is_foreign = file.is_some_and(|file| file != self.source);
            self.is_literal
                || key != "chain" && (!is_foreign || ["name", "type", "scpe"].contains(&key))
        }
    }

    /// The number in `@7` or `type: @7`.
    fn number(text: &str) -> usize {
        text.rsplit('@').next().and_then(|digits| digits.parse().ok()).unwrap_or(0)
    }

    fn target(all: &All, edge: &str) -> Option<node::Node> {
        all.get(number(edge).wrapping_sub(1)).copied()
    }

    rules! {
        token title = r";; Function .*";
        token label = r"@[0-9]+";
        token kind = r"[a-z_]+";
        token file = r"[^: ]+\.[a-z]+";
        token edge = r"[a-z0-9 ]+: @[0-9]+";

        context rules: Rules<'src> on Section, Node;
        inh all: All on Node;
        inh position: usize on Node;
        /// Whether it is the top of a function's body.
        inh is_body: bool on Node;
        syn is_root: bool on Node;
        /// The nodes that it keeps, if it is kept.
        syn followed: Box<[node::Node]> on Node;
        /// The nodes that keep it, if they are kept.
        collect keepers: Vec<node::Node> on Node;
        circular syn kept: bool on Node = false;
        /// How many nodes have been kept so far.
        chain count: u32 on Section, Node = 0;
        syn renumbered: Option<u32> on Node;
        /// The new number of each node.
        syn numbers: Vec<Option<u32>> on Section;

        Section -> title? Node* as section {
            let all: All = Node.into();
            let is_function: bool = title.text.is_some();
            Node.all = all;
            Node.position = Node.index + 1;
            Node.is_body = is_function && Node.index == 0;
            Section.numbers = Node.renumbered;
        }
        Node -> label kind file? edge* as node {
            Node.is_root = Node.rules.is_root(kind.text, file.text, Node.is_body);
            Node.followed = edge.text.iter()
                .filter(|text| Node.rules.follows(file.text, text))
                .filter_map(|text| target(&Node.all, text))
                .collect();
            for next in &Node.followed { next->keepers += Node; }
            Node.kept = Node.is_root || Node.keepers.iter().any(|keeper| keeper->kept);
            Node.count = Node.count + u32::from(Node.kept);
            Node.renumbered = Node.kept.then_some(Node.count + 1);

            ensure!(number(label.text) == Node.position, label, "expected @{} here", Node.position);
            for edge {
                ensure!(target(&Node.all, edge.text).is_some(), edge, "there is no such node; the dump may be cut short");
            }
        }
    }
}
