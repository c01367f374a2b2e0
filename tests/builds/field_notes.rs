//! The folder shapes of real maze submissions, graded from end to end with and without `sources`.

use std::fs;

use serde_json::Value;

use crate::common::{Course, finding_kinds, shipped, submission, verdicts};
use crate::workshop::{BROKEN, OTHER_MAIN, assert_contains};

type Folder = Vec<(String, Vec<u8>)>;

const RECURSIVE_EXERCISE: &str =
    "#include <cstdio>\nint f(int n) { return n ? n * f(n - 1) : 1; }\nint main() { printf(\"%d\", f(5)); }";

fn read(folder: &str) -> Folder {
    let entries =
        fs::read_dir(shipped(folder)).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_file());
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect()
}

fn plus(folder: &Folder, more: &[(&str, &str)]) -> Folder {
    let kept = folder.iter().filter(|(path, _)| more.iter().all(|(other, _)| path != other)).cloned();
    kept.chain(more.iter().map(|(path, text)| ((*path).into(), text.as_bytes().into()))).collect()
}

fn changed(folder: &Folder, change: impl Fn(&str, &str) -> (String, String)) -> Folder {
    let files = folder.iter().map(|(path, bytes)| change(path, str::from_utf8(bytes).unwrap()));
    files.map(|(path, text)| (path, text.into())).collect()
}

fn text<'a>(folder: &'a Folder, name: &str) -> &'a str {
    str::from_utf8(&folder.iter().find(|(path, _)| path == name).unwrap().1).unwrap()
}

fn cluttered(folder: &Folder) -> Folder {
    let mut folder = plus(
        folder,
        &[
            ("cmake-build-debug/CMakeFiles/3.20/CompilerIdCXX/CMakeCXXCompilerId.cpp", OTHER_MAIN),
            ("Makefile", "maze:\n\tcourse-compile maze.cpp\n"),
            ("maze.o", "stale"),
            ("maze.cpp~", BROKEN),
            (".DS_Store", "\0"),
            ("__MACOSX/._maze.cpp", "\0"),
            ("handout.pdf", "%PDF"),
        ],
    );
    folder.push(("maze".into(), fs::read("/bin/true").unwrap()));
    folder
}

/// Grades the class once with `sources` and once without, and hands each result to `check`.
fn grade(assignment: &str, settings: &str, sources: &str, class: &[(&str, Folder)], check: impl Fn(&Value)) {
    let course = Course::empty();
    for (id, folder) in class {
        for (path, bytes) in folder {
            course.write(&format!("class/{id}/{path}"), bytes);
        }
    }
    let cases = shipped(&format!("cases/{assignment}/basics"));
    for sources in [sources, ""] {
        let table = format!(
            "[assignments.a]\njudge = 'maze-{assignment}'\ncases = '{}'\ndiagnose = false",
            cases.display()
        );
        course.write("grade.toml", format!("{table}\n{settings}\n{sources}"));
        course.mazegrade(&["grade", "class"]).assert().success();
        let results = course.results("a");
        for (id, _) in class {
            let graded = submission(&results, id);
            let passes =
                !verdicts(graded).is_empty() && verdicts(graded).iter().all(|verdict| *verdict == "pass");
            assert_eq!(passes, !id.starts_with("wrong"), "{sources}: {graded:#}");
        }
        check(&results);
    }
}

#[test]
fn every_correct_dfs_folder_passes_every_case() {
    let (own, headers) = (read("examples/class/dfs/correct-course-layout"), read("provided/dfs"));
    let resaved = changed(&headers, |path, text| {
        (path.into(), text.replace("PROJ1_H", "H_").replace("    ", "\t").replace('\n', "\r\n"))
    });
    let complete = [own.clone(), resaved].concat();
    let renamed = changed(&complete, |path, text| {
        (format!("Project 1/src/{}", path.replace("-proj1", "")), text.replace("-proj1.h", ".h"))
    });
    let driver = text(&own, "driver-proj1.cpp");
    let class = [
        ("headers-omitted", own.clone()),
        ("headers-resaved", cluttered(&complete)),
        ("other-names-in-a-subfolder", plus(&renamed, &[("README", "")])),
        (
            "main-is-the-driver",
            changed(&own, |path, text| (path.replace("driver-proj1", "main"), text.into())),
        ),
        (
            "main-is-a-leftover",
            plus(&own, &[("main.cpp", OTHER_MAIN), ("stack test.cpp", "int main() { nowhere; }")]),
        ),
        (
            "resubmitted",
            changed(&own, |path, text| (path.replace(".cpp", "-1.cpp").replace("maze", "Maze"), text.into())),
        ),
        (
            "wrong-driver-commented-out",
            plus(
                &own,
                &[
                    ("driver-proj1.cpp", &format!("//{}", driver.replace('\n', "\n//"))),
                    ("exercise.cpp", RECURSIVE_EXERCISE),
                ],
            ),
        ),
    ];
    let provided: Vec<String> = headers
        .iter()
        .map(|(name, _)| format!("'{}'", shipped("provided/dfs").join(name).display()))
        .collect();
    let sources = "sources = ['driver-proj1.cpp', 'location-proj1.cpp', 'maze-proj1.cpp', 'stack-proj1.cpp']";
    grade("dfs", &format!("provided = [{}]", provided.join(", ")), sources, &class, |results| {
        assert!(finding_kinds(submission(results, "other-names-in-a-subfolder")).contains(&"renamed"));
        assert!(finding_kinds(submission(results, "wrong-driver-commented-out")).contains(&"no-solver"));
    });
}

#[test]
fn every_correct_bfs_folder_passes_every_case() {
    let own = read("examples/class/bfs/correct-course-layout");
    let maze = text(&own, "maze.cpp");
    let (search, main) = maze.split_at(maze.find("int main").unwrap());
    let main =
        format!("#include <iostream>\n#include \"maze_io.h\"\nint maze_search(char *, int, int);\n{main}");
    let backup = changed(&own, |path, text| (format!("backup/{path}"), text.replace("'*'", "'x'")));
    let sample_solver = (
        "sample_solver".to_owned(),
        format!("#!/bin/sh\nexec {} \"$@\"", env!("CARGO_BIN_EXE_maze-bfs")).into_bytes(),
    );
    let class = [
        ("cluttered", cluttered(&own)),
        (
            "old-copy",
            plus(
                &own,
                &[("maze bkp.cpp", &maze.replace("'*'", "'x'")), ("io_test.cpp", "/* int main() {} */")],
            ),
        ),
        ("broken-backup", [own.clone(), backup].concat()),
        (
            "main-is-the-driver",
            plus(&own, &[("maze.cpp", search), ("main.cpp", &main), ("test.cpp", OTHER_MAIN)]),
        ),
        (
            "wrong-beside-the-sample-solver",
            [plus(&own, &[("maze.cpp", OTHER_MAIN)]), vec![sample_solver.clone()]].concat(),
        ),
        ("wrong-only-the-sample-solver", plus(&vec![sample_solver], &[("handout.pdf", "%PDF")])),
        ("wrong-visual-studio", plus(&own, &[("maze.cpp", &format!("#include \"stdafx.h\"\n{maze}"))])),
    ];
    grade(
        "bfs",
        "args = ['{input}', '{output}']",
        "sources = ['maze.cpp', 'maze_io.h', 'maze_io.cpp']",
        &class,
        |results| {
            assert_contains(
                submission(results, "wrong-visual-studio")["build"]["error"].to_string(),
                "Visual Studio",
            );
            assert_eq!(submission(results, "broken-backup")["build"]["files"].as_array().unwrap().len(), 3);
        },
    );
}
