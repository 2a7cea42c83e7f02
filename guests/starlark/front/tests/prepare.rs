use tercet_abi::{Literal, MapLiteral, Off, Prepared, Site};

fn prepare(source: &str) -> Prepared {
    let is_builtin = |name: &str| ["attempt", "len", "parallel"].contains(&name);
    tercet_starlark_front::prepare(source, &Off::default(), &is_builtin, &|_, _| Default::default())
}

fn code(source: &str) -> String {
    String::from_utf8(prepare(source).code).unwrap()
}

#[test]
fn a_site_has_its_literals() {
    let fields = vec![("id".to_owned(), Literal::Int(-7)), ("name".to_owned(), Literal::Unknown)];
    let site = Site {
        path: ["tools", "my-api", "get"].map(str::to_owned).to_vec(),
        args: Some(vec![Literal::List(vec![Literal::Null, Literal::Bool(true)])]),
        named: Some(MapLiteral { fields, open: false }),
        line: 2,
        guarded: false,
    };
    assert_eq!(prepare("x = 1\ntools['my-api'].get([null, True], id=-7, name=x)").sites, [site]);
}

#[test]
fn only_the_attempted_call_is_guarded() {
    let sites = prepare("attempt(tools.a, id=tools.b())\nattempt(len, [])\ntools.c()").sites;
    assert_eq!(sites.iter().map(|site| site.guarded).collect::<Vec<_>>(), [true, false, false]);
}

#[test]
fn bound_names_are_neither_free_nor_sites() {
    let prepared = prepare("def f(a):\n  return [b() for b in a()] + c(len)\nf(d)");
    assert_eq!(prepared.names, ["c", "d"]);
    assert_eq!(prepared.sites.len(), 1);
}

#[test]
fn loads_are_known_until_one_is_computed() {
    assert_eq!(prepare("load('a')\nload('b', 1)").loads, Some(vec!["a".to_owned(), "b".to_owned()]));
    assert_eq!(prepare("load('a' + 'b')").loads, None);
    assert_eq!(prepare("f = load").loads, None);
}

#[test]
fn a_string_is_built_from_parts_only_if_nothing_can_read_it_meanwhile() {
    let is_deferred = |rest: &str| code(&format!("s = ''\nfor x in xs:\n  s += x\n{rest}")).contains("__defer");
    assert!(is_deferred("len(s)"));
    assert!(!is_deferred("  len(s)"));
    assert!(!is_deferred("  s = x"));
    assert!(!is_deferred("f = lambda: s"));
}

/// Cuts and splices a script at seeded places. Whatever comes of it has faults, or a source line for each of its lines.
#[test]
fn damaged_scripts_never_panic() {
    let script: Vec<char> =
        include_str!("../../../../packages/runtime-starlark/test/cases/syntax.star").chars().collect();
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let mut clean = 0;
    for _ in 0..20_000 {
        let mut source = String::new();
        for _ in 0..=below(3) {
            source.extend(script.iter().skip(below(script.len())).take(below(24)));
        }
        let prepared = prepare(&source);
        let last = source.lines().count().max(1) as u32;
        assert!(prepared.faults.iter().all(|fault| (1..=last).contains(&fault.line)), "{source:?}");
        if let Some(lines) = prepared.lines.filter(|lines| prepared.faults.is_empty() && !lines.is_empty()) {
            assert_eq!(lines.len(), prepared.code.iter().filter(|&&byte| byte == b'\n').count(), "{source:?}");
            assert!(lines.iter().all(|line| (1..=last).contains(line)), "{source:?}");
            clean += 1;
        }
    }
    assert!(clean > 500, "only {clean} scripts parsed");
}
