//! Each language builds, runs, and tells a crash from a chosen exit code.

use mazegrade::build::Variant;
use mazegrade::exec::Ending;
use mazegrade::files::File;

use crate::workshop::*;

#[test]
fn c_gets_the_maths_library_and_links_with_cpp() {
    let workshop = Workshop::new("");
    let c = "#include <math.h>\n#include <stdio.h>\nint main() { volatile double class = 16; printf(\"%g\", sqrt(class)); }";
    assert_eq!(workshop.output(&files(&[("a.c", c)])), "4");
    let cpp = "#include <cstdio>\nextern \"C\" int f(); int main() { printf(\"%d\", f()); }";
    assert_eq!(
        workshop.output(&files(&[("a.cpp", cpp), ("f.c", "int f() { int new = 7; return new; }")])),
        "7"
    );
}

#[test]
fn flags_replace_the_default_and_are_reported() {
    let workshop = Workshop::new("flags.c = ['-DANSWER=5', '-O1']");
    let submission = files(&[("a.c", "#include <stdio.h>\nint main() { printf(\"%d\", ANSWER); }")]);
    assert_eq!(workshop.output(&submission), "5");
    let report = workshop.try_build(&submission).unwrap().report;
    assert_eq!((report.language, report.flags), ("c".into(), vec!["-DANSWER=5".into(), "-O1".into()]));
    assert!(report.toolchain.contains(char::is_numeric));
}

#[test]
fn python_takes_its_modules_and_packages_but_no_leftovers() {
    let workshop = Workshop::new("");
    let search = workshop.find(&files(&[
        ("hw/main.py", "import queue, helper\nfrom pkg import a\nif __name__ == '__main__':\n    print(a.add(*helper.read()))\n    exit()\n"),
        ("hw/helper-1.py", "def read(): return map(int, input().split())"),
        ("hw/pkg/__init__.py", ""),
        ("hw/pkg/a.py", "from .b import add"),
        ("hw/pkg/b.py", "def add(a, b): return a + b"),
        ("hw/Queue.py", "print 'Python 2'"),
    ]));
    assert_eq!(search.candidates.len(), 1);
    assert_eq!(search.candidates[0].student_files().len(), 5);
    assert_eq!(workshop.output_of(&search.candidates[0]), "42");
}

#[test]
fn python_behaves_as_it_does_when_started_directly() {
    let script = "import sys, pickle, os\nclass A: pass\nassert pickle.loads(pickle.dumps(A())).__class__ is A\n\
                  assert os.path.exists(__file__)\nout = open('out', 'w')\nout.write(sys.argv[1])\n\
                  def deep(n): return n and deep(n - 1)\ndeep(995)\nprint(list({'a', 'b', 'c', 'd', 'e'}))\n\
                  try: import no_such_module\nexcept ImportError: assert 'site' in sys.modules\n";
    let workshop = Workshop::new("");
    let program = workshop.program(&workshop.recipe(&files(&[("a.py", script)])), Variant::Plain);
    let outcome = workshop.run(&program, &["never closed"]);
    assert_eq!(outcome.ending, Ending::Exited(0), "{}", String::from_utf8_lossy(&outcome.stderr));
    assert_eq!(&*outcome.files[0].bytes, b"never closed");
    assert_eq!(outcome.stdout, workshop.run(&program, &["again"]).stdout);
}

/// The program must exit with 1, throw, throw in a thread, or run out of memory, as its argument says.
fn assert_endings(submission: &[File], place: &str, modes: &[&str]) {
    let workshop = Workshop::new("memory-limit = '64MiB'");
    let program = workshop.program(&workshop.recipe(submission), Variant::Plain);
    let outcome = workshop.run(&program, &["exit"]);
    assert_eq!((&outcome.ending, program.threw(&outcome)), (&Ending::Exited(1), false));
    for mode in modes {
        let outcome = workshop.run(&program, &[mode]);
        let stderr = String::from_utf8_lossy(&outcome.stderr);
        assert!(program.threw(&outcome), "{mode}: {:?} {stderr}", outcome.ending);
        assert_eq!(program.ran_out_of_memory(&outcome), *mode == "memory");
        assert_contains(&*stderr, place);
        assert!(!stderr.to_lowercase().contains("mazegrade"), "{stderr}");
    }
}

#[test]
fn a_python_exception_is_not_an_exit_code() {
    let script = "import sys, threading\ndef fail(): raise KeyError\nmode = sys.argv[1]\nif mode == 'exit': sys.exit('no path')\n\
                  if mode == 'memory': bytearray(1 << 60)\nthreading.Thread(target=fail).start() if mode == 'thread' else fail()\n";
    assert_endings(&files(&[("a.py", script)]), "\"a.py\", line", &["throw", "thread", "memory"]);
}

