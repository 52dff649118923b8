use attrgram::grammar;

/// Names and types in a class language: `class A { } class B extends A { A a; a = new B; }`.
///
/// Each name is bound to its declaration by a reference, so nothing has to be declared before it is
/// used. Inheritance may be cyclic, and may be needed to find a superclass, so it is `circular`.
#[grammar(extensible, workspace)]
pub mod classes {
    use std::collections::HashMap;

    /// The type of a field or a value.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Type {
        /// `int`
        Int,
        /// An object of this class.
        Object(node::Decl),
        /// It follows from an error, and so causes no other.
        Unknown,
    }

    /// The declarations of one body. Of two with one name, the first counts.
    #[derive(Clone, Default)]
    struct Table<'src>(HashMap<&'src str, node::Decl>);

    impl<'src> FromIterator<(&'src str, node::Decl)> for Table<'src> {
        fn from_iter<I: IntoIterator<Item = (&'src str, node::Decl)>>(entries: I) -> Self {
            let mut table = Table::default();
            entries.into_iter().for_each(|(name, decl)| _ = table.0.entry(name).or_insert(decl));
            table
        }
    }

    impl<'src> Table<'src> {
        fn names(&self) -> Vec<&'src str> {
            self.0.keys().copied().collect()
        }

        fn get(&self, name: &str) -> Option<node::Decl> {
            self.0.get(name).copied()
        }
    }

    /// A declaration without its body.
    fn heading(text: &str) -> &str {
        text.split(['{', ';']).next().unwrap_or(text).trim_end()
    }

    rules! {
        token id = r"[\p{L}_][\p{L}\p{N}_]*";
        token num = r"[0-9]+";
        skip r"//[^\r\n]*";

        Program -> Decl*
        Decl    -> "class" id ("extends" Name)? "{" Member* "}"
                 | Written id ";"
        Member  -> Decl
                 | Name "=" Value ";"
        Written -> "int" | Name
        Value   -> num | Name | "new" Name
        Name    -> id | Name1 "." id
    }

    // Binding.
    rules! {
        syn name: &'src str on Decl;
        syn is_class: bool on Decl;
        syn declares: Option<node::Decl> on Member = None;
        /// The declaration that a name means here.
        context lookup(name: &'src str): Option<node::Decl> on Name;
        /// A member of a class, its own or inherited.
        circular syn member(name: &'src str): Option<node::Decl> on Decl = None;
        circular syn superclass: Option<node::Decl> on Decl = None;
        /// What a name is bound to.
        syn decl: Option<node::Decl> on Name;
        /// The names that are bound to a declaration.
        collect uses: Vec<node::Name> on Decl;
        /// The number of names that are bound.
        syn bound: usize on Program, Name = 0, merge |a, b| a + b;

        Program -> Decl* {
            let table: Table<'src> = Decl.name.into_iter().zip(Decl).collect();
            Decl.lookup(name) = table.get(name);
            for Decl {
                ensure!(table.get(Decl.name) == Some(Decl), Decl, "`{}` is declared twice", Decl.name;
                        code("twice"), label(table.get(Decl.name), "first declared here"));
            }
        }
        Decl -> "class" id ("extends" Name)? "{" Member* "}" {
            let table: Table<'src> = Member.declares.into_iter().flatten().map(|d| (d->name, d)).collect();
            Decl.name = id.text;
            Decl.is_class = true;
            Decl.superclass = Name.decl.flatten().filter(|d| d->is_class);
            Decl.member(name) = table.get(name).or_else(|| Decl.superclass.and_then(|class| class->member(name)));
            Member.lookup(name) = Decl.member(name).or_else(|| Decl.lookup(name));
            for Member {
                if let Some(d) = Member.declares {
                    ensure!(table.get(d->name) == Some(d), d, "`{}` is declared twice", d->name;
                            code("twice"), label(table.get(d->name), "first declared here"));
                }
            }
            for Name {
                ensure!(Name.decl.is_none_or(|d| d->is_class), Name, "`{}` is not a class", Name.text;
                        code("kind"), label(Name.decl, "it is this field"));
            }
        }
        Decl -> Written id ";" {
            Decl.name = id.text;
            Decl.is_class = false;
            Decl.superclass = None;
            Decl.member(name) = None;
            if Decl.uses.is_empty() { warning!(id, "the field `{}` is never used", id.text; code("unused")) }
        }
        Member -> Decl { Member.declares = Some(Decl); }
        Name -> id {
            Name.decl = Name.lookup(id.text);
            Name.bound = usize::from(Name.decl.is_some());
            match Name.decl {
                Some(d) => d->uses += Name,
                None => error!(id, "`{}` is not declared", id.text; code("undeclared")),
            }
        }
        Name -> Name1 "." id {
            let owner: Type = Name1.decl.map_or(Type::Unknown, |d| d->type);
            Name.decl = if let Type::Object(class) = owner { class->member(id.text) } else { None };
            Name.bound = Name1.bound + usize::from(Name.decl.is_some());
            match Name.decl {
                Some(d) => d->uses += Name,
                None => ensure!(owner == Type::Unknown, id, "`{}` has no member `{}`", Name1.text, id.text; code("undeclared")),
            }
        }
    }

    // Types.
    rules! {
        /// A field's type may be named through the field itself, as in `f.T f;`.
        circular syn type: Type on Decl = Type::Unknown;
        syn type: Type on Written, Value;
        /// Whether a class is this one or inherits from it.
        circular syn is_a(class: node::Decl): bool on Decl = false;
        /// Of the classes that it inherits from, the one that ends first.
        circular syn first_ancestor: Option<node::Decl> on Decl = None;

        Decl -> "class" id ("extends" Name)? "{" Member* "}" {
            Decl.type = Type::Object(Decl);
            Decl.is_a(class) = class == Decl || Decl.superclass.is_some_and(|parent| parent->is_a(class));
            Decl.first_ancestor = Decl.superclass.map(|parent| parent->first_ancestor.map_or(parent, |a| a.min(parent)));
            // So each cycle is reported once.
            ensure!(Decl.first_ancestor != Some(Decl), id, "`{}` inherits from itself", id.text; code("cycle"));
        }
        Decl -> Written id ";" {
            Decl.type = Written.type;
            Decl.is_a(class) = false;
            Decl.first_ancestor = None;
        }
        Written -> "int" { Written.type = Type::Int; }
                 | Name {
                    Written.type = Name.decl.filter(|d| d->is_class).map_or(Type::Unknown, Type::Object);
                    ensure!(Name.decl.is_none_or(|d| d->is_class), Name, "`{}` is not a class", Name.text;
                            code("kind"), label(Name.decl, "it is this field"));
                 }
        Value -> num { Value.type = Type::Int; }
               | Name {
                    Value.type = Name.decl.filter(|d| !d->is_class).map_or(Type::Unknown, |d| d->type);
                    ensure!(Name.decl.is_none_or(|d| !d->is_class), Name, "`{}` is not a field", Name.text;
                            code("kind"), label(Name.decl, "it is this class"));
               }
               | "new" Name {
                    Value.type = Name.decl.filter(|d| d->is_class).map_or(Type::Unknown, Type::Object);
                    ensure!(Name.decl.is_none_or(|d| d->is_class), Name, "`{}` is not a class", Name.text;
                            code("kind"), label(Name.decl, "it is this field"));
               }
        Member -> Name "=" Value ";" {
            let target: Type = Name.decl.filter(|d| !d->is_class).map_or(Type::Unknown, |d| d->type);
            let fits: bool = match (Value.type, target) {
                (Type::Object(from), Type::Object(to)) => from->is_a(to),
                (from, to) => from == to || from == Type::Unknown || to == Type::Unknown,
            };
            ensure!(Name.decl.is_none_or(|d| !d->is_class), Name, "`{}` is not a field", Name.text;
                    code("kind"), label(Name.decl, "it is this class"));
            if !fits {
                let name = |ty| if let Type::Object(class) = ty { class->name } else { "int" };
                error!(Value, "`{}` is not a subtype of `{}`", name(Value.type), name(target);
                       code("type"), label(Name.decl, "the field is declared here"));
            }
        }
    }

    // For an editor: `agc lsp classes --extension cls`.
    rules! {
        lazy context names_in_scope: Vec<&'src str> on Name = vec![];
        lazy syn member_names: Vec<&'src str> on Decl = vec![];

        Program -> Decl* { Decl.names_in_scope = table.names(); }
        Decl -> "class" id ("extends" Name)? "{" Member* "}" {
            Decl.member_names = match Decl.superclass.filter(|parent| !parent->is_a(Decl)) {
                Some(parent) => [table.names(), parent->member_names].concat(),
                None => table.names(),
            };
            Member.names_in_scope = [Decl.member_names, Decl.names_in_scope].concat();
            %declares id as "class";
        }
        Decl -> Written id ";" { %declares id as "field"; }
        Name -> id {
            %refers id to Name.decl;
            %hover id, "{}", Name.decl.map_or("", |d| heading(d->text));
            %complete id with Name.names_in_scope;
        }
        Name -> Name1 "." id {
            %refers id to Name.decl;
            %hover id, "{}", Name.decl.map_or("", |d| heading(d->text));
            %complete id with if let Type::Object(class) = owner { class->member_names } else { vec![] };
        }
    }
}
