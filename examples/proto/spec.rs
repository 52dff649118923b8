//! Names in Protocol Buffers, proto2 and proto3:
//! `agc eval examples/proto/spec.rs FOLDER --extension proto --attr types`.
//!
//! All the files are one tree. No environment is handed down it: a name asks its file, and the file
//! asks those that it imports. The syntax comes first, and each later block restates only the
//! productions that matter to it. Options are parsed, but only `default` is checked.

mod names;

#[attrgram::grammar(files)]
pub mod proto {
    use std::collections::{BTreeMap, BTreeSet};

    use super::names::{Kind, Wanted, first_of_each, integer, join, json_key, outer, outwards};

    /// What a full name, such as `shop.Order.Line`, stands for.
    #[derive(Clone, PartialEq)]
    pub struct Symbol {
        pub full_name: String,
        pub kind: Kind,
        pub def: node::Def,
    }

    impl std::fmt::Debug for Symbol {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "{} at {:?}", self.full_name, self.def)
        }
    }

    // Syntax. No word is reserved, so `message message { string string = 1; }` is right.
    #[rustfmt::skip]
    rules! {
        token id = r"[A-Za-z_][A-Za-z0-9_]*";
        token int = r"[1-9][0-9]*|0[0-7]*|0[xX][[:xdigit:]]+";
        token float = r"([0-9]+\.[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+";
        token string = r#""([^"\\\n]|\\.)*"|'([^'\\\n]|\\.)*'"#;
        skip r"//[^\n]*";
        skip r"/\*([^*]|\*+[^*/])*\*+/";

        soft "syntax" "import" "public" "weak" "package" "option" "message" "enum" "service" "extend";
        soft "optional" "required" "repeated" "group" "map" "oneof" "reserved" "extensions" "to" "max";
        soft "rpc" "returns" "stream" "double" "float" "bytes" "bool" "string";
        soft "int32" "int64" "uint32" "uint64" "sint32" "sint64" "fixed32" "fixed64" "sfixed32" "sfixed64";
        describe id "a name";
        describe Type "a type";

        Program -> File*
        File    -> Syntax? Top*
        Syntax  -> "syntax" "=" Text ";"
        Top     -> Import | "package" Package ";" | Message | Enum | Service | Extend | Filler
        Import  -> "import" how:("public" | "weak")? Text ";"
        Package -> Def | Package1 "." Def

        Message -> "message" Def Body
        Body    -> "{" Member* "}"
        Member  -> Field | Oneof | Message | Enum | Extend | Reserved | Filler
                 | "extensions" Range ++ "," Options? ";"
        Field   -> Label? Type Def "=" int Options? ";"
                 | Label? "group" Def "=" int Options? Body
                 | "map" "<" key:Type "," Type ">" Def "=" int Options? ";"
        Label   -> "optional" | "required" | "repeated"
        Oneof   -> "oneof" Def "{" Choice+ "}"
        Choice  -> Field | "option" Setting ";"
        Extend  -> "extend" Name "{" Field+ "}"

        Enum     -> "enum" Def "{" Variant* "}"
        Variant  -> Def "=" "-"? int Options? ";" | Reserved | Filler
        Reserved -> "reserved" Range ++ "," ";" | "reserved" Text ++ "," ";"
        Range    -> Bound | Bound1 "to" Bound2 | Bound "to" "max"
        Bound    -> "-"? int

        Service  -> "service" Def "{" Method* "}"
        Method   -> "rpc" Def Payload1 "returns" Payload2 Ending | Filler
        Payload  -> "(" "stream"? Name ")"
        Ending   -> ";" | "{" Filler* "}"

        Type   -> Name | Scalar
        Scalar -> "double" | "float" | "bytes" | "bool" | "string" | "int32" | "int64" | "uint32" | "uint64"
                | "sint32" | "sint64" | "fixed32" | "fixed64" | "sfixed32" | "sfixed64"
        Def    -> id
        Name   -> Use | "." Use | Name1 "." Use
        Use    -> id

        Filler   -> "option" Setting ";" | ";"
        Options  -> "[" Setting ++ "," "]"
        Setting  -> Key "=" Constant
        Key      -> KeyPart ++ "."
        KeyPart  -> id | "(" "."? id ++ "." ")"
        Constant -> id | "-" id | "-"? (int | float) | Text | "{" Piece* "}"
        Piece    -> (id | int | float | string | ":" | "," | ";" | "." | "-" | "/" | "[" | "]" | "<" | ">")
                  | "{" Piece1* "}"
        Text     -> string+;

        syn value: String on Text;

        Text -> string+ {
            // A token that a repair inserted has no quotes to take off.
            Text.value = string.text.iter().filter_map(|text| text.get(1..text.len().max(1) - 1)).collect();
        }
    }

    // Imports.
    #[rustfmt::skip]
    rules! {
        syn files: BTreeMap<&'src str, node::File> on Program;
        syn file_named(name: String): Option<node::File> on Program;
        /// The file that a node is in.
        context unit: node::File on Import, Def, Use;
        syn imports: Vec<node::Import> on File, Top, Import = vec![], merge |mut all, more| { all.extend(more); all };
        syn target: Option<node::File> on Import;
        syn is_public: bool on Import;
        syn imported: Vec<node::File> on File;
        /// The files whose names an importer of this one gets. Imports may form a cycle.
        circular syn exported: BTreeSet<node::File> on File = BTreeSet::new();
        /// Whether every path of imports from here ends. Only other files are searched for a cycle.
        circular syn is_grounded: bool on File = false;
        circular syn reaches(goal: node::File): bool on File = false;

        Program -> File* {
            Program.files = { File.file }.into_iter().zip(File).collect();
            Program.file_named(name) = Program.files.get(name.as_str()).copied();
        }
        File -> Syntax? Top* {
            Top.unit = File;
            File.imported = File.imports.iter().filter_map(|import| import->target).collect();
            File.exported = {
                let public = File.imports.iter().filter(|import| import->is_public);
                let passed_on = public.filter_map(|import| import->target).flat_map(|file| file->exported);
                passed_on.chain([File]).collect()
            };
            File.is_grounded = File.imported.iter().all(|file| file->is_grounded);
            File.reaches(goal) = File == goal || File.imported.iter().any(|file| file->reaches(goal));

            let firsts: BTreeMap<Option<node::File>, node::Import> = first_of_each(File.imports.iter().map(|&own| (own->target, own)));
            for import in File.imports {
                let first = firsts[&import->target];
                if let Some(target) = import->target && first != import {
                    error!(import, "`{}` is imported twice", target->file;
                           code("twice"), label(first, "already imported here"), fix(import, "", "remove it"));
                }
            }
        }
        Import -> "import" how:("public" | "weak")? Text ";" {
            Import.imports = vec![Import];
            Import.target = root->file_named(Text.value);
            Import.is_public = how.text == Some("public");
            match Import.target {
                None => error!(Text, "there is no file `{}`", Text.value; code("no-file")),
                Some(target) if !target->is_grounded && target->reaches(Import.unit) => {
                    error!(Text, "`{}` imports itself", Import.file; code("cycle"));
                }
                Some(_) => {}
            }
        }
    }

    // Declarations. Each has a full name, which is that of its scope and then its own.
    #[rustfmt::skip]
    rules! {
        context scope: String on Def, Name;
        inh kind: Kind on Def;
        syn full_name: String on Def, Package;
        syn packages: Vec<node::Package> on Top = vec![];
        syn symbols: Vec<Symbol> on Program, File, Def = vec![], merge |mut all, more| { all.extend(more); all };
        syn table: BTreeMap<String, Symbol> on Program, File;
        /// The first declaration of a full name, in any file or in this one.
        syn declared(full_name: String): Option<Symbol> on Program, File;
        /// The full names of the messages and enums, a line for each.
        syn types: String on Program;

        Program -> File* {
            Program.table = first_of_each(Program.symbols.iter().map(|own| (own.full_name.clone(), own.clone())));
            Program.declared(full_name) = Program.table.get(&full_name).cloned();
            Program.types = {
                let types = Program.table.values().filter(|own| Wanted::Type.admits(own.kind));
                Vec::from_iter(types.map(|own| own.full_name.as_str())).join("\n")
            };
        }
        File -> Syntax? Top* {
            let packages: Vec<node::Package> = Top.packages.concat();
            Top.scope = packages.first().map_or(String::new(), |package| package->full_name);
            File.table = first_of_each(File.symbols.iter().map(|own| (own.full_name.clone(), own.clone())));
            File.declared(full_name) = File.table.get(&full_name).cloned();
            for &later in packages.iter().skip(1) {
                error!(later, "a file can have only one package"; code("twice"), label(packages[0], "the first"));
            }
        }
        Top -> "package" Package ";"  { Top.packages = vec![Package]; }

        // `package a.b;` declares both `a` and `a.b`.
        Package -> Def               { Def.kind = Kind::Package; Def.scope = String::new(); }
                 | Package1 "." Def  { Def.kind = Kind::Package; Def.scope = Package1.full_name;
                                       Package.full_name = Def.full_name; }

        Message -> "message" Def Body               { Def.kind = Kind::Message; Body.scope = Def.full_name; }
        Service -> "service" Def "{" Method* "}"    { Def.kind = Kind::Service; Method.scope = Def.full_name; }
        // These two open no scope: as in C++, the values of an enum are declared beside it.
        Enum    -> "enum" Def "{" Variant* "}"      { Def.kind = Kind::Enum; }
        Oneof   -> "oneof" Def "{" Choice+ "}"      { Def.kind = Kind::Oneof; }
        Variant -> Def "=" "-"? int Options? ";"    { Def.kind = Kind::Value; }
        Method  -> "rpc" Def Payload1 "returns" Payload2 Ending  { Def.kind = Kind::Method; }
        Field   -> Label? Type Def "=" int Options? ";"          { Def.kind = Kind::Field; }
                 | Label? "group" Def "=" int Options? Body      { Def.kind = Kind::Group; Body.scope = Def.full_name; }
                 | "map" "<" key:Type "," Type ">" Def "=" int Options? ";"  { Def.kind = Kind::Map; }

        Def -> id {
            Def.full_name = join(&Def.scope, id.text);
            Def.symbols = {
                let symbol = |(name, kind): (String, Kind)| Symbol { full_name: join(&Def.scope, &name), kind, def: Def };
                Def.kind.declares(id.text).into_iter().map(symbol).collect()
            };
            for own in Def.symbols {
                let Some(first) = root->declared(own.full_name.clone()) else { continue };
                let is_reopened = own.kind == Kind::Package && first.kind == Kind::Package;
                if first.def == Def || is_reopened {
                    continue;
                }
                let (name, earlier) = (own.full_name, first.def);
                if own.kind == Kind::Value {
                    error!(id, "`{name}` is declared twice"; code("twice"), label(earlier, "first as {}", first.kind),
                           note("the values of an enum are declared beside it, and not inside it"));
                } else {
                    error!(id, "`{name}` is declared twice"; code("twice"), label(earlier, "first as {}", first.kind));
                }
            }
        }
    }

    // Uses. Only the first part of `A.B.C` is searched for, from the innermost scope outwards. The
    // rest must be inside what that finds, even if an `A` further out would have had it.
    #[rustfmt::skip]
    rules! {
        /// The other files whose names this one may use.
        syn seen: BTreeSet<node::File> on File;
        syn visible(full_name: String): Option<Symbol> on File;
        inh wanted: Wanted on Name, Use;
        /// Where it is looked for, the innermost first.
        inh scopes: Vec<String> on Use;
        syn symbol: Option<Symbol> on Type, Name, Use = None;

        File -> Syntax? Top* {
            File.seen = File.imported.iter().flat_map(|file| file->exported).collect();
            File.visible(full_name) = { File.declared(full_name.clone()) }
                .or_else(|| File.seen.iter().find_map(|file| file->declared(full_name.clone())));
        }

        Type    -> Name                          { Name.wanted = Wanted::Type; }
        Payload -> "(" "stream"? Name ")"        { Name.wanted = Wanted::Message; }
        Extend  -> "extend" Name "{" Field+ "}"  { Name.wanted = Wanted::Message; }

        Name -> Use            { Use.scopes = outwards(&Name.scope).map(String::from).collect(); }
              | "." Use        { ..Use; Use.scopes = vec![String::new()]; }
              | Name1 "." Use  { ..Use; Name1.wanted = Wanted::Scope;
                                 Use.scopes = Name1.symbol.iter().map(|outer| outer.full_name.clone()).collect(); }

        Use -> id {
            let candidates: Vec<String> = Use.scopes.iter().map(|scope| join(scope, id.text)).collect();
            let found: Option<Symbol> = {
                let all = || candidates.iter().filter_map(|name| Use.unit->visible(name.clone()));
                // If none stops the search, the innermost is there to be complained of.
                all().find(|own| Use.wanted.stops_at(own.kind)).or_else(|| all().next())
            };
            Use.symbol = found.clone().filter(|own| Use.wanted.admits(own.kind));

            if let Some(Symbol { full_name, kind, def }) = found {
                ensure!(Use.wanted.admits(kind), id, "`{full_name}` is {kind}, and not {}", Use.wanted;
                        code("kind"), label(def, "declared here"));
            } else if let Some(hidden) = candidates.iter().find_map(|name| root->declared(name.clone())) {
                let def = hidden.def;
                error!(id, "`{}` is in a file that this one does not import", hidden.full_name;
                       code("not-imported"), label(def, "declared here"), help("add `import \"{}\";`", def->file));
            } else if !candidates.is_empty() {
                // With no candidate, the part before has been reported.
                error!(id, "`{}` is not declared", id.text;
                       code("undeclared"), note("it was looked for as `{}`", candidates.join("`, `")));
            }
        }
    }

    // Fields, and what the two versions allow.
    #[rustfmt::skip]
    rules! {
        syn is_proto3: bool on File, Syntax;
        context in_oneof: bool on Field = false;
        syn fields: Vec<node::Field> on Member, Field = vec![], merge |mut all, more| { all.extend(more); all };
        syn def: node::Def on Field;
        syn number: Option<u64> on Field;
        syn reserved: Vec<String> on Member, Variant, Reserved = vec![];
        syn def: Option<node::Def> on Variant = None;
        /// If it declares an enum, the names of its values.
        context values: Vec<&'src str> on Def = vec![];
        syn is_in_proto3: bool on Def;
        syn defaults: Vec<node::Constant> on Options, Setting;

        Syntax -> "syntax" "=" Text ";" {
            Syntax.is_proto3 = Text.value == "proto3";
            ensure!(Syntax.is_proto3 || Text.value == "proto2", Text, "this is neither proto2 nor proto3"; code("version"));
        }
        File -> Syntax? Top*  { File.is_proto3 = Syntax.is_proto3 == Some(true); }
        Def  -> id            { Def.is_in_proto3 = Def.unit->is_proto3; }

        Reserved -> "reserved" Text ++ "," ";"  { Reserved.reserved = Text.value; }
        Variant  -> Def "=" "-"? int Options? ";"  { Variant.def = Some(Def); }
        Enum -> "enum" Def "{" Variant* "}" {
            let values: Vec<node::Def> = Variant.def.iter().flatten().copied().collect();
            Def.values = values.iter().map(|value| value->text).collect();
            ensure!(!values.is_empty(), Def, "an enum needs a value"; code("empty"));
            let reserved: BTreeSet<String> = Variant.reserved.concat().into_iter().collect();
            for value in values {
                ensure!(!reserved.contains(value->text), value, "`{}` is reserved", value->text; code("reserved"));
            }
        }

        Oneof  -> "oneof" Def "{" Choice+ "}"  { Choice.in_oneof = true; }
        Member -> Message                      { Member.fields = vec![]; }
                | Extend                       { Member.fields = vec![]; }
        Body -> "{" Member* "}" {
            Member.in_oneof = false;
            let fields: Vec<node::Field> = Member.fields.concat();
            let reserved: BTreeSet<String> = Member.reserved.concat().into_iter().collect();
            let by_number: BTreeMap<Option<u64>, node::Def> = first_of_each(fields.iter().map(|own| (own->number, own->def)));
            let by_json: BTreeMap<String, node::Def> = first_of_each(fields.iter().map(|own| (json_key(own->def->text), own->def)));
            for field in fields {
                let (def, name) = (field->def, field->def->text);
                ensure!(!reserved.contains(name), def, "`{name}` is reserved"; code("reserved"));
                if let Some(number) = field->number {
                    let first = by_number[&Some(number)];
                    ensure!(first == def, def, "two fields have the number {number}"; code("number"), label(first, "the first"));
                }
                let first = by_json[&json_key(name)];
                ensure!(!def->is_in_proto3 || first->text == name, def, "in JSON, `{name}` is too like `{}`", first->text;
                        code("json"), label(first, "declared here"));
            }
        }

        Options -> "[" Setting ++ "," "]"  { Options.defaults = Setting.defaults.concat(); }
        Setting -> Key "=" Constant        { Setting.defaults = if Key.text == "default" { vec![Constant] } else { vec![] }; }

        Field -> Label? Type Def "=" int Options? ";" {
            (Field.fields, Field.def, Field.number) = (vec![Field], Def, integer(int.text));
            let is_proto3: bool = Def.is_in_proto3;
            match Label {
                Some(label) if Field.in_oneof => error!(label, "a field of a oneof has no label"; code("label"), fix(label, "", "remove it")),
                Some(label) if is_proto3 && label->text == "required" => error!(label, "proto3 has no required fields"; code("label")),
                None if !is_proto3 && !Field.in_oneof => {
                    error!(Type, "in proto2 a field needs a label"; code("label"), fix(Type, format!("optional {}", Type.text), "add one"));
                }
                _ => {}
            }
            if let Some(Symbol { full_name, kind: Kind::Enum, def }) = Type.symbol {
                ensure!(!is_proto3 || def->is_in_proto3, Type, "proto3 cannot use the proto2 enum `{full_name}`";
                        code("version"), label(def, "declared here"));
            }
            for default in Options.defaults.iter().flatten().copied() {
                ensure!(!is_proto3, default, "proto3 has no defaults"; code("default"));
                if let Some(Symbol { full_name, def, .. }) = Type.symbol {
                    ensure!(def->values.contains(&default->text), default, "`{full_name}` has no value `{}`", default->text;
                            code("default"), label(def, "declared here"));
                }
            }
          }
          | Label? "group" Def "=" int Options? Body {
            (Field.fields, Field.def, Field.number) = (vec![Field], Def, integer(int.text));
            ensure!(!Def.is_in_proto3, Def, "proto3 has no groups"; code("version"));
          }
          | "map" "<" key:Type "," Type ">" Def "=" int Options? ";" {
            (Field.fields, Field.def, Field.number) = (vec![Field], Def, integer(int.text));
            ensure!(key.symbol.is_none() && !["double", "float", "bytes"].contains(&key.text), key,
                    "a map's key must be an integer, a bool or a string"; code("kind"));
          }
    }

    // For an editor: `agc lsp examples/proto/spec.rs --extension proto`.
    #[rustfmt::skip]
    rules! {
        Def -> id  { %declares id as Def.kind.for_editor(); %hover id, "`{}` is {}", Def.full_name, Def.kind; }
        Use -> id {
            %refers id to Use.symbol.as_ref().map(|own| own.def);
            %hover id, "{}", Use.symbol.as_ref().map_or(String::new(), |own| format!("`{}` is {}", own.full_name, own.kind));
            %complete id with {
                let files = Use.unit->seen.iter().copied().chain([Use.unit]).collect::<Vec<_>>();
                let symbols = files.into_iter().flat_map(|file| file->symbols);
                let fitting = symbols.filter(|own| Wanted::Scope.admits(own.kind) && Use.scopes.iter().any(|scope| scope == outer(&own.full_name)));
                fitting.map(|own| own.def->text).collect::<BTreeSet<_>>()
            };
        }
        Import -> "import" how:("public" | "weak")? Text ";"  { %refers Text to Import.target; }
    }
}
