//! Finds the files that a spec's file brings in, by `mod name;` or by an `include` macro.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::LitStr;
use syn::ext::IdentExt;

/// Each place where rustc may look, from the spec's folder, with the file that is there.
pub type Companions = BTreeMap<PathBuf, Option<Vec<u8>>>;

/// Some tokens, and where the paths in them start.
#[derive(Clone)]
struct Scope {
    tokens: TokenStream,
    /// For `include!`.
    file_folder: PathBuf,
    /// For `#[path]`.
    path_folder: PathBuf,
    /// For `mod name;`.
    module_folder: PathBuf,
}

impl Scope {
    fn of_file(text: &str, file_folder: &Path, module_folder: PathBuf) -> Scope {
        // rustc will say what is wrong with a file that has no tokens.
        let tokens = text.parse().unwrap_or_default();
        let file_folder = file_folder.to_owned();
        Scope { tokens, path_folder: file_folder.clone(), file_folder, module_folder }
    }
}

/// A file that is named, and the folder of its modules if it is Rust.
type Mention = (PathBuf, Option<PathBuf>);

/// It reads tokens and not syntax, so it also sees into equations and other macros' arguments.
pub fn find(folder: &Path, text: &str) -> Companions {
    let mut found = Companions::new();
    let mut scanned = HashSet::new();
    let mut scopes = vec![Scope::of_file(text, Path::new(""), PathBuf::new())];
    while let Some(scope) = scopes.pop() {
        for (name, modules) in mentions(&scope, &mut scopes) {
            let path = folder.join(&name);
            let bytes = path.is_file().then(|| fs::read(&path).ok()).flatten();
            if let (Some(bytes), Some(modules)) = (&bytes, modules)
                && let Ok(text) = str::from_utf8(bytes)
                && scanned.insert(path.canonicalize().unwrap_or(path))
            {
                scopes.push(Scope::of_file(text, parent(&name), modules));
            }
            found.insert(name, bytes);
        }
    }
    found
}

/// The files named outside any brackets. What is in brackets is added to `inner`.
fn mentions(scope: &Scope, inner: &mut Vec<Scope>) -> Vec<Mention> {
    use TokenTree::{Group, Ident, Punct};
    let own_folder = |file: PathBuf| (file.clone(), Some(parent(&file).to_owned()));
    let tokens = Vec::from_iter(scope.tokens.clone());
    let mut found = Vec::new();
    let mut path = None::<PathBuf>;
    for end in 1..=tokens.len() {
        match &tokens[..end] {
            [.., Ident(word), Ident(name), Punct(_)] if word == "mod" => match path.take() {
                Some(path) => found.push(own_folder(path)),
                None => {
                    let folder = scope.module_folder.join(name.unraw().to_string());
                    found.push((folder.with_extension("rs"), Some(folder.clone())));
                    found.push(own_folder(folder.join("mod.rs")));
                }
            },
            [.., Ident(word), Ident(name), Group(body)] if word == "mod" => {
                let named = || scope.module_folder.join(name.unraw().to_string());
                let module_folder = path.take().unwrap_or_else(named);
                let tokens = body.stream();
                let path_folder = module_folder.clone();
                inner.push(Scope { tokens, path_folder, module_folder, ..scope.clone() });
            }
            [.., Ident(word), Punct(_), Group(arguments)]
                if ["include", "include_str", "include_bytes"].iter().any(|name| word == name) =>
            {
                let name = arguments.stream().into_iter().next().and_then(string);
                let file = name.map(|name| scope.file_folder.join(name));
                found.extend(
                    file.map(|f| if word == "include" { own_folder(f) } else { (f, None) }),
                );
            }
            [.., Group(group)] => {
                if group.delimiter() == Delimiter::Bracket
                    && let [Ident(key), Punct(_), value] = &Vec::from_iter(group.stream())[..]
                    && key == "path"
                {
                    path = string(value.clone()).map(|name| scope.path_folder.join(name));
                }
                inner.push(Scope { tokens: group.stream(), ..scope.clone() });
            }
            _ => {}
        }
    }
    found
}

fn string(token: TokenTree) -> Option<String> {
    syn::parse2::<LitStr>(token.into()).ok().map(|literal| literal.value())
}

pub fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}
