//! Finding toolchains, and never blaming a student for one.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;

use mazegrade::build::{Toolchains, Variant};
use mazegrade::config::program::Language;
use mazegrade::exec::Ending;

use crate::workshop::*;

/// Puts a script first on the search path.
fn install(workshop: &mut Workshop, path: &str, script: &str) -> PathBuf {
    let text = workshop.write(&format!("{path}.txt"), &format!("#!/bin/sh\n{script}\n"));
    let program = workshop.path().join(path);
    // Written by another process, since a file that this one has had open may be too busy to run.
    assert!(Command::new("install").args([&text, &program]).status().unwrap().success());
    workshop.search_path = format!("{}:{}", program.parent().unwrap().display(), workshop.search_path);
    program
}

fn real(workshop: &Workshop, language: Language) -> PathBuf {
    Toolchains::new(&workshop.cache).get(language).unwrap().program.clone()
}

#[test]
fn a_missing_compiler_withholds_the_grade() {
    let mut workshop = Workshop::new("");
    workshop.search_path = workshop.path().display().to_string();
    for (name, tool) in [("a.cpp", "g++"), ("a.py", "python3"), ("A.java", "javac"), ("a.rs", "rustc")] {
        assert_contains(
            workshop.try_build(&files(&[(name, OTHER_MAIN)])).unwrap_err().0,
            &format!("`{tool}`, which is not on PATH"),
        );
    }
}

#[test]
fn a_broken_compiler_or_a_bad_flag_withholds_the_grade() {
    let submission = files(&[("a.cpp", OTHER_MAIN)]);
    for settings in ["flags.'c++' = ['-std=c++99']", "flags.'c++' = ['-lno-such-library']"] {
        assert_contains(
            Workshop::new(settings).try_build(&submission).unwrap_err().0,
            "cannot build even a trivial C++ program",
        );
    }
    let workshop = Workshop::new("");
    for mishap in [(|_| Some(Ending::Exited(1))) as fn(&str) -> _, |_| Some(Ending::Signalled(9))] {
        *workshop.runner.mishap.lock().unwrap() = mishap;
        assert!(workshop.try_build(&submission).is_err());
    }
    *workshop.runner.mishap.lock().unwrap() = |_| None;
    assert_eq!(workshop.output(&submission), "leftover");
}

#[test]
fn a_shim_is_resolved_once_and_its_folder_stays_closed() {
    let mut workshop = Workshop::new("");
    let (python, calls) = (real(&workshop, Language::Python), workshop.path().join("calls"));
    install(
        &mut workshop,
        "shims/python3",
        &format!("echo >> {}\nexec {} \"$@\"", calls.display(), python.display()),
    );
    for _ in 0..2 {
        let program = workshop.program(&workshop.recipe(&files(&[("a.py", "")])), Variant::Plain);
        assert_eq!(program.launch().program, python);
        assert!(
            !program.launch().readable.iter().any(|folder| workshop.path().join("shims").starts_with(folder))
        );
    }
    assert_eq!(fs::read(calls).unwrap(), b"\n");
}

#[test]
fn a_ccache_link_is_passed_over() {
    let mut workshop = Workshop::new("");
    let ccache = install(&mut workshop, "wrappers/ccache", "echo ccache");
    symlink(&ccache, ccache.with_file_name("g++")).unwrap();
    let toolchains = Toolchains::on_path(&workshop.cache, &workshop.search_path);
    assert_eq!(toolchains.get(Language::Cpp).unwrap().program, real(&workshop, Language::Cpp));
}

#[test]
fn a_changed_compiler_changes_the_key() {
    let mut workshop = Workshop::new("");
    let (compiler, recipe) =
        (real(&workshop, Language::Cpp), workshop.recipe(&files(&[("a.cpp", OTHER_MAIN)])));
    let mut key_with = |comment: &str| {
        install(&mut workshop, "gcc/bin/g++", &format!("exec {} \"$@\" # {comment}", compiler.display()));
        workshop.with(|builder| builder.key(&recipe, Variant::Plain)).unwrap()
    };
    assert_ne!(key_with("old"), key_with("upgraded"));
}
