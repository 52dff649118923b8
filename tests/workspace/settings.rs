//! A root's inputs from texts, as `agc --set` gives them.

use attrgram::__private::{Inspect, Language};

#[attrgram::grammar(workspace)]
mod greeting {
    #[derive(Clone, Debug)]
    pub struct Mark(char);

    // Its error cannot be printed.
    impl std::str::FromStr for Mark {
        type Err = ();

        fn from_str(text: &str) -> Result<Mark, ()> {
            text.parse().map(Mark).map_err(drop)
        }
    }

    rules! {
        token id = "[a-z]+";
        inh word: &'src str on S;
        inh gap: &'static str on S;
        inh times: usize on S;
        inh mark: Mark on S;
        syn said: String on S;
        S -> id { S.said = format!("{}{}{}{}", S.word.repeat(S.times), S.gap, id.text, S.mark.0); }
    }
}

#[attrgram::grammar]
mod opaque {
    rules! {
        inh cell: std::cell::Cell<&'src str> on S;
        inh list: Vec<u8> on S;
        syn length: usize on S;
        S -> "x" { S.length = S.cell.get().len() + S.list.len(); }
    }
}

fn with(language: Language, given: &str) -> Result<Language, String> {
    let pairs = given.split(' ').filter_map(|pair| pair.split_once('='));
    language.with_settings(&Vec::from_iter(pairs.map(|(name, text)| (name.into(), text.into()))))
}

#[test]
fn each_way_to_evaluate_gets_the_inputs() {
    let language = with(greeting::__language(), "word=ho gap=_ times=9 S.times=2 mark=!").unwrap();
    let runnable = language.runnable().unwrap();
    let mut shown = Vec::new();
    runnable
        .run("you", language.schema.outputs[0], &mut |_, value| shown.push(value.to_string()))
        .unwrap();
    runnable.inspect("you", &mut |view| shown.push(view.to_string()));
    let mut workspace = language.new_workspace().unwrap();
    workspace.set("a", "you ?");
    workspace.view("a", &mut |view| shown.push(view.to_string()));
    assert!(shown.len() == 3 && shown.iter().all(|text| text.contains("hoho_you!")), "{shown:?}");
}

#[test]
fn an_input_that_cannot_be_read_is_explained() {
    let refusal = |language, given| with(language, given).unwrap().runnable().err().unwrap();
    assert!(
        refusal(greeting::__language(), "word= gap= times=1 mark=ab")
            .contains("`Mark`, and \"ab\"")
    );
    assert!(refusal(greeting::__language(), "word= gap= mark=a").contains("--set times=VALUE"));
    assert!(refusal(opaque::__language(), "cell=a list=1").contains("only a Rust caller"));
}
