//! Runs the passes in order.

pub use attrgram_format::record::MAX_PRODUCTIONS;
use proc_macro2::TokenStream;
use syn::ext::IdentExt;
use syn::{Attribute, Item, ItemMod};

use crate::analysis::{self, Analysis, Class};
use crate::bases::{self, Base, Module};
use crate::fault::{Fault, Faults, Place};
use crate::front::{self, Front};
use crate::model::{Grammar, Layer};
use crate::notation::{self, Options, strings};
use crate::resolve::{self, Part};
use crate::{clashes, lower, plan, slips};

/// All that could be found out about a spec.
pub struct Compiled {
    /// The module without its `rules!` blocks.
    pub module: ItemMod,
    /// The arguments of its attribute.
    pub options: Options,
    /// The lowered grammar, if there is one. After an error it may lack productions and rules.
    pub grammar: Option<Grammar>,
    /// Its class and schedule, unless an error leaves them in doubt. A circular grammar has them.
    pub analysis: Option<Analysis>,
    /// Its lexer and parser, unless they are at fault.
    pub front: Option<Front>,
    /// The errors and warnings, in source order.
    pub faults: Vec<Fault>,
    /// No token, production or precedence line was refused, whatever else was.
    pub has_whole_syntax: bool,
    /// The generated items would lack no declaration, and clash with none of the user's.
    pub(crate) has_interface: bool,
    inherited: Vec<(usize, Module)>,
    own: Module,
}

impl Compiled {
    /// Whether the spec is refused.
    pub fn has_errors(&self) -> bool {
        self.faults.iter().any(|fault| fault.is_error)
    }

    /// What its own `rules!` blocks hold.
    pub(crate) fn blocks(&self) -> &[TokenStream] {
        &self.own.blocks
    }

    /// What an extension of it needs, if it is `extensible`.
    pub fn base(&self) -> Option<Base> {
        if !self.options.extensible {
            return None;
        }
        let mut own = self.own.clone();
        if let Some(grammar) = &self.grammar {
            let demand = self.checked().map(|(_, analysis, _)| &analysis.demand);
            let equations = grammar.equations.iter().zip(plan::lazy_readers(grammar, demand));
            let lazy = equations.filter(|(e, lazy)| *lazy && e.layer == grammar.own_layer());
            own.lazy = lazy.map(|(equation, _)| equation.serial).collect();
            own.lazy.sort_unstable();
        }
        let inherited = self.inherited.iter().map(|(_, module)| module.clone());
        Some(Base { modules: inherited.chain([own]).collect() })
    }

    /// The results of all the passes, if the spec is accepted. Under `parser = none` it has no front.
    pub fn checked(&self) -> Option<(&Grammar, &Analysis, Option<&Front>)> {
        let all = (self.grammar.as_ref()?, self.analysis.as_ref()?, self.front.as_ref());
        (!self.has_errors()).then_some(all)
    }
}

/// Checks the spec `#[grammar(arguments)] module`.
///
/// The passes go on after an error, so that one run finds all the faults, but leave out those that
/// might only follow from another.
pub fn compile(arguments: TokenStream, module: ItemMod) -> Compiled {
    compile_extension(arguments, module, &[])
}

/// The same, given one base for each path in its `extends(...)`.
pub fn compile_extension(arguments: TokenStream, module: ItemMod, bases: &[Base]) -> Compiled {
    let mut faults = Faults::default();
    let options = Options::read(arguments.clone(), &mut faults);
    let key = if options.extensible { bases::key(&arguments, &module) } else { 0 };
    let name = module.ident.unraw().to_string();
    let blocks = vec![];
    let lazy = vec![];
    let inherited = bases::distinct(bases);
    let keys = inherited.iter().map(|(_, base)| base.key).collect();
    let own = Module { name, key, bases: keys, lazy, arguments, blocks };
    let grammar = None;
    let analysis = None;
    let front = None;
    let mut compiled = Compiled {
        module,
        options,
        grammar,
        analysis,
        front,
        faults: vec![],
        has_whole_syntax: false,
        has_interface: false,
        inherited,
        own,
    };
    if let Some(path) = compiled.options.extends.get(bases.len()) {
        faults.error(Place::of(path), "the source of this base was not given");
    } else {
        passes(&mut compiled, &mut faults);
    }
    compiled.faults = faults.0;
    compiled.faults.sort_by_cached_key(|fault| fault.place.first.start());
    compiled
}

