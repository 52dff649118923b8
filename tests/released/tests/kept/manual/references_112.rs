#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod nullable {
    rules! {
        token name = r"[A-Z]";

        context rules: Vec<node::Rule> on Rule;
        syn left: &'src str on Rule;
        circular syn is_nullable: bool on Rule = false;
        syn answers: Vec<bool> on Grammar;

        Grammar -> Rule* {
            let all: Vec<node::Rule> = Rule;
            Rule.rules = all;
            Grammar.answers = Rule.is_nullable;
        }
        Rule -> left:name "=" right:name* ";" {
            Rule.left = left.text;
            Rule.is_nullable = right.text.iter().all(|symbol| {
                Rule.rules.iter().any(|rule| rule->left == *symbol && rule->is_nullable)
            });
        }
    }
}

assert_eq!(nullable::run("A = B A; B = A; B = ; ")?.answers, [false, false, true]);
Ok::<(), attrgram::Error>(())
}
