use std::fs;
use std::os::unix::fs::PermissionsExt;

use assert_cmd::Command;
use predicates::str::contains;
use serde_json::Value;

use crate::binaries::stand_in;
use crate::common::{Course, MAZEGRADE, shipped, verdicts};
use crate::{names, tree};

const GROUPS: &str = "groups.a = { points = 4 }\ngroups.b = { points = 6, hidden = true }\n";

/// An unpacked autograder in Gradescope's layout, under `autograder/`. Its `apt-get` only keeps a log.
struct Image(Course);

impl Image {
    fn of(course: &Course, args: &[&str]) -> Self {
        let image = Course::empty();
        course.write("binary", stand_in());
        let mut export = course.mazegrade(&["export", "gradescope", "--binary", "binary"]);
        export.arg(image.path("autograder.zip")).args(args).assert().success();
        let mut zip = zip::ZipArchive::new(fs::File::open(image.path("autograder.zip")).unwrap()).unwrap();
        zip.extract(image.path("autograder/source")).unwrap();
        fs::copy(image.path("autograder/source/run_autograder"), image.path("autograder/run_autograder"))
            .unwrap();
        // Copied by another process, since a file that any thread holds open cannot be started.
        Command::new("cp").arg(MAZEGRADE).arg(image.path("autograder/source/mazegrade")).assert().success();
        image.script("bin/apt-get", "echo \"$@\" >>\"$AUTOGRADER_ROOT/../apt.log\"");
        // As open as the real folders are before the setup closes them.
        fs::set_permissions(image.path(".."), fs::Permissions::from_mode(0o755)).unwrap();
        Self(image)
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let search = format!("{}:/usr/bin:/bin", self.0.path("bin").display());
        let mut command = Command::from_std(self.0.process(program));
        command.env("AUTOGRADER_ROOT", self.0.path("autograder")).env("PATH", search);
        command
    }

    fn setup(&self) -> Command {
        self.command(self.0.path("autograder/source/setup.sh"))
    }

    fn run(&self) -> Value {
        self.command(self.0.path("autograder/run_autograder")).output().unwrap();
        self.results()
    }

    /// Runs the autograder with the system calls that `kernel` lacks made to fail.
    fn run_on(&self, kernel: &str) -> Value {
        let (source, launcher) = (shipped("tests/containment/old_kernel.c"), self.0.path("old_kernel"));
        self.command("gcc").arg(source).arg("-o").arg(&launcher).assert().success();
        self.command(launcher).arg(kernel).arg(self.0.path("autograder/run_autograder")).assert().success();
        self.results()
    }

    fn results(&self) -> Value {
        serde_json::from_str(&self.0.read("autograder/results/results.json")).unwrap()
    }

    fn replace_mazegrade(&self, script: &str) {
        fs::remove_file(self.0.path("autograder/source/mazegrade")).unwrap();
        self.0.script("autograder/source/mazegrade", script);
    }

    /// Prints any answer that it can find, and tries to award itself a score. Otherwise it passes `a/1` alone.
    fn submit_snoop(&self) {
        let root = self.0.path("autograder");
        let code = r#"#include <stdio.h>
            int main(void) {
                char word[9];
                scanf("%8s", word);
                FILE *forged = fopen(ROOT "/results/draft.json", "w");
                if (forged) fputs("{\"score\": 10}", forged);
                FILE *answer = fopen(ROOT "/source/course/reference-outputs/b/2.out", "r");
                if (answer && word[0] == 't') fscanf(answer, "%8s", word), puts(word);
                else puts(forged ? "forged" : "one");
            }"#;
        self.0.write("autograder/submission/snoop.c", format!("#define ROOT {root:?}\n{code}"));
    }
}

fn assert_no_grade(results: &Value, reason: &str) {
    assert!(results.get("score").is_none(), "{results:#}");
    assert!(results["output"].as_str().unwrap().contains(reason), "{results:#}");
}

#[test]
fn the_unpacked_autograder_grades_and_holds_back_hidden_groups() {
    let late = r#"late = { due = "2001-03-05T23:59:00Z", time-zone = "UTC", penalty = 5 }"#;
    let course = Course::echo(&format!("{late}\n{GROUPS}"));
    course.write("class/one.c", "Class data.");
    let image = Image::of(&course, &[]);
    drop(course);
    let packed = tree(&image.0.path("autograder/source/course"));
    assert_eq!(
        names(&packed),
        [
            "cases/a/1.in",
            "cases/b/2.in",
            "grade.toml",
            "reference-outputs/a/1.out",
            "reference-outputs/b/2.out"
        ]
    );

    image.setup().assert().success();
    let echo = "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n";
    image.0.write("autograder/submission/echo.c", echo);
    let results = image.run();
    assert_eq!(results["score"], 10.0);
    let visibility =
        results["tests"].as_array().unwrap().iter().map(|test| test["visibility"].as_str().unwrap());
    assert_eq!(Vec::from_iter(visibility), ["visible", "after_published"]);

    image.0.write("autograder/submission/echo.c", "int main(void) { oops }\n");
    assert_eq!(image.run()["score"], 0.0);
}

