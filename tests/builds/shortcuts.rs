//! Builds with and without the shortcuts accept the same programs, and the programs do the same.

use mazegrade::build::{Builder, Variant};
use mazegrade::cache::Cache;
use mazegrade::exec::Ending;
use mazegrade::files::File;

use crate::workshop::*;

/// What a program prints, or the error of its build.
fn result(workshop: &Workshop, builder: &Builder, submission: &[File]) -> Result<String, String> {
    let built = builder.build(&builder.find(submission).unwrap().candidates[0], Variant::Plain).unwrap();
    let program = built.program.ok_or_else(|| format!("{:?}", built.report.error))?;
    let outcome = workshop.run(&program, &[]);
    assert_eq!(outcome.ending, Ending::Exited(0));
    Ok(String::from_utf8(outcome.stdout).unwrap())
}

/// Builds each submission both ways, and returns the fast build's steps. `None` expects a rejection.
fn compare(settings: &str, warm_up: &[Vec<File>], cases: &[(Vec<File>, Option<&str>)]) -> Vec<String> {
    let mut workshop = Workshop::new(settings);
    workshop.cache = Cache::open(None);
    workshop.with(|fast| {
        workshop.with(|plain| {
            let plain = plain.without_shortcuts();
            warm_up.iter().for_each(|submission| drop(result(&workshop, &fast, submission).unwrap()));
            let steps = cases.iter().map(|(submission, expected)| {
                let plainly = result(&workshop, &plain, submission);
                workshop.take_steps();
                assert_eq!(result(&workshop, &fast, submission), plainly);
                assert_eq!(plainly.as_deref().ok(), *expected, "{plainly:?}");
                workshop.take_steps().join("\n")
            });
            steps.collect()
        })
    })
}

fn one(source: &str) -> Vec<File> {
    files(&[("a.cpp", source)])
}

#[test]
fn a_precompiled_header_changes_nothing() {
    let print = "\nint main() { std::cout << 1; }";
    let via = |header: &str| files(&[("a.cpp", &format!("#include \"a.h\"{print}")), ("a.h", header)]);
    let usual = one(&format!("#include <iostream>{print}"));
    let cases = [
        (usual.clone(), Some("1")),
        (
            via(
                "#ifndef A_H\n#define A_H\n#include <cassert>\n#include <iostream>\nusing namespace std;\n#endif",
            ),
            Some("1"),
        ),
        // The header would supply what these forgot.
        (one(print), None),
        (via("#if 0\n#include <iostream>\n#endif"), None),
        (via("// \\\n#include <iostream>\n"), None),
        (via("#ifndef _GLIBCXX_IOSTREAM\n#define _GLIBCXX_IOSTREAM\n#include <iostream>\n#endif"), None),
        (via("#ifndef _WCHAR_H\n#define _WCHAR_H\n#include <iostream>\n#endif"), None),
        (via("#define basic_ios 1\n#include <iostream>"), None),
        // The header would break these, or change what they do.
        (one("#include <cstddef>\nint getchar = 0; int main() { return getchar; }"), Some("")),
        (
            one(
                "#define _GLIBCXX_USE_CXX11_ABI 0\n#include <iostream>\nint main() { std::cout << sizeof(std::string); }",
            ),
            Some("8"),
        ),
        (
            one("#include <iostream>\n#define NDEBUG\n#include <cassert>\nint main() { assert(false); }"),
            Some(""),
        ),
    ];
    let steps = compare("", &[usual.clone(), usual.clone(), usual], &cases);
    for used in [0, 1, 10] {
        assert_contains(&steps[used], "standard.h");
    }
}

#[test]
fn static_linking_and_the_fast_linker_change_nothing() {
    let two = |a: &str, b: &str| {
        files(&[("a.cpp", &format!("#include <cstdio>\n{a}")), ("b.cpp", &format!("#include <cstdio>\n{b}"))])
    };
    let cases = [
        (
            two(
                "int a = printf(\"a\"); int main() { try { throw 1; } catch (int) { printf(\"!\"); } }",
                "int b = printf(\"b\");",
            ),
            Some("ab!"),
        ),
        (
            two(
                "#include <pthread.h>\nvoid *f(void *) { printf(\"t\"); return 0; }\nint main() { pthread_t t; pthread_create(&t, 0, f, 0); pthread_join(t, 0); }",
                "",
            ),
            Some("t"),
        ),
        (
            two("#include <dlfcn.h>\nint main() { printf(\"%d\", dlsym(RTLD_DEFAULT, \"puts\") != 0); }", ""),
            Some("1"),
        ),
        (two("#include <iconv.h>\nint main() { iconv_open(\"UTF-16\", \"UTF-8\"); }", ""), Some("")),
        (
            two(
                "int main() { printf(\"%s!\", \"own\"); }",
                "extern \"C\" size_t strlen(const char *) { return 0; }",
            ),
            Some("own!"),
        ),
        (two("#include <pwd.h>\nint main(int n, char **) { if (n > 1) getpwuid(0); }", ""), Some("")),
        (two("int main() {}", "int missing(); int unused() { return missing(); }"), None),
        (two("int twice; int main() {}", "int twice;"), None),
        (two("extern thread_local int x; int main() { return x; }", "int x;"), None),
        (two("", ""), None),
    ];
    let steps = compare("sources = ['a.cpp', 'b.cpp']", &[], &cases);
    let is_static: Vec<bool> =
        steps.iter().map(|steps| steps.lines().last().unwrap().contains("-static")).collect();
    assert_eq!(is_static[..6], [true, false, false, false, false, false]);
}

#[test]
fn a_shortcut_that_fails_is_retried_the_plain_way() {
    let workshop = Workshop::new("");
    let submission =
        |n: u32| one(&format!("#include <array>\n#include <cstdio>\nint main() {{ printf(\"{n}\"); }}"));
    for n in 0..3 {
        workshop.output(&submission(n));
    }
    workshop.take_steps();
    *workshop.runner.mishap.lock().unwrap() =
        |step| (step.contains("standard.h") || step.contains("-static")).then_some(Ending::Signalled(11));
    assert_eq!(workshop.output(&submission(7)), "7");
    assert_eq!(workshop.take_steps().len(), 4);
}

#[test]
fn a_header_is_precompiled_once_for_a_class_and_not_for_one_file() {
    use rayon::prelude::*;
    let workshop = Workshop::new("");
    let submission = |n: u32| one(&format!("#include <array>\nint main() {{ return {n} - {n}; }}"));
    let headers_made = || workshop.take_steps().iter().filter(|step| step.contains("c++-header")).count();
    workshop.output(&submission(0));
    assert_eq!(headers_made(), 0);
    workshop.with(|builder| {
        (1..8).into_par_iter().for_each(|n| drop(result(&workshop, &builder, &submission(n)).unwrap()))
    });
    assert_eq!(headers_made(), 1);
    workshop.output(&submission(9));
    assert_contains(&workshop.take_steps()[0], "-include");
}
