//! The crate that rust-analyzer is asked about.

use attrgram::grammar;

#[grammar(extensible)]
pub mod demo {
    #[derive(Clone)]
    pub struct Term(pub i64);

    pub fn twice(number: i64) -> i64 {
        number * 2
    }

    fn to_quote(_opener: &str, rest: &str) -> Result<Option<usize>, &'static str> {
        Ok(Some(rest.find('`').ok_or("unclosed")? + 1))
    }

    rules! {
        /// A whole number.
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        token comma = ",";
        skip "`" then to_quote;
        soft comma;
        describe Sum "a sum";

        /// What it comes to.
        syn val: i64 on Sum, E, Term;
        syn name: String on E;
        context in: u8 on Term = 0;
        syn scaled(factor: u16): u64 on Term;
        syn last: node::Term on E;
        syn count: usize on Sum, Term = 0, merge |a, b| a + b;
        syn boxed: Term on Term;

        Sum -> E ((";" | comma) Term)* {
            let base: i64 = E.val;
            Sum.val = base + Term.val.iter().sum::<i64>() + E.last->val;
            Term.in = Term.index as u8;
            for Term { ensure!(Term.val > 0, Term, "{} is small", Term.text); %hover Term, "{}", Term.count; }
            %declares E as "variable";
            %refers E to [E.last, E.last];
        }

        /// An expression.
        E -> E1 op:"+" Term as add {
            E.val = E1.val + twice(Term.val);
            E.name = E1.name.to_uppercase() + op.text;
            E.last = Term;
        }
           | Term { E.val = Term.scaled(2) as i64; E.name = String::new(); E.last = Term; }

        Term -> num as number {
            Term.val = num.lexval + i64::from(Term.in);
            Term.scaled(by) = u64::from(by.pow(2));
            Term.boxed = Term(num.lexval);
        }
    }
}

#[grammar(extends(demo))]
pub mod more {
    rules! {
        Term -> "-" Term1 {
            child Copy: E = build::add(build::add(todo!(), Term1), build::number("1"));
            Term.val = -Term1.val + Copy.val;
            Term.scaled(by) = Term1.scaled(by);
            Term.boxed = Term1.boxed;
        }
    }
}

pub fn total(text: &str) -> Option<i64> {
    Some(demo::run(text).ok()?.val)
}
