//! Who is found in a plain folder or archive.

use std::os::unix::fs::symlink;

use mazegrade::intake::{self, Layout};

use crate::common::Course;
use crate::fixtures::*;

fn folder(names: &[&str]) -> Course {
    let course = Course::empty();
    for name in names {
        course.write(&format!("class/{name}"), RIGHT);
    }
    course
}

#[test]
fn each_entry_is_a_submission_and_the_rest_is_reported() {
    let course =
        folder(&["a.cpp", "b/maze.py", "c.tar.gz", "j.doe", "e.v2.py", "notes.txt", ".hidden", ".DS_Store"]);
    let class = class(&course, "class");
    assert_eq!((class.layout, ids(&class)), (Layout::Folder, vec!["a", "b", "c", "e.v2", "j.doe"]));
    assert_eq!(
        class.notes,
        [
            "passed over .hidden: it is hidden",
            "passed over notes.txt: it is not a program, folder or archive"
        ]
    );
}

#[test]
fn clashing_names_get_distinct_ids_that_classmates_do_not_change() {
    let course = folder(&["a.cpp", "a.py", "Bo.py", "bo.py", "nul.c"]);
    let before = class(&course, "class");
    assert_eq!(
        ids(&before).iter().map(|id| id.split('-').next().unwrap()).collect::<Vec<_>>(),
        ["Bo.py", "_nul", "a.cpp", "a.py", "bo.py"]
    );
    course.write("class/0.py", "").write("class/a.rs", "").write("class/BO.py", "");
    let after = class(&course, "class");
    assert!(ids(&before).iter().all(|id| ids(&after).contains(id)), "{:?}", ids(&after));
}

#[test]
fn numbered_names_are_not_taken_for_canvas() {
    for names in [
        ["hw_1_2_ada.py", "hw_1_2_bo.py"],
        ["ada_2026_11_15.py", "bo_2026_11_16.py"],
        ["lab_2_2026_ada.py", "lab_2_2026_bo.py"],
    ] {
        let class = class(&folder(&names), "class");
        assert_eq!((class.layout, class.entries.len()), (Layout::Folder, 2), "{names:?}");
    }
}

#[test]
fn a_packed_class_is_read_like_its_folder() {
    let inner = zip(&[("maze.py", HALF)]);
    let files: &[(&str, &[u8])] =
        &[("./all/a.py", RIGHT), ("./all/b/maze.py", WRONG), ("./all/c.zip", &inner), ("../out.py", b"")];
    for (name, bytes) in [("all.zip", zip(files)), ("all.tar", tar(files)), ("all.tar.gz", gzip(&tar(files)))]
    {
        let class = class(Course::empty().write(name, bytes), name);
        assert_eq!(ids(&class), ["a", "b", "c"], "{name}");
        assert_holds(&class.notes.join("\n"), "../out.py: it leads outside");
    }
    let course = Course::empty();
    let class = class(course.write("all.tgz", gzip(&tar(files))), "all.tgz");
    let programs: Vec<_> =
        class.entries.iter().map(|entry| entry.load().unwrap().files[0].bytes.to_vec()).collect();
    assert_eq!(programs, [RIGHT, WRONG, HALF]);
}

#[test]
fn a_class_of_one_student_is_not_split_into_files() {
    for other in ["ada/queue.py", "ada/test_101_102_big.txt"] {
        assert_eq!(ids(&class(&folder(&["ada/maze.py", other]), "class")), ["ada"]);
    }
    assert_eq!(ids(&class(&folder(&["ada/work/maze.py", "ada/work/.git/HEAD"]), "class")), ["ada"]);
}

#[test]
fn the_folders_above_a_packed_class_are_not_students() {
    for (names, expected) in [
        (["home/lab/class/a.py", "home/lab/class/b/maze.py"], &["a", "b"][..]),
        (["class/ada/maze.cpp", "class/ada/maze.h"], &["ada"]),
        (["ada/maze.cpp", "ada/Makefile"], &["ada"]),
    ] {
        let packed = tar(&names.map(|name| (name, RIGHT)));
        assert_eq!(ids(&class(Course::empty().write("all.tar", packed), "all.tar")), expected);
    }
}

