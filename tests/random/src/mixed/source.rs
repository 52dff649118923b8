//! Writes a mixed spec in the notation.

use super::spec::*;

/// The names of the nonterminals.
pub const NAMES: [&str; SYMBOLS] = ["S", "A", "B", "C", "D"];

/// What every spec has. `Verdict` is the computed child of a check that judges.
const COMMON: &str = r#"
    token num = r"[0-9]+" { value: V = number(text)? }
    syn word: &'static str on Verdict;
    Verdict -> "even" as even { Verdict.word = "even"; } | "odd" as odd { Verdict.word = "odd"; }
"#;

/// How much of a spec a module holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    /// All of it.
    Whole,
    /// All of it, with the `on` lists of the extension.
    Widened,
    /// The early attributes and productions.
    Base,
    /// The rest.
    Extension,
}

impl Layer {
    fn has(self, is_in_base: bool) -> bool {
        match self {
            Layer::Whole | Layer::Widened => true,
            Layer::Base => is_in_base,
            Layer::Extension => !is_in_base,
        }
    }
}

impl Spec {
    /// The text of a module.
    pub fn source(&self, name: &str, options: &str, layer: Layer) -> String {
        let mut rules = String::new();
        for attribute in 0..self.attributes.len() {
            rules += &self.declaration(attribute, layer);
        }
        for (id, production) in self.productions.iter().enumerate() {
            rules += &Body { spec: self, production, id }.production(layer);
        }
        if layer.has(true) {
            rules += COMMON;
        }
        format!(
            "#[attrgram::grammar({options})]\n#[allow(deprecated, unused)]\nmod {name} {{\n\
             use attrgram_random::mixed::value::*;\nrules! {{\n{rules}}}\n}}\n"
        )
    }

    /// The name of an attribute.
    pub fn name(&self, attribute: usize) -> String {
        format!("{:?}{attribute}", self.attributes[attribute].kind).to_lowercase()
    }

    fn declaration(&self, id: usize, layer: Layer) -> String {
        let Attribute { kind, is_circular, initial, on, also_on } = &self.attributes[id];
        let name = self.name(id);
        let circular = if *is_circular { "circular " } else { "" };
        let head = match kind {
            Kind::Synthesized | Kind::Merge => format!("{circular}syn {name}: V"),
            Kind::Lazy => format!("lazy syn {name}: V"),
            Kind::Function => format!("syn {name}(key: u64): V"),
            Kind::Context => format!("{circular}context {name}: V"),
            Kind::Chain => format!("{circular}chain {name}: V"),
            Kind::ReverseChain => format!("{circular}reverse chain {name}: V"),
            Kind::Collection => format!("collect {name}: Vec<V>"),
        };
        let tail = match kind {
            Kind::Lazy | Kind::Function | Kind::Collection => String::new(),
            Kind::Merge => format!(" = V({initial}), merge compose"),
            _ => format!(" = V({initial})"),
        };
        let list = |symbols: &[usize]| join(symbols.iter().map(|&s| NAMES[s].to_string()), ", ");
        let mut text = String::new();
        if layer.has(id < self.base_attributes) {
            text += &format!("    {head} on {}{tail};\n", list(on));
        }
        if matches!(layer, Layer::Extension | Layer::Widened) && !also_on.is_empty() {
            text += &format!("    {head} on {};\n", list(also_on));
        }
        text
    }
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

struct Body<'a> {
    spec: &'a Spec,
    production: &'a Production,
    id: usize,
}

