use attrgram::grammar;

#[grammar(extensible)]
mod base {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }

        syn val: i64 on S, E;
        inh scale: i64 on E;

        S -> E { E.scale = 1; }
        E -> "(" E1 E2 ")" { E1.scale = E.scale; E2.scale = E.scale; E.val = E1.val + E2.val; }
           | num { E.val = E.scale * num.lexval; }
    }
}

#[grammar(extends(base))]
mod lacks_an_attribute {
    rules! {
        E -> "zero"
    }
}

#[grammar(extends(base))]
mod misses_a_production {
    rules! {
        syn depth: usize on E;

        E -> num { E.depth = 0; }
    }
}

#[grammar(extends(base), extensible)]
mod negated {
    rules! {
        E -> num { override E.val = -num.lexval; }
    }
}

#[grammar(extends(base), extensible)]
mod doubled {
    rules! {
        E -> num { override E.val = 2 * num.lexval; }
    }
}

#[grammar(extends(negated, doubled))]
mod clash_on_an_equation {}

#[grammar(extends(base), extensible)]
mod prefix {
    rules! {
        E -> "-" E1 { ..E1 }
    }
}

#[grammar(extends(base), extensible)]
mod postfix {
    rules! {
        E -> E1 "!" { ..E1 }
    }
}

#[grammar(extends(prefix, postfix))]
mod clash_in_the_parser {}

#[grammar(extends(base))]
mod closes_a_cycle {
    rules! {
        S -> E { override E.scale = E.val; }
    }
}

#[grammar(extends(base), extensible)]
mod named {
    rules! {
        syn name: String on E;

        E -> num { E.name = num.text.into(); }
           | "(" E1 E2 ")" { E.name = E1.name; }
    }
}

#[grammar(extends(base), extensible)]
mod one {
    rules! {
        E -> "one" { E.val = E.scale; }
    }
}

#[grammar(extends(named, one))]
mod neither_knows_the_other {}

#[grammar(extensible)]
mod rooted {
    rules! {
        syn end: usize on S;

        S -> "a" { S.end = root->span.end; }
    }
}

#[grammar(extends(rooted), start = T)]
mod moves_the_root {
    rules! {
        T -> S S
    }
}

#[grammar]
mod closed {
    rules! {
        S -> "a"
    }
}

#[grammar(extends(closed))]
mod not_extensible {}

fn main() {}
