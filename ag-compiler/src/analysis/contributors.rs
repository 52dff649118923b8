//! Which computed children can hold a check that adds to a collection.
//!
//! To find its contributors, a collection makes those children and no others. So in
//! `child W: Out = if P.uses.is_empty() { build::dead() } else { build::live() };` the tree may
//! depend on `uses`, as long as neither `dead` nor `live` adds to it.

use proc_macro2::{TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::{Block, Expr, Stmt, Token};

use crate::model::{AttributeId, Equation, Grammar, ProductionId, Role, SymbolId, SymbolKind};
use crate::notation::escape::plain;

/// What a built tree can be made of, as far as its equation's text shows.
#[derive(Default)]
struct Contents {
    /// Nodes that a constructor makes.
    productions: Vec<ProductionId>,
    /// Any tree at all of these symbols.
    symbols: Vec<SymbolId>,
}

/// The locals of the computed children in which something may add to the collections of this name.
pub fn children(grammar: &Grammar, name: &str) -> Vec<AttributeId> {
    let mut children = vec![];
    // By production: its own node adds, or one of its computed children does.
    let mut adds = grammar.productions.table(false);
    for (id, rule) in grammar.rules() {
        let Some(equation) = grammar.equation(rule) else { continue };
        if equation.contributes.iter().any(|added| added == name) {
            adds[grammar.productions[id].written] = true;
        }
        if let Role::Child(at) = grammar.attributes[rule.target.attribute].role {
            let symbol = grammar.productions[id].occurrences[at].symbol;
            children.push((id, rule.target.attribute, contents(grammar, equation, symbol)));
        }
    }
    // By symbol: something in one of its trees adds.
    let mut holds = grammar.symbols.table(false);
    let mut found = vec![];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (id, production) in grammar.productions.iter_enumerated() {
            let below =
                production.parsed().any(|(_, child)| !child.is_original && holds[child.symbol]);
            if (adds[id] || below) && !holds[production.lhs()] {
                holds[production.lhs()] = true;
                changed = true;
            }
        }
        for (production, local, contents) in &children {
            let may_add = contents.productions.iter().any(|&id| adds[id])
                || contents.symbols.iter().any(|&symbol| holds[symbol]);
            if may_add && !found.contains(local) {
                found.push(*local);
                adds[*production] = true;
                changed = true;
            }
        }
    }
    found
}

fn contents(grammar: &Grammar, equation: &Equation, symbol: SymbolId) -> Contents {
    let mut reader = Reader { grammar, contents: Contents::default() };
    match syn::parse2::<Expr>(equation.code.clone()) {
        Ok(expr) if !has_return(equation.code.clone()) => reader.expr(&expr, symbol),
        _ => reader.contents.symbols.push(symbol),
    }
    reader.contents
}

fn has_return(code: TokenStream) -> bool {
    code.into_iter().any(|token| match token {
        TokenTree::Group(group) => has_return(group.stream()),
        TokenTree::Ident(word) => word == "return",
        _ => false,
    })
}

struct Reader<'a> {
    grammar: &'a Grammar,
    contents: Contents,
}

impl Reader<'_> {
    /// Reads an expression that gives trees of `symbol`. What it cannot follow may be any of them.
    fn expr(&mut self, expr: &Expr, symbol: SymbolId) {
        if self.follow(expr, symbol).is_none() {
            self.contents.symbols.push(symbol);
        }
    }

    fn follow(&mut self, expr: &Expr, symbol: SymbolId) -> Option<()> {
        match expr {
            Expr::Paren(inner) => self.expr(&inner.expr, symbol),
            Expr::Block(inner) if inner.label.is_none() => self.block(&inner.block, symbol)?,
            Expr::If(choice) => {
                self.block(&choice.then_branch, symbol)?;
                self.expr(&choice.else_branch.as_ref()?.1, symbol);
            }
            Expr::Match(choice) => choice.arms.iter().for_each(|arm| self.expr(&arm.body, symbol)),
            Expr::MethodCall(call) if call.method == "at" => self.expr(&call.receiver, symbol),
            Expr::Path(path) if path.path.is_ident("None") => {}
            Expr::Macro(call) if call.mac.path.is_ident("vec") => {
                let list = Punctuated::<Expr, Token![,]>::parse_terminated;
                let elements = call.mac.parse_body_with(list).ok()?;
                elements.iter().for_each(|element| self.expr(element, symbol));
            }
            Expr::Call(call) => {
                let Expr::Path(function) = &*call.func else { return None };
                let path: Vec<String> =
                    function.path.segments.iter().map(|segment| plain(&segment.ident)).collect();
                match &path[..] {
                    [only] if only == "Some" => self.expr(call.args.first()?, symbol),
                    [module, name] if module == "build" => self.constructor(name, &call.args)?,
                    _ => return None,
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn block(&mut self, block: &Block, symbol: SymbolId) -> Option<()> {
        let Some(Stmt::Expr(last, None)) = block.stmts.last() else { return None };
        self.expr(last, symbol);
        Some(())
    }

    fn constructor(&mut self, name: &str, arguments: &Punctuated<Expr, Token![,]>) -> Option<()> {
        let is_named = |id: &ProductionId| {
            self.grammar.productions[*id].name.as_ref().is_some_and(|(own, _)| own.text == name)
        };
        let production = self.grammar.productions.ids().find(is_named)?;
        self.contents.productions.extend(self.grammar.productions.ids().filter(is_named));
        for (argument, symbol) in arguments.iter().zip(parameters(self.grammar, production, 1)) {
            if self.grammar.symbols[symbol].is_nonterminal() {
                self.expr(argument, symbol);
            }
        }
        Some(())
    }
}

/// The symbols for which a constructor takes arguments, from occurrence `first` on.
fn parameters(grammar: &Grammar, production: ProductionId, first: usize) -> Vec<SymbolId> {
    let mut symbols = vec![];
    for (_, child) in grammar.productions[production].parsed().filter(|&(at, _)| at >= first) {
        let symbol = &grammar.symbols[child.symbol];
        match &symbol.kind {
            SymbolKind::Literal(_) | SymbolKind::Layout(_) | SymbolKind::Error
                if !child.is_chosen => {}
            SymbolKind::Group(group) => {
                symbols.extend(parameters(grammar, symbol.productions[1], group.first_member()));
            }
            _ => symbols.push(child.symbol),
        }
    }
    symbols
}