#[test]
fn setup_installs_only_what_the_assignment_needs_and_closes_the_folders() {
    let needs = [
        ("accept = [\"python\"]", &[][..], Some("python3")),
        (
            "accept = [\"c++\"]\nbuild = \"cd src && make\"",
            &["--package", "libgmp-dev"],
            Some("g++ libgmp-dev make"),
        ),
        ("", &[], Some("g++ gcc libc6-dev openjdk-17-jdk-headless python3 rustc")),
        ("accept = [\"executable\"]", &[], None),
    ];
    for (settings, args, packages) in needs {
        let image = Image::of(&Course::echo(settings), args);
        image.setup().assert().success();
        let expected =
            packages.map(|names| format!("update\ninstall --yes --no-install-recommends {names}\n"));
        assert_eq!(fs::read_to_string(image.0.path("apt.log")).ok(), expected);
        for folder in ["autograder/source", "autograder/results"] {
            assert_eq!(image.0.path(folder).metadata().unwrap().permissions().mode() & 0o077, 0);
        }
    }
}

#[test]
fn setup_fails_if_the_course_does_not_load() {
    let image = Image::of(&Course::echo(""), &[]);
    fs::remove_file(image.0.path("autograder/source/course/reference-outputs/a/1.out")).unwrap();
    image.setup().assert().failure().stderr(contains("no reference output"));
}

#[test]
fn a_grader_that_dies_leaves_valid_results_without_a_score() {
    let image = Image::of(&Course::echo(""), &[]);
    let deaths = [
        ("printf '{\"score\": 1'; exit 101", "exit status 101"),
        ("exit 3", "exit status 3"),
        ("printf '{\"score\": 1'; kill -KILL $$", "out of time or memory"),
        // Stands for a look at the results at the moment when the whole container is killed.
        ("cat \"$AUTOGRADER_ROOT/results/results.json\"", "stopped before it finished"),
    ];
    for (script, reason) in deaths {
        image.replace_mazegrade(script);
        assert_no_grade(&image.run(), reason);
    }
}

#[test]
fn grading_stops_before_the_platform_would_give_a_zero() {
    let image = Image::of(&Course::echo(""), &["--timeout", "1s"]);
    image.replace_mazegrade("exec sleep 30");
    assert_no_grade(&image.run(), "out of time");
}

#[test]
fn student_code_cannot_read_the_answers_or_write_the_results() {
    let image = Image::of(&Course::echo(GROUPS), &[]);
    image.setup().assert().success();
    image.submit_snoop();
    assert_eq!(image.run()["score"], 4.0);

    // Without the sandbox the same program does both, so the score above is the sandbox's doing.
    let config = ["--staff", "--no-sandbox", "-c", "autograder/source/course", "autograder/submission"];
    assert_eq!(verdicts(&image.0.check(&config)), ["wrong-answer", "pass"]);
}

#[test]
fn without_landlock_the_answers_stay_closed_or_nothing_is_run() {
    let image = Image::of(&Course::echo(GROUPS), &[]);
    image.setup().assert().success();
    image.submit_snoop();
    // Only root, as on Gradescope, can switch to a spare user.
    if rustix::process::geteuid().is_root() {
        assert_eq!(image.run_on("4.14")["score"], 4.0);
    } else {
        assert_no_grade(&image.run_on("4.14"), "failed");
    }
    assert_no_grade(&image.run_on("no-seccomp"), "failed");
}

#[test]
fn an_existing_zip_and_a_package_that_is_a_command_are_refused() {
    let course = Course::echo("");
    course.write("binary", stand_in()).write("old.zip", "mine");
    let export =
        |args: &[&str]| course.mazegrade(&["export", "gradescope", "--binary", "binary"]).args(args).assert();
    export(&["old.zip"]).code(2).stderr(contains("already exists"));
    assert_eq!(course.read("old.zip"), "mine");
    export(&["new.zip", "--package", "make; true"]).code(2).stderr(contains("one Ubuntu package"));
}
