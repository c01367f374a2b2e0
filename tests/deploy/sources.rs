use predicates::str::{contains, is_match};

use crate::common::Course;
use crate::{names, tree};

const MAIN: &str = "#include \"copy.h\"\nint main(void) { copy(); }\n";
const COPY: &str =
    "#include <stdio.h>\nvoid copy(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n";

#[test]
fn each_student_gets_only_their_graded_files_and_provided_code_is_apart() {
    let course = Course::echo("sources = [\"main.c\", \"copy.c\"]\nprovided = [\"copy.h\"]\n");
    course.write("copy.h", "void copy(void);\n");
    course.write("class/one/lab/src/main.c", MAIN).write("class/one/lab/src/copy.c", COPY);
    course.write("class/one/lab/src/copy.h", "void copy(void); // Edited.\n");
    course.write("class/one/lab/scratch.c", "int main;").write("class/one/lab/notes.txt", "Notes.");
    let utf16: Vec<u8> = format!("\u{feff}{COPY}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    course.write("class/two, too/main-1.c", MAIN).write("class/two, too/copy.c", utf16);
    course.write("class/three.py", "print(input())\n");
    course.write("class/four/essay.txt", "No code.");

    let export = course.mazegrade(&["export", "sources", "out"]).assert().success();
    export.stdout(contains("3 submissions")).stdout(is_match("four +no solver found").unwrap());
    let files = tree(&course.path("out"));
    assert_eq!(
        names(&files),
        [
            "dolos/cpp/info.csv",
            "dolos/cpp/provided.cpp",
            "dolos/cpp/students/one.cpp",
            "dolos/cpp/students/two, too.cpp",
            "dolos/python/info.csv",
            "dolos/python/students/three.py",
            "provided/copy.h",
            "students/one/copy.c",
            "students/one/main.c",
            "students/three/three.py",
            "students/two, too/copy.c",
            "students/two, too/main.c",
        ]
    );
    assert_eq!(files["students/two, too/copy.c"], COPY);
    let joined = &files["dolos/cpp/students/one.cpp"];
    assert!(joined.contains(MAIN) && joined.contains(COPY) && !joined.contains("Edited"));
    assert_eq!(
        files["dolos/cpp/info.csv"],
        "filename,ignored\nstudents/one.cpp,false\n\"students/two, too.cpp\",false\nprovided.cpp,true\n"
    );
}

#[test]
fn staff_repairs_are_not_passed_off_as_the_students_code() {
    let course = Course::echo("repairs = \"repairs\"\n");
    course.write("class/one/echo.py", "print(input()\n").write("repairs/one/echo.py", "print(input())\n");
    course.mazegrade(&["export", "sources", "out"]).assert().success();
    assert_eq!(course.read("out/students/one/echo.py"), "print(input()\n");
}

#[test]
fn files_of_one_name_are_both_kept() {
    let course = Course::echo("");
    course.write("class/one/main.c", "#include \"a/part.h\"\n#include \"b/Part.h\"\nint main(void) {}\n");
    course.write("class/one/a/part.h", "int a;\n").write("class/one/b/Part.h", "int b;\n");
    course.mazegrade(&["export", "sources", "out"]).assert().success();
    assert_eq!(names(&tree(&course.path("out/students/one"))), ["2-Part.h", "main.c", "part.h"]);
}

#[test]
fn binaries_and_unreadable_submissions_are_listed_as_left_out() {
    let course = Course::echo("");
    course
        .write("download/good.py", "print(input())\n")
        .write("download/damaged.zip", "PK\x03\x04 and no more");
    std::fs::copy("/bin/cat", course.path("download/binary")).unwrap();
    let export = course.mazegrade(&["export", "sources", "out", "download"]).assert().code(3);
    export.stdout(is_match("binary +none of the graded files.*\n *damaged +withheld").unwrap());
    assert_eq!(names(&tree(&course.path("out/students"))), ["good/good.py"]);
}
