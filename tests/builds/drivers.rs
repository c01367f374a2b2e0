//! Milestones: the instructor's `main` with the student's functions.

use mazegrade::build::{Builder, Toolchains, Variant};

use crate::workshop::*;

fn milestone() -> Workshop {
    Workshop::providing("sources = ['sum.cpp']", &[("sum.h", SUM_H), ("driver.cpp", MAIN)])
}

#[test]
fn the_students_own_main_and_later_files_do_not_matter() {
    let workshop = milestone();
    let own_main = format!("{SUM}int later();\nint main() {{ later(); }}\n");
    let submission = files(&[
        ("sum.cpp", &own_main),
        ("later.cpp", BROKEN),
        ("main.cpp", OTHER_MAIN),
        ("driver.cpp", OTHER_MAIN),
    ]);
    let recipe = workshop.recipe(&submission);
    assert_eq!(recipe.student_files(), ["sum.cpp"]);
    assert_eq!(workshop.output_of(&recipe), "42");
    assert_eq!(workshop.run(&workshop.program(&recipe, Variant::Sanitized), &[]).stdout, b"42\n");
    assert!(
        workshop
            .with(|builder| builder.without_shortcuts().build(&recipe, Variant::Plain))
            .unwrap()
            .program
            .is_some()
    );
}

#[test]
fn two_files_may_each_have_a_main() {
    let workshop =
        Workshop::providing("sources = ['sum.cpp', 'b.cpp']", &[("sum.h", SUM_H), ("driver.cpp", MAIN)]);
    assert_eq!(
        workshop.output(&files(&[("sum.cpp", &format!("{SUM}int main() {{}}")), ("b.cpp", OTHER_MAIN)])),
        "42"
    );
}

#[test]
fn a_renamed_file_is_found_by_what_the_driver_needs() {
    let submission = files(&[
        ("hw/adding.cpp", &format!("{SUM}int main() {{}}")),
        ("hw/main.cpp", OTHER_MAIN),
        ("hw/later.cpp", BROKEN),
    ]);
    let workshop = milestone();
    assert_eq!(workshop.recipe(&submission).student_files(), ["hw/adding.cpp"]);
    assert_eq!(workshop.output(&submission), "42");
}

#[test]
fn a_function_that_the_driver_lacks_is_the_students_error() {
    assert_contains(
        milestone().error(&files(&[("sum.cpp", "")])),
        "`sum(int, int)` is used in driver.cpp but never defined",
    );
    let header_not_provided = Workshop::providing("sources = ['sum.cpp']", &[("driver.cpp", MAIN)]);
    assert_contains(header_not_provided.error(&files(&[("sum.cpp", WRONG_SUM)])), "sum.h was not found");
}

#[test]
fn a_driver_that_does_not_compile_withholds_the_grade() {
    for (driver, student) in [
        (("driver.cpp", "int main() { nowhere; }"), ("sum.cpp", WRONG_SUM)),
        (("driver.py", "print 1"), ("sum.py", "")),
        (("driver.java", "class driver { int a = 1 }"), ("Sum.java", "class Sum {}")),
        (("driver.rs", "mod sum;\nfn main() { let a = 1 let b = 2; }"), ("sum.rs", "")),
    ] {
        let workshop = Workshop::providing(&format!("sources = ['{}']", student.0), &[driver]);
        assert_contains(
            workshop.try_build(&files(&[student])).unwrap_err().0,
            "the provided code does not compile: driver.",
        );
    }
}

#[test]
fn python_and_java_have_drivers_too() {
    let python = Workshop::providing("", &[("driver.py", "import add\nprint(add.add(20, 22))")]);
    assert_eq!(
        python.output(&files(&[(
            "hw/add.py",
            "def add(a, b): return a + b\nif __name__ == '__main__': print('own')"
        )])),
        "42"
    );
    let driver =
        "public class Driver { public static void main(String[] a) { System.out.print(Add.of(20, 22)); } }";
    let java = Workshop::providing("sources = ['Add.java']", &[("Driver.java", driver)]);
    let student =
        "class Add { static int of(int a, int b) { return a + b; } public static void main(String[] a) {} }";
    assert_eq!(java.output(&files(&[("Add.java", student)])), "42");
    assert_contains(java.error(&files(&[("Add.java", "class Add {}")])), "cannot find symbol");
}

#[test]
fn a_checker_is_built_without_the_students_settings() {
    let workshop =
        Workshop::providing("sources = ['sum.cpp']\naccept = ['c++']\nrun = './x'", &[("driver.cpp", MAIN)]);
    let toolchains = Toolchains::new(&workshop.cache);
    let builder =
        Builder::for_checker(&workshop.assignment, &workshop.runner, &workshop.cache, &toolchains).unwrap();
    let search =
        builder.find(&files(&[("reference_solution.py", "print('checked')"), ("README", "")])).unwrap();
    let program = builder.build(&search.candidates[0], Variant::Plain).unwrap().program.unwrap();
    assert_eq!(workshop.run(&program, &[]).stdout, b"checked\n");
}
