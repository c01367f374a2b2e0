use proptest::prelude::*;

use crate::support::Outcome::*;
use crate::support::*;

const RULES: &str = "no-recursion = { points = 1 }
forbidden = { names = ['std::queue'], points = 1 }
dynamic-arrays = {}";

#[test]
fn source_past_a_limit_is_not_checked_and_goes_to_staff() {
    let doubling: String = (0..40).map(|n| format!("#define M{} M{n} M{n}\n", n + 1)).collect();
    for (text, reason) in [
        ("int x;\n".repeat(200_000), "larger than 1024 KiB"),
        (format!("int x = {}1{};", "(".repeat(20_000), ")".repeat(20_000)), "more than 500 levels"),
        (format!("int main() {}{}", "{".repeat(20_000), "}".repeat(20_000)), "more than 500 levels"),
        (format!("int x = 1{};", "+1".repeat(20_000)), "more than 500 levels"),
        (format!("#if {}1{}\n#endif", "(".repeat(5000), ")".repeat(5000)), "more than 500 levels"),
        (format!("#define F(x) x\nint x = {}1{};", "F(".repeat(5000), ")".repeat(5000)), "too intricate"),
        (format!("{doubling}M40"), "too intricate"),
        ("void f() { f(); }".repeat(3000), "too intricate"),
    ] {
        let report = check(RULES, &[student("a.cpp", &text)]);
        assert_eq!(outcome(&report), Review);
        let messages = messages(&report);
        assert!(
            messages.len() == 1 && messages[0].starts_with("not-checked") && messages[0].contains(reason),
            "{messages:?}"
        );
    }
}

#[test]
fn source_just_inside_the_limits_is_checked() {
    let chain: String = (0..3000).map(|n| format!("void f{}() {{ f{n}(); }}\n", n + 1)).collect();
    expect(
        Broken,
        RULES,
        &[
            &format!("void f0() {{ std::queue<int> q; }}\n{chain}int main() {{ f3000(); }}"),
            &format!("int main() {} std::queue<int> q; {}", "{".repeat(490), "}".repeat(490)),
            &format!("int main() {{ std::queue<int> q; return {}1{}; }}", "f(".repeat(240), ")".repeat(240)),
            &format!("int main() {{ std::queue<int> q; return a{}; }}", ".b()".repeat(240)),
            &format!(
                "{} int f; {} int main() {{ std::queue<int> q; }}",
                "struct A {".repeat(160),
                "};".repeat(160)
            ),
        ],
    );
}

#[test]
fn one_rule_reports_only_a_few_findings() {
    let arrays: String = (0..50).map(|n| format!("int a{n}[999];\n")).collect();
    let messages = messages(&check(RULES, &[student("a.cpp", &format!("int main() {{\n{arrays}}}"))]));
    assert_eq!(messages.len(), 5);
    assert!(messages[4].ends_with("(45 more like this not shown.)"));
}

const PIECES: [&str; 40] = [
    "int ",
    "main",
    "f",
    "(",
    ")",
    "{",
    "}",
    ";",
    "\n",
    "#if ",
    "#else",
    "#endif",
    "#define ",
    "#",
    "\"",
    "'",
    "\\",
    "/*",
    "*/",
    "R\"",
    "é",
    "::",
    "<",
    ">",
    "struct ",
    "[",
    "]",
    "=",
    ",",
    "0",
    "operator",
    "~",
    "typedef ",
    ".",
    "auto ",
    "#include \"a.cpp\"",
    "defined",
    " ",
    "*",
    "return ",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(8), cases: 500, ..Default::default() })]
    #[test]
    fn garbled_source_costs_nothing(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..40)) {
        prop_assert_eq!(check(RULES, &[student("a.cpp", &pieces.concat())]).deductions, []);
    }
}
