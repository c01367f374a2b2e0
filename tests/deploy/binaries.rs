//! Which binaries `export gradescope` takes.

use assert_cmd::assert::Assert;
use object::elf::{EM_AARCH64, EM_X86_64};
use predicates::str::contains;

use crate::common::Course;

const SIGNATURE: &str = concat!("mazegrade ", env!("CARGO_PKG_VERSION"), " for Gradescope");

/// The header of a static program, then `rest`.
fn elf(machine: u16, rest: &str) -> Vec<u8> {
    let mut bytes = b"\x7fELF\x02\x01\x01".to_vec();
    bytes.resize(64, 0);
    bytes[16] = 2;
    bytes[18..20].copy_from_slice(&machine.to_le_bytes());
    [&bytes, rest.as_bytes()].concat()
}

/// Passes for a static mazegrade on any machine, and is quick to zip.
pub fn stand_in() -> Vec<u8> {
    elf(EM_X86_64.0, SIGNATURE)
}

fn export(course: &Course) -> Assert {
    course.mazegrade(&["export", "gradescope", "autograder.zip", "--binary", "binary"]).assert()
}

fn assert_refused(course: &Course, reason: &str) {
    export(course).code(2).stderr(contains(reason)).stderr(contains("-C target-feature=+crt-static"));
    assert!(!course.path("autograder.zip").exists());
}

#[test]
fn a_binary_for_another_system_or_of_another_version_is_refused() {
    let course = Course::echo("");
    assert_refused(course.write("binary", b"\xcf\xfa\xed\xfe made on a Mac"), "not a 64-bit Linux program");
    assert_refused(course.write("binary", elf(EM_AARCH64.0, SIGNATURE)), "another processor");
    assert_refused(
        course.write("binary", elf(EM_X86_64.0, "mazegrade 0.0.0 for Gradescope")),
        "is not mazegrade",
    );
    export(course.write("binary", stand_in())).success();
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_dynamic_binary_may_need_only_what_ubuntu_22_04_has() {
    let linked = |library: &str, version: &str, loader: &str| {
        let course = Course::echo("");
        course.write("library.c", "void call(void) {}").write("versions", format!("{version} {{ call; }};"));
        course.write(
            "main.c",
            format!("char text[] = {SIGNATURE:?}; void call(void); void _start(void) {{ call(); }}"),
        );
        for command in [
            format!("-shared library.c -o library.so -Wl,-soname,{library},--version-script,versions"),
            format!("main.c library.so -o binary -Wl,--dynamic-linker,{loader}"),
        ] {
            assert!(
                course.process("gcc").arg("-nostdlib").args(command.split(' ')).status().unwrap().success()
            );
        }
        course
    };
    let loader = "/lib64/ld-linux-x86-64.so.2";
    for old in ["GLIBC_2.2.5", "GLIBC_2.4", "GLIBC_2.35"] {
        export(&linked("libc.so.6", old, loader)).success();
    }
    for new in ["GLIBC_2.36", "GLIBC_ABI_DT_RELR"] {
        assert_refused(&linked("libc.so.6", new, loader), &format!("needs {new}"));
    }
    assert_refused(&linked("libextra.so.1", "EXTRA_1", loader), "needs the library libextra.so.1");
    assert_refused(&linked("libc.so.6", "GLIBC_2.4", "/lib/ld-musl-x86_64.so.1"), "needs the loader");
}
