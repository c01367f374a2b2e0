//! What is read from one submission.

use std::os::unix::fs::symlink;

use mazegrade::intake;

use crate::common::Course;
use crate::fixtures::*;

const RAR: &[u8] = b"Rar!\x1a\x07\x00 and so on";

#[test]
fn wrappers_backslashes_and_system_files_are_removed() {
    let archive = zip(&[
        ("Lab 2\\work\\maze.py", RIGHT),
        ("Lab 2\\work\\lib\\é.py", b""),
        ("__MACOSX/._maze.py", b"x"),
    ]);
    let contents = load(&[("handin.zip", &archive), (".DS_Store", b"")]).unwrap();
    assert_eq!(paths(&contents), ["lib/é.py", "maze.py"]);
    assert_eq!(kinds(&contents), ["wrapper-folder"]);
}

#[test]
fn a_folder_around_everything_is_removed_in_a_class_but_kept_for_check() {
    let course = Course::empty();
    let class = class(course.write("class/ada/work/src/maze.py", RIGHT), "class");
    assert_eq!(paths(&class.entries[0].load().unwrap()), ["src/maze.py"]);
    assert_eq!(paths(&load(&[("work/src/maze.py", RIGHT)]).unwrap()), ["work/src/maze.py"]);
}

#[test]
fn the_contents_decide_the_format() {
    let files = [("maze.py", RIGHT)];
    for (name, bytes) in [
        ("a.tar.gz", gzip(&tar(&files))),
        ("a.tar.gz", tar(&files)),
        ("a.ZIP", gzip(&tar(&files))),
        ("a.rar", zip(&files)),
        ("handin", zip(&files)),
        ("maze.py.gz", gzip(RIGHT)),
    ] {
        let contents = load(&[(name, &bytes), ("report.pdf", b"%PDF")]).unwrap();
        assert_eq!(
            (paths(&contents), &*contents.files[0].bytes),
            (vec!["maze.py", "report.pdf"], RIGHT),
            "{name}"
        );
    }
}

#[test]
fn jars_documents_and_packed_data_stay_closed() {
    let (inner, data) = (zip(&[("Other.java", b"")]), zip(&[("mazes.txt", b"")]));
    let contents =
        load(&[("a.jar", &inner), ("b.docx", &inner), ("data.zip", &data), ("maze.py", RIGHT)]).unwrap();
    assert_eq!(paths(&contents), ["a.jar", "b.docx", "data.zip", "maze.py"]);
}

#[test]
fn an_old_copy_never_displaces_the_source_beside_it() {
    let old = tar(&[("maze.py", WRONG)]);
    for source in ["maze.py", "deep/down/maze.py", "Maze-1.py"] {
        let contents = load(&[("old.tar", &old), (source, RIGHT)]).unwrap();
        assert_eq!(contents.files.iter().map(|file| &*file.bytes).collect::<Vec<_>>(), [RIGHT]);
        assert!(kinds(&contents).contains(&"archive-ignored"));
    }
}

#[test]
fn an_archive_of_other_source_is_kept_apart_and_marked_for_review() {
    let contents = load(&[("work.zip", &zip(&[("maze.py", RIGHT)])), ("tests.py", b"")]).unwrap();
    assert_eq!(paths(&contents), ["tests.py", "work.zip/maze.py"]);
    assert!(contents.findings[0].review);
}

#[test]
fn a_bad_archive_withholds_the_grade_only_when_there_is_no_other_source() {
    let whole = zip(&[("maze.py", &RIGHT.repeat(50))]);
    let mut flipped = whole.clone();
    flipped[45] ^= 0x55;
    let packed = gzip(&tar(&[("maze.py", RIGHT)]));
    for (name, bytes, reason) in [
        ("a.rar", RAR, "RAR archives are not supported"),
        ("a.zip", &whole[..whole.len() / 2], "damaged or incomplete"),
        ("a.zip", &flipped, "cannot read maze.py"),
        ("a.zip", b"", "damaged, or not an archive"),
        ("a.tgz", &packed[..packed.len() - 6], "cannot read a.tgz"),
        ("a.tar", &tar(&[("maze.py", RIGHT)])[..520], "cut short"),
    ] {
        assert_holds(&load(&[(name, bytes), ("report.pdf", b"")]).unwrap_err(), reason);
        let beside = load(&[(name, bytes), ("maze.py", RIGHT)]).unwrap();
        assert_eq!(paths(&beside), ["maze.py"]);
        assert!(beside.findings[0].review);
    }
}

#[test]
fn three_nested_archives_are_opened_and_four_are_refused() {
    let nested = |depth| (1..depth).fold(zip(&[("maze.py", RIGHT)]), |inner, _| zip(&[("a.zip", &inner)]));
    assert_eq!(paths(&load(&[("a.zip", &nested(3))]).unwrap()), ["maze.py"]);
    assert_holds(&load(&[("a.zip", &nested(4))]).unwrap_err(), "the limit is 3 archives");
}