impl Body<'_> {
    fn production(&self, layer: Layer) -> String {
        let is_in_base = self.id < self.spec.base_productions;
        let is_new = layer.has(is_in_base);
        let has = |attribute| layer.has(is_in_base && attribute < self.spec.base_attributes);
        let mut statements = vec![];
        if is_new && let Some(computed) = &self.production.computed {
            statements.push(self.computed(computed));
        }
        for equation in &self.production.equations {
            if has(equation.attribute) {
                statements.push(self.equation(equation));
            }
        }
        for check in &self.production.checks {
            if has(last_attribute(check)) {
                statements.push(self.check(check));
            }
        }
        if !is_new && statements.is_empty() {
            return String::new();
        }
        let name = if is_new { format!(" as p{}", self.id) } else { String::new() };
        let body: String = statements.iter().map(|line| format!("        {line}\n")).collect();
        format!("    {} -> {}{name} {{\n{body}    }}\n", self.name(0), self.right_side())
    }

    fn right_side(&self) -> String {
        let mut parts: Vec<_> = self.production.items.iter().map(|item| self.item(item)).collect();
        if self.production.form != Form::Bare {
            let at = usize::from(self.production.form == Form::LeftRecursive);
            parts.insert(at, format!("\"p{}\" num", self.id));
            // No input has a verdict, but this makes its productions reachable.
            parts.push(if self.id == 0 { "\")\" Verdict?" } else { "\")\"" }.to_string());
        }
        parts.join(" ")
    }

    fn item(&self, item: &Item) -> String {
        match item {
            Item::Symbol(id) => {
                format!("{}:{}", self.name(*id), NAMES[self.production.occurrences[*id].symbol])
            }
            Item::List { repeat, items, .. } => {
                let element = match &items[..] {
                    [only @ Item::Symbol(_)] => self.item(only),
                    _ => format!("({})", join(items.iter().map(|item| self.item(item)), " ")),
                };
                let repeat = match repeat {
                    Repeat::Optional => "?",
                    Repeat::Star => "*",
                    Repeat::Plus => "+",
                    Repeat::SeparatedStar => " ** \";\"",
                    Repeat::SeparatedPlus => " ++ \";\"",
                };
                format!("\"[\" {element}{repeat} \"]\"")
            }
        }
    }

    fn name(&self, occurrence: usize) -> String {
        match self.production.occurrences[occurrence].role {
            Role::Left => NAMES[self.production.symbol()].to_string(),
            Role::Computed => "W".to_string(),
            Role::Child | Role::Original => format!("x{occurrence}"),
        }
    }

    fn computed(&self, computed: &Computed) -> String {
        let symbol = NAMES[self.production.occurrences[computed.occurrence].symbol];
        let choice = self.expression(&computed.choice, None);
        let [even, odd] = computed.trees.each_ref().map(|tree| self.template(tree));
        let forward = if computed.forwards { " ..W;" } else { "" };
        format!("child W: {symbol} = if is_even({choice}) {{ {even} }} else {{ {odd} }};{forward}")
    }

    fn template(&self, template: &Template) -> String {
        match template {
            Template::Copy(position) => {
                let occurrences = self.production.items[*position].occurrences();
                join(occurrences.into_iter().map(|id| self.name(id)), ", ")
            }
            Template::Build { production, number, arguments } => {
                let mut parts: Vec<_> = arguments.iter().map(|part| self.template(part)).collect();
                let form = self.spec.productions[*production].form;
                parts.insert(usize::from(form == Form::LeftRecursive), format!("\"{number}\""));
                format!("build::p{production}({})", parts.join(", "))
            }
        }
    }

    fn equation(&self, Equation { occurrence, attribute, value }: &Equation) -> String {
        let target = self.attribute(Place::Occurrence(*occurrence), *attribute, "key");
        format!("{target} = {};", self.expression(value, Some(*occurrence)))
    }

    fn check(&self, check: &Check) -> String {
        let left = self.name(0);
        let element = if let Action::WarnForEach(id) = check.action { Some(id) } else { None };
        let value = self.expression(&check.value, element);
        match check.action {
            Action::Warn => format!("{{ let found = {value}; warning!({left}, \"{{found}}\"); }}"),
            Action::WarnForEach(id) => {
                let each = self.name(id);
                format!("for {each} {{ let found = {value}; warning!({each}, \"{{found}}\"); }}")
            }
            Action::Contribute(place, attribute) => {
                let target = match place {
                    Place::Root => "root".to_string(),
                    Place::Occurrence(id) => self.name(id),
                };
                let name = self.spec.name(attribute);
                format!(
                    "{{ let item = {value}; if is_kept(&item) {{ {target}->{name} += item; }} }}"
                )
            }
            Action::Judge => format!(
                "child Z: Verdict = if is_even({value}) {{ build::even() }} else {{ build::odd() }}; \
                 warning!({left}, \"{{}}\", Z.word);"
            ),
        }
    }

    fn expression(&self, expression: &Expression, element: Option<usize>) -> String {
        let reads = expression.reads.iter().map(|read| self.digest(read, element, "1"));
        let mut value = format!("mix({}, &[{}])", expression.salt, join(reads, ", "));
        if let Some(feedback) = &expression.feedback {
            let sets = feedback.iter().map(|read| format!("union({})", self.read(read, None, "")));
            value = format!("grow({value}, &[{}])", join(sets, ", "));
        }
        if expression.is_risky {
            value = format!("risky({value})?");
        }
        let mut statements = String::new();
        if let Some((condition, lazy)) = &expression.probe {
            let condition = self.digest(condition, element, "");
            let lazy = self.digest(lazy, element, "probe");
            statements += &format!("let probe = {condition}; if is_kept(&V(probe)) {{ {lazy}; }} ");
        }
        if expression.is_noisy {
            let left = self.name(0);
            statements += &format!("let value = {value}; ");
            statements += &format!("if is_kept(&value) {{ warning!({left}, \"{{value}}\"); }} ");
            value = "value".to_string();
        }
        if statements.is_empty() { value } else { format!("{{ {statements}{value} }}") }
    }

    fn digest(&self, read: &Read, element: Option<usize>, argument: &str) -> String {
        let function = if self.spec.is_unordered(read) { "unordered" } else { "digest" };
        format!("{function}({})", self.read(read, element, argument))
    }

    fn read(&self, read: &Read, element: Option<usize>, argument: &str) -> String {
        match *read {
            Read::Number => "num.value".to_string(),
            Read::Argument => "V(key)".to_string(),
            Read::Index => {
                format!("V({}.index as u64)", self.name(element.expect("an index has an element")))
            }
            Read::Attribute { place, attribute, is_borrowed } => {
                let borrow = if is_borrowed { "&" } else { "" };
                format!("{borrow}{}", self.attribute(place, attribute, argument))
            }
        }
    }

    fn attribute(&self, place: Place, attribute: usize, argument: &str) -> String {
        let mut name = self.spec.name(attribute);
        if self.spec.attributes[attribute].kind == Kind::Function {
            name += &format!("({argument})");
        }
        match place {
            Place::Root => format!("root->{name}"),
            Place::Occurrence(id) => format!("{}.{name}", self.name(id)),
        }
    }
}

/// The latest attribute that a check names, which decides its layer.
fn last_attribute(check: &Check) -> usize {
    let mut last = if let Action::Contribute(_, attribute) = check.action { attribute } else { 0 };
    for read in &check.value.reads {
        if let Read::Attribute { attribute, .. } = read {
            last = last.max(*attribute);
        }
    }
    last
}
