use std::hash::{Hash, Hasher};

use super::Env;

/// The textbook table: a stack of scopes, searched from the top.
type Scopes = Vec<Vec<(u8, u32)>>;

fn latest(bindings: &[(u8, u32)], key: u8) -> Option<&u32> {
    bindings.iter().rfind(|binding| binding.0 == key).map(|binding| &binding.1)
}

#[test]
fn every_version_agrees_with_a_stack_of_scopes() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut versions: Vec<(Env<u8, u32>, Scopes)> = vec![(Env::new(), vec![vec![]])];
    for value in 0..600 {
        let (env, mut scopes) =
            versions[rng.usize(versions.len().saturating_sub(5)..versions.len())].clone();
        if rng.u8(..6) == 0 {
            scopes.push(Vec::new());
            versions.push((env.enter(), scopes));
        } else {
            let key = rng.u8(..40);
            scopes.last_mut().unwrap().push((key, value));
            versions.push((env.bind(key, value), scopes));
        }
    }
    for (env, scopes) in &versions {
        let all = scopes.concat();
        for key in 0..40 {
            assert_eq!(env.get(&key), latest(&all, key));
            assert_eq!(env.get_local(&key), latest(scopes.last().unwrap(), key));
        }
        let pairs = all.iter().map(|(key, value)| (key, value));
        let visible: Vec<_> =
            pairs.filter(|&(key, value)| latest(&all, *key) == Some(value)).collect();
        assert_eq!(env.iter().collect::<Vec<_>>(), visible);
        let entries: Vec<_> =
            visible.iter().map(|(key, value)| format!("{key}: {value}")).collect();
        assert_eq!(format!("{env:?}"), format!("{{{}}}", entries.join(", ")));
        assert_eq!((env.len(), env.is_empty()), (visible.len(), visible.is_empty()));
        assert_eq!(env.level(), scopes.len() - 1);
    }
}

#[test]
fn keys_with_the_same_hash_stay_apart() {
    #[derive(Debug, PartialEq, Eq)]
    struct Key(u8);
    impl Hash for Key {
        fn hash<H: Hasher>(&self, state: &mut H) {
            state.write_u8(self.0 % 3);
        }
    }
    let mut rng = fastrand::Rng::with_seed(2);
    let mut poor = Env::new();
    let mut good = Env::new();
    for value in 0..200 {
        let key = rng.u8(..20);
        poor = poor.bind(Key(key), value);
        good = good.bind(key, value);
        assert!((0..20).all(|key| poor.get(&Key(key)) == good.get(&key)));
        assert!(poor.iter().map(|(key, value)| (&key.0, value)).eq(good.iter()));
        assert_eq!(poor.len(), good.len());
        assert_eq!(format!("{poor:?}").replace("Key(", "").replace(')', ""), format!("{good:?}"));
    }
}

#[test]
fn equality_sees_only_what_the_methods_do() {
    let env = Env::new();
    assert_eq!(env.bind("a", 0).bind("a", 1), env.bind("a", 1));
    assert_ne!(env.bind("a", 0), env.bind("a", 1));
    assert_ne!(env.bind("a", 1).enter(), env.enter().bind("a", 1));
    assert_ne!(env.bind("a", 1).bind("b", 1), env.bind("b", 1).bind("a", 1));
    assert_ne!(env, env.enter());
}

#[test]
fn debug_is_a_map_in_declaration_order() {
    assert_eq!(format!("{:?}", Env::new().bind("b", 1).bind("a", 2)), r#"{"b": 1, "a": 2}"#);
}

#[test]
fn keys_may_be_borrowed_or_short_lived() {
    fn shorten<'a>(env: Env<&'static str, &'static str>) -> Env<&'a str, &'a str> {
        env
    }
    let owned = String::from("x");
    let name = owned.as_str();
    assert_eq!(shorten(Env::new().bind("x", "int")).get(&name), Some(&"int"));
    assert_eq!(Env::new().bind(owned.clone(), 1).get(name), Some(&1));
}

#[test]
fn many_scopes_and_bindings_need_no_stack() {
    let env = (0..30_000).fold(Env::new(), |env, n| env.enter().bind(n, n));
    assert_eq!(env.get(&0), Some(&0));
    let small_stack = std::thread::Builder::new().stack_size(128 << 10);
    small_stack.spawn(|| drop(env)).unwrap().join().unwrap();
}
