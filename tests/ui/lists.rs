use attrgram::grammar;

#[grammar]
mod cycle_through_a_list {
    rules! {
        inh width: usize on Cell;
        syn size: usize on Cell;

        Row -> Cell ++ "," {
            let widest: usize = Cell.size.into_iter().max().unwrap_or(0);
            Cell.width = widest;
        }
        Cell -> "x" { Cell.size = Cell.width; }
    }
}

#[grammar]
mod cycle_through_a_chain {
    rules! {
        chain offset: usize on Field;

        Record -> Field+ { Field.offset = Field.offset; }
        Field -> "x"
    }
}

#[grammar]
mod no_equation_for_the_elements {
    rules! {
        inh position: usize on Arg;

        Call -> "(" Arg ** "," ")"
        Arg -> "x" { ensure!(Arg.position < 9, Arg, "too many"); }
    }
}

#[grammar]
mod too_many_optional_parts {
    rules! {
        S -> "a"? "b"? "c"? "d"? "e"? "f"? "g"? "h"? "i"? "j"? "k"*
    }
}

#[grammar]
mod not_a_list {
    rules! {
        S -> A B* { for A { } ..B }
        A -> "a"
        B -> "b"
    }
}

#[grammar]
mod a_list_is_not_its_element {
    rules! {
        syn val: u32 on S, A;

        S -> A* { S.val = A.val; }
        A -> "a" { A.val = 1; }
    }
}

fn main() {}
