//! References, parameters, collections and lazy attributes.

use attrgram::grammar;

fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[grammar]
mod names {
    rules! {
        token id = r"[a-z][a-z0-9]*";
        token num = r"[0-9]+" { lexval: u64 = text.parse()? }

        context lookup(name: &'src str): Option<node::Decl> on Use;
        syn name: &'src str on Decl;
        syn table: std::collections::HashMap<&'src str, node::Decl> on Block;
        syn value: u64 on Decl, E, Use;
        syn values: Vec<u64> on P, Block;
        collect uses: Vec<node::Use> on Decl;
        lazy syn inverse: u64 on Decl;
        syn users: Vec<Vec<usize>> on P;
        syn decls: Vec<node::Decl> on Block;
        chain count: usize on P, Decl = 0;

        P -> Block {
            Block.lookup(name) = None;
            P.values = Block.values;
            P.users = Block.decls.iter().map(|d| d->uses.iter().map(|u| u->span.start).collect()).collect();
        }
        Block -> Decl ** ";" {
            Block.decls = Decl;
            Block.table = Decl.name.into_iter().zip(Decl).collect();
            Decl.lookup(name) = Block.table.get(name).copied().or_else(|| Block.lookup(name));
            Block.values = Decl.value;
        }
        Decl -> id "=" E {
            Decl.name = id.text;
            Decl.value = E.value;
            Decl.count = E.count + 1;
            Decl.inverse = { warning!(id, "inverted"); 100_u64.checked_div(E.value).ok_or("zero")? };
            if Decl.uses.is_empty() && id.text == "unused" { warning!(id, "never used") }
        }
        E -> num           { E.value = num.lexval; }
           | Use
           | "+" E1 E2     { E.value = E1.value + E2.value; }
           | "?" E1 E2 E3  { E.value = if E1.value != 0 { E2.value } else { E3.value }; }
           | "{" Block "}" { E.value = Block.values.last().copied().unwrap_or(0); }
           | "/" Use       { E.value = Use.lookup(Use.text).map_or(0, |d| d->inverse); }
        Use -> id {
            let decl: Option<node::Decl> = Use.lookup(id.text);
            Use.value = decl.map_or(0, |d| d->value);
            match decl {
                Some(d) => d->uses += Use,
                None => error!(id, "no `{}`", id.text),
            }
        }
    }
}

#[test]
fn uses_are_bound_and_collected_in_source_order() {
    let output = names::run("a = + b b; b = { b = 2; c = + b d }; d = 5; e = b").unwrap();
    assert_eq!(output.values, [14, 7, 5, 7]);
    assert_eq!(output.users, [vec![], vec![6, 8, 48], vec![32], vec![]]);
    assert_eq!(output.count, 6);
}

#[test]
fn a_check_that_contributes_reports_once() {
    let error = names::run("unused = x").unwrap_err().to_string();
    assert_eq!(error.lines().count(), 2, "{error}");
    assert!(error.contains("1:1: ") && error.contains("1:10: no `x`"), "{error}");
}

#[test]
fn a_cycle_names_its_instances() {
    let error = names::run("a = b;\nb = a").unwrap_err().to_string();
    let expected = "1:5: a value depends on itself: Use.value at 1:5, which needs Decl.value at 2:1, \
        which needs E.value at 2:5, which needs Use.value at 2:5, which needs Decl.value at 1:1, \
        which needs E.value at 1:5, which needs the first";
    assert_eq!(error, expected);
}

#[test]
fn a_branch_not_taken_closes_no_cycle() {
    assert_eq!(names::run("a = ? 1 4 b; b = a").unwrap().values, [4, 4]);
}

#[test]
fn a_lazy_attribute_runs_only_where_it_is_read() {
    assert!(names::run("a = 0").unwrap().warnings().is_empty());
    assert_eq!(names::run("a = 5; b = / a").unwrap().warnings().len(), 1);
    assert_eq!(names::run("a = 0; b = / a").unwrap_err().to_string(), "1:1: zero");
}

#[test]
fn an_annotated_tree_answers_later_questions() {
    let annotated = names::annotate(&names::parse("a = 0; b = 4; c = a").unwrap()).unwrap();
    assert!(!annotated.to_string().contains("inverse"));
    let decls: Vec<_> = annotated.nodes::<names::node::Decl>().collect();
    assert_eq!(decls[0].inverse().unwrap_err().to_string(), "1:1: zero");
    assert_eq!(decls[0].inverse().unwrap_err().to_string(), "1:1: zero");
    assert_eq!(decls[1].inverse(), Ok(&25));
    assert!(annotated.to_string().contains("↑inverse=25"));
    assert!(annotated.late_diagnostics().iter().any(|found| found.column == 8));

    let only_use = annotated.nodes::<names::node::Use>().next().unwrap();
    assert_eq!(annotated.get(only_use.lookup("b").unwrap().unwrap()).value(), &4);
    assert!(annotated.to_string().contains("↓lookup(b)=Some("), "{annotated}");
}

#[grammar]
mod hops {
    rules! {
        inh next: Option<node::Item> on Item;
        syn distance: usize on S, Item;

        S -> Item+ {
            let items: Vec<node::Item> = Item;
            Item.next = items.get(Item.index + 1).copied();
            S.distance = items[0]->distance;
        }
        Item -> "." { Item.distance = Item.next.map_or(0, |next| next->distance + 1); }
              | "!" { Item.distance = "!".parse()?; }
    }
}

#[test]
fn a_million_remote_reads_fit_a_small_stack() {
    on_small_stack(|| {
        assert_eq!(hops::run(&".".repeat(1_000_001)).unwrap().distance, 1_000_000);
        assert_eq!(
            hops::run(&(".".repeat(20_000) + "!")).unwrap_err().diagnostics()[0].column,
            20_001
        );
    });
}

#[grammar(limits(arguments = 50))]
mod calls {
    rules! {
        token num = r"[0-9]+" { lexval: u64 = text.parse()? }

        syn fib(n: u64): u64 on S;
        syn value: u64 on S;

        S -> num {
            S.fib(n) = if n < 2 { n } else { S.fib(n - 1) + S.fib(n - 2) };
            S.value = S.fib(num.lexval);
        }
    }
}

#[test]
fn calls_are_remembered_and_limited() {
    assert_eq!(calls::run("50").unwrap().value, 12_586_269_025);
    assert_eq!(
        calls::run("60").unwrap_err().to_string(),
        "1:1: S.fib at 1:1 asks for itself with new arguments more than 50 times over, \
         for S.value at 1:1; if that is meant, raise `#[grammar(limits(arguments = ...))]`"
    );
}

/// Each letter adds to the total of the next, by what it has itself.
#[grammar]
mod relay {
    rules! {
        inh next: Option<node::Item> on Item;
        collect received: Vec<usize> on Item;
        syn totals: Vec<Vec<usize>> on S;

        S -> Item+ {
            let items: Vec<node::Item> = Item;
            Item.next = items.get(Item.index + 1).copied();
            S.totals = Item.received;
        }
        Item -> "v" { if let Some(next) = Item.next { next->received += 1 + Item.received.iter().sum::<usize>(); } }
              | "c" { if Item.received.is_empty() { Item->received += 0; } }
    }
}

#[test]
fn an_item_may_need_the_collection_but_a_condition_may_not() {
    assert_eq!(relay::run("vvv").unwrap().totals, [vec![], vec![1], vec![2]]);
    let error = relay::run("vc").unwrap_err().to_string();
    assert!(error.starts_with("1:2: Item.received at 1:2 is read to decide"), "{error}");
}