/// Fills in `compiled`, and gives `None` where it can go no further.
fn passes(compiled: &mut Compiled, faults: &mut Faults) -> Option<()> {
    let Compiled { module, options, inherited, own, .. } = compiled;
    let options_read = faults.errors() == 0;
    let place = Place::from(module.ident.span());

    // Eliminates tokens: what is left is a tree of declarations.
    own.blocks = take_blocks(module, faults)?;
    let mut parts = bases::parts(inherited, options, faults);
    let name = own.name.clone();
    let bases = (0..parts.len()).collect();
    let layer = Layer { name, key: own.key, place, bases, via: 0, lazy: vec![] };
    parts.push(Part {
        layer,
        options: options.clone(),
        rules: notation::read(&own.blocks, faults),
        functions: functions(module),
    });
    // A declaration that could not be read would be missed wherever it is used.
    let incomplete = parts.iter().any(|part| part.rules.incomplete);
    let first_semantic = faults.0.len();
    let mut doubtful = Faults::default();
    let semantic = if incomplete { &mut doubtful } else { &mut *faults };

    // Eliminates names, restated productions, and the syntax of lists and options.
    let resolved = resolve::resolve(&parts, semantic)?;
    let count = resolved.grammar.productions.len();
    if count > MAX_PRODUCTIONS {
        let message =
            format!("this grammar has {count} productions, and the most is {MAX_PRODUCTIONS}");
        faults.error(place, message).note("each list and each option counts as two more");
        return None;
    }
    let whole_syntax = options_read && resolved.whole_syntax;

    // Eliminates bodies, chains, and the equations that need not be written.
    let grammar = compiled.grammar.insert(lower::lower(resolved, semantic));

    // Eliminates what is well formed, but was meant otherwise.
    slips::check_equations(module, grammar, semantic);
    let rules = &parts.last()?.rules;
    let is_whole = whole_syntax && !incomplete;
    let misread = slips::signs::check(rules, grammar, is_whole, first_semantic, faults);
    if is_whole {
        slips::files::check(grammar, options, faults);
    }
    let has_bad_type = slips::types::check(module, grammar, faults);
    let grammar = &*grammar;

    if !incomplete && !misread {
        // Eliminates cycles. One among some of the rules is real, but no other verdict would be.
        let whole_rules = faults.errors() == 0;
        let analysis = analysis::analyse(grammar, options.on_demand, whole_syntax, faults);
        compiled.analysis = (whole_rules || analysis.class == Class::Circular).then_some(analysis);

        // Eliminates ambiguity, among tokens and among productions.
        if whole_syntax {
            compiled.front = front::build(grammar, faults);
        } else {
            front::check_tokens(grammar, faults);
        }
    }
    let clashes = clashes::report(module, grammar, faults);
    compiled.has_whole_syntax = is_whole;
    compiled.has_interface = !clashes && !incomplete && !misread && !has_bad_type;
    Some(())
}

fn functions(module: &ItemMod) -> Vec<syn::ItemFn> {
    let items = module.content.iter().flat_map(|(_, items)| items);
    items
        .filter_map(|item| if let Item::Fn(own) = item { Some(own.clone()) } else { None })
        .collect()
}

/// Takes the `rules!` blocks out of the module, and gives what they hold.
fn take_blocks(module: &mut ItemMod, faults: &mut Faults) -> Option<Vec<TokenStream>> {
    let Some((_, items)) = &mut module.content else {
        let name = &module.ident;
        faults
            .error(name.span(), "`#[grammar]` cannot read a module from another file")
            .help(format!("write `#[grammar] mod {name} {{ rules! {{ ... }} }}` in that file"));
        return None;
    };
    let module_is_skipped = module.attrs.iter().any(strings::is_skip);
    let mut blocks = vec![];
    items.retain_mut(|item| match item {
        Item::Macro(block) if block.mac.path.is_ident("rules") => {
            let is_allowed = |a: &&Attribute| a.path().is_ident("doc") || strings::is_skip(a);
            for attribute in block.attrs.iter().filter(|a| !is_allowed(a)) {
                faults
                    .error(
                        Place::of(attribute),
                        "only doc comments and `#[rustfmt::skip]` can stand on a `rules!` block",
                    )
                    .help("put this attribute on the module");
            }
            if !module_is_skipped && !block.attrs.iter().any(strings::is_skip) {
                strings::warn_of_line_breaks(&block.mac.tokens, faults);
            }
            blocks.push(std::mem::take(&mut block.mac.tokens));
            false
        }
        _ => true,
    });
    Some(blocks)
}