#[test]
fn a_download_is_found_inside_the_folder_that_holds_it() {
    let course = Course::empty();
    course.write("class/submissions.zip", zip(&[("lab/exampleada_4711_90001_maze.py", RIGHT)]));
    let class = class(&course, "class");
    assert_eq!(
        (class.layout.to_string().as_str(), ids(&class)),
        ("Canvas download", vec!["exampleada_4711"])
    );
}

#[test]
fn git_clones_lose_the_assignment_prefix() {
    let course = Course::empty();
    for login in ["ada-example", "ada-sample"] {
        let clone = format!("lab-2-submissions/lab-2-{login}");
        course.write(&format!("{clone}/.git/HEAD"), "").write(&format!("{clone}/maze.py"), RIGHT);
    }
    let class = class(&course, "lab-2-submissions");
    assert_eq!((class.layout, ids(&class)), (Layout::GitClones, vec!["ada-example", "ada-sample"]));
    assert_eq!(paths(&class.entries[0].load().unwrap()), ["maze.py"]);
}

#[test]
fn the_instructors_own_links_are_followed() {
    let course = folder(&["a.py"]);
    course.write("elsewhere/maze.py", RIGHT);
    symlink("../elsewhere", course.path("class/linked")).unwrap();
    symlink("../gone", course.path("class/broken")).unwrap();
    let class = class(&course, "class");
    assert_eq!(ids(&class), ["a", "broken", "linked"]);
    assert_holds(&class.entries[1].load().unwrap_err().0, "broken is a link");
    assert_eq!(paths(&class.entries[2].load().unwrap()), ["maze.py"]);
}

#[test]
fn course_folders_are_never_part_of_a_submission() {
    let course = folder(&["ada/maze.py", "ada/cases/1.out", "results/report.py"]);
    symlink("cases/1.out", course.path("class/ada/answer.txt")).unwrap();
    let skip = ["class/ada/cases", "class/results"].map(|path| course.path(path).canonicalize().unwrap());
    let class = intake::discover(&course.path("class"), &skip).unwrap();
    assert_eq!(ids(&class), ["ada"]);
    assert_eq!(paths(&class.entries[0].load().unwrap()), ["maze.py"]);
    let own = intake::single(&course.path("class/ada/."), &skip).unwrap();
    assert_eq!((own.id.as_str(), paths(&own.load().unwrap())), ("ada", vec!["maze.py"]));
}

#[test]
fn a_download_inside_an_archive_or_beside_another_is_not_one_student() {
    let first = zip(&[("ada_4711_90001_maze.py", RIGHT), ("bo_4712_90002_maze.py", HALF)]);
    let second = zip(&[("cy_4713_90003_maze.py", RIGHT), ("di_4714_90004_maze.py", WRONG)]);
    let course = Course::empty();
    let mailed = class(course.write("mail.zip", zip(&[("submissions.zip", &first)])), "mail.zip");
    assert_eq!(ids(&mailed), ["ada_4711", "bo_4712"]);
    assert_eq!(&*mailed.entries[1].load().unwrap().files[0].bytes, HALF);

    course.write("sections/a.zip", &first).write("sections/b.zip", &second);
    assert_eq!(ids(&class(&course, "sections")), ["ada_4711", "bo_4712", "cy_4713", "di_4714"]);

    course.write("one.zip", zip(&[("ada.zip", &zip(&[("maze.py", RIGHT), ("queue.py", b"")]))]));
    assert_eq!(ids(&class(&course, "one.zip")), ["ada"]);
}

#[test]
fn gradescope_students_with_one_mailbox_name_are_told_apart_by_address() {
    let record =
        |number, site| format!("submission_{number}:\n  :submitters:\n  - :email: ada@{site}.example\n");
    let course = Course::empty();
    course.write("export/submission_metadata.yml", record(1, "a") + &record(2, "b"));
    assert_eq!(ids(&class(&course, "export")), ["ada@a.example", "ada@b.example"]);
}