#[test]
fn a_java_exception_is_not_an_exit_code() {
    let source =
        "public class Solver { static Object kept; public static void main(String[] a) { switch (a[0]) {
        case \"exit\": System.exit(1);
        case \"memory\": kept = new long[1 << 28];
        case \"thread\": new Thread(() -> { throw new Error(); }).start(); break;
        default: throw new IllegalStateException(); } } }";
    assert_endings(&files(&[("student-one.java", source)]), "Solver.java:", &["throw", "thread", "memory"]);
}

#[test]
fn a_rust_panic_is_not_an_exit_code() {
    let source =
        "fn main() { if std::env::args().any(|a| a == \"exit\") { std::process::exit(1) } panic!() }";
    assert_endings(&files(&[("my solver-1.rs", source)]), "solver-1.rs:1", &["throw"]);
}

#[test]
fn java_takes_packages_and_the_classes_that_it_names() {
    let main = "package app; import java.util.Queue; import lib.*;\n\
                class Main { public static void main(String[] a) { Queue<Integer> q; System.out.println(Sum.of(20, 22) + \"é\"); } }";
    let sum = "package lib; public class Sum { public static int of(int a, int b) { return a + b; } }";
    let submission = files(&[
        ("src/app/Main.java", main),
        ("src/lib/Sum.java", sum),
        ("src/app/Queue.java", "class Queue { broken"),
        ("backup/Sum.java", "class Sum { broken"),
    ]);
    assert_eq!(Workshop::new("").output(&submission), "42é");
}

#[test]
fn a_cargo_package_builds_with_its_modules_library_and_edition() {
    let submission = files(&[
        ("p/Cargo.toml", "[package]\nname = 'my-sum'\nedition = '2018'"),
        ("p/src/main.rs", "mod show; fn main() { show::show(my_sum::add::add(20, 22)) }"),
        ("p/src/show/mod.rs", "pub fn show(n: u8) { println!(\"{n}\") }"),
        ("p/src/lib.rs", "pub mod add;"),
        ("p/src/add.rs", "pub fn add(a: u8, b: u8) -> u8 { a + b }"),
        ("p/target/debug/build/x/out.rs", "fn main() {}"),
    ]);
    let workshop = Workshop::new("");
    assert_eq!(workshop.output(&submission), "42");
    assert_contains(workshop.try_build(&submission).unwrap().report.flags.join(" "), "--edition=2018");
}

#[test]
fn scripts_and_binaries_run_without_their_executable_bit() {
    let workshop = Workshop::new("");
    assert_eq!(workshop.output(&[binary("solver.bin")]), "");
    assert_eq!(
        workshop.output(&files(&[("solver.sh", "#!/bin/sh\r\nread a b\r\necho $((a + b))\r\n")])),
        "42"
    );
    assert_eq!(workshop.output(&files(&[("solver", "#!/opt/elsewhere/python3\nprint(42)")])), "42");
}

#[test]
fn a_binary_for_another_machine_says_which() {
    let mut mach_o = vec![0xcf, 0xfa, 0xed, 0xfe, 0x0c, 0, 0, 1, 0, 0, 0, 0, 2];
    mach_o.resize(32, 0);
    assert_contains(Workshop::new("").error(&[File::new("a.out", mach_o)]), "a.out was built for macOS");
    let mut elf = binary("").bytes.to_vec();
    elf[18] = 243;
    assert_contains(Workshop::new("").error(&[File::new("a.out", elf)]), "built for Linux on riscv64");
}

#[test]
fn each_language_has_its_time_allowance() {
    let workshop = Workshop::new("time-limit = '1s'\ntime-allowance.python = 3");
    let cpu = |submission: &[File]| {
        workshop
            .program(&workshop.recipe(submission), Variant::Plain)
            .adjust(workshop.assignment.limits())
            .cpu
    };
    assert_eq!(cpu(&files(&[("a.py", "")])).as_millis(), 3100);
    assert_eq!(cpu(&[binary("a")]).as_millis(), 1000);
}

#[test]
fn the_sanitized_build_reports_overflows_leaks_and_undefined_behaviour_by_line() {
    let source = "int main(int n, char **) {\nint *cells = new int[2];\nif (n == 2) cells[n] = 1;\nif (n == 3) n += 2147483647;\ncells = nullptr;\n}";
    let workshop = Workshop::new("");
    let program = workshop.program(&workshop.recipe(&files(&[("hw/a.cpp", source)])), Variant::Sanitized);
    for (args, report, place) in [
        (&[][..], "detected memory leaks", "a.cpp:2"),
        (&["1"], "heap-buffer-overflow", "a.cpp:3"),
        (&["1", "2"], "signed integer overflow", "a.cpp:4"),
    ] {
        let stderr = String::from_utf8(workshop.run(&program, args).stderr).unwrap();
        assert_contains(&stderr, report);
        assert!(
            [format!(" {place}"), format!(" ./{place}")].iter().any(|place| stderr.contains(place)),
            "{stderr}"
        );
    }
    assert!(!workshop.with(|builder| builder.can_sanitize(&workshop.recipe(&files(&[("a.py", "")])))));
}