#[test]
fn too_many_files_are_refused() {
    let names: Vec<String> = (0..10_001).map(|number| format!("{number}.txt")).collect();
    let files: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    assert_holds(&load(&[("a.tar", &tar(&files))]).unwrap_err(), "over 10000 files");
}

#[test]
fn real_bytes_count_toward_the_size_limit() {
    // A gzip's last four bytes declare only its last member's size.
    let bomb = gzip(&vec![0; 1 << 20]).repeat(230);
    assert_holds(&load(&[("maze.py.gz", &bomb)]).unwrap_err(), "over 200 MiB");

    let course = Course::empty();
    course.write("maze.py", RIGHT);
    std::fs::File::create(course.path("video.mp4")).unwrap().set_len(201 << 20).unwrap();
    assert_holds(&intake::single(&course.path(""), &[]).unwrap().load().unwrap_err().0, "over 200 MiB");
}

#[test]
fn entries_and_links_that_lead_outside_are_left_out() {
    let archive = tar(&[
        ("../up.py", WRONG),
        ("/absolute.py", WRONG),
        ("out.py -> ../secret", b""),
        ("loop.py -> loop.py", b""),
        ("maze.py -> lib/../lib/real.py", b""),
        ("lib/real.py", RIGHT),
    ]);
    let contents = load(&[("a.tar", &archive)]).unwrap();
    assert_eq!((paths(&contents), &*contents.files[1].bytes), (vec!["lib/real.py", "maze.py"], RIGHT));
    assert_holds(&contents.findings[0].message, "../up.py, /absolute.py, loop.py and out.py");
    assert_holds(&load(&[("a.tar", &tar(&[("../maze.py", RIGHT)]))]).unwrap_err(), "leaves out ../maze.py");
}

#[test]
fn on_disk_only_links_that_stay_inside_are_followed_and_pipes_are_never_opened() {
    let course = Course::empty();
    course.write("secret/answer.py", "secret").write("work/lib/real.py", RIGHT);
    symlink(course.path("secret/answer.py"), course.path("work/stolen.py")).unwrap();
    symlink("../secret", course.path("work/folder")).unwrap();
    symlink(course.path("work/lib/real.py").canonicalize().unwrap(), course.path("work/maze.py")).unwrap();
    assert!(course.process("mkfifo").arg("work/pipe.py").status().unwrap().success());
    let contents = intake::single(&course.path("work"), &[]).unwrap().load().unwrap();
    assert_eq!(paths(&contents), ["lib/real.py", "maze.py"]);
    assert_holds(&contents.findings[0].message, "folder, pipe.py and stolen.py");
}

#[test]
fn the_last_of_two_entries_with_one_name_counts() {
    let zipped =
        bstr::ByteSlice::replace(&zip(&[("maze.py", WRONG), ("MAZE.PY", RIGHT)])[..], "MAZE.PY", "maze.py");
    for archive in [tar(&[("maze.py", WRONG), ("./maze.py", RIGHT)]), zipped] {
        let contents = load(&[("a.zip", &archive)]).unwrap();
        assert_eq!((kinds(&contents), &*contents.files[0].bytes), (vec!["repeated-name"], RIGHT));
    }
}

#[test]
fn zip_names_that_are_not_utf8_are_read_as_the_format_says() {
    let archive = bstr::ByteSlice::replace(&zip(&[("caf#.py", RIGHT)])[..], "caf#", b"caf\x82");
    assert_eq!(paths(&load(&[("a.zip", &archive)]).unwrap()), ["café.py"]);
}

#[test]
fn tool_folders_are_left_out_on_disk_and_in_archives() {
    let files: &[(&str, &[u8])] = &[
        ("maze.py", RIGHT),
        ("maze.o", b""),
        (".git/config", b""),
        ("node_modules/a/index.js", b""),
        ("my env/pyvenv.cfg", b""),
        ("my env/bin/tool.py", b""),
        ("target/CACHEDIR.TAG", b""),
        ("target/debug/generated.rs", b""),
        ("cmake-build-debug/probe.cpp", b""),
        ("build/huge.bin", b""),
        ("build/own.py", b""),
    ];
    assert_eq!(paths(&load(files).unwrap()), ["build/own.py", "maze.py"]);
    assert_eq!(paths(&load(&[("a.zip", &zip(files))]).unwrap()), ["build/own.py", "maze.py"]);
}

#[test]
fn a_python_package_is_not_a_wrapper() {
    let course = Course::echo("");
    let main: &[u8] = b"from solver.echo import run\nrun()\n";
    course.write(
        "class/ada.zip",
        zip(&[("hw/solver/main.py", main), ("hw/solver/echo.py", b"def run(): print(input())")]),
    );
    grade(&course, "class", 0);
    assert_eq!(course.results("echo")["submissions"][0]["score"], 2.0);
}
