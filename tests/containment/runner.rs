//! The runner's interface, where a course cannot reach: both runners, side by side.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use mazegrade::exec::{
    self, Collect, Ending, Job, Launch, Limit, Limits, Outcome, Purpose, Runner, Settings,
};
use mazegrade::files::File;

use crate::common::MAZEGRADE;

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(5),
    memory: 256 << 20,
    output: 1 << 20,
    disk: 8 << 20,
    stack: 8 << 20,
    processes: 16,
    threads: 64,
};

fn settings(private: &[PathBuf]) -> Settings {
    Settings { supervisor: MAZEGRADE.into(), jobs: 2, private: private.to_vec() }
}

fn sandbox(private: &[PathBuf]) -> Box<dyn Runner> {
    exec::sandboxed(&settings(private)).unwrap()
}

fn both() -> [Box<dyn Runner>; 2] {
    [sandbox(&[]), exec::unprotected(&settings(&[])).unwrap()]
}

fn shell(script: &str) -> Launch {
    Launch { program: "/bin/sh".into(), args: vec!["-c".into(), script.into()], ..Launch::default() }
}

fn job(launch: &Launch) -> Job<'_> {
    Job { launch, args: &[], stdin: &[], files: &[], collect: Collect::Named(&["out"]), limits: LIMITS }
}

fn run(runner: &dyn Runner, script: &str) -> Outcome {
    runner.run(&job(&shell(script))).unwrap()
}

#[test]
fn bytes_of_any_length_pass_through_unchanged() {
    let launch = shell("tee out");
    for runner in both() {
        for length in [0, 1, 65_535, 65_536, 65_537, LIMITS.output] {
            let input: Vec<u8> = (0..length).map(|index| (index % 251) as u8).collect();
            let outcome = runner.run(&Job { stdin: &input, ..job(&launch) }).unwrap();
            assert_eq!(outcome.ending, Ending::Exited(0));
            assert!(outcome.stdout == input && *outcome.files[0].bytes == input, "{length}");
        }
        let ignored = runner.run(&Job { stdin: &vec![0; 4 << 20], ..job(&shell("exit 7")) }).unwrap();
        assert_eq!(ignored.ending, Ending::Exited(7));
    }
}

#[test]
fn long_stderr_keeps_its_two_ends() {
    for runner in both() {
        let stderr = run(&*runner, "seq 100000 >&2").stderr;
        assert!(stderr.len() == 64 << 10 && stderr.starts_with(b"1\n2\n") && stderr.ends_with(b"\n100000\n"));
    }
}

#[test]
fn only_a_plain_file_of_modest_size_counts_as_output() {
    let irregular = Ending::IrregularFile("out".into());
    for runner in both() {
        for (script, ending) in [
            ("ln -s /etc/passwd out", irregular.clone()),
            ("mkfifo out", irregular.clone()),
            ("mkdir out", irregular.clone()),
            ("truncate -s 2M out", Ending::Exceeded(Limit::Output)),
            ("head -c 20M /dev/zero > out", Ending::Exceeded(Limit::Output)),
            ("true", Ending::Exited(0)),
        ] {
            let outcome = run(&*runner, script);
            assert_eq!((outcome.ending, outcome.files), (ending, vec![]), "{script}");
        }
        assert_eq!(*run(&*runner, "umask 777; echo x > out").files[0].bytes, *b"x\n");
    }
}

#[test]
fn collecting_everything_keeps_modes_and_leaves_out_links() {
    let launch = shell("cp src/a b; chmod +x b; ln -s /etc/passwd c; ln -s /etc d; mkfifo e");
    let files = [File::new("src/a", *b"text")];
    for runner in both() {
        let outcome =
            runner.run(&Job { files: &files, collect: Collect::Everything, ..job(&launch) }).unwrap();
        assert_eq!(outcome.files, [File { executable: true, ..File::new("b", *b"text") }, files[0].clone()]);
        assert_eq!(run(&*runner, "ls -A").stdout, b"");
    }
}

#[test]
fn a_bad_program_is_a_verdict_but_a_missing_toolchain_is_a_fault() {
    for runner in both() {
        let script = File { executable: true, ..File::new("program", *b"#!/no/such/interpreter\n") };
        let launch = Launch { program: "program".into(), ..Launch::default() };
        let outcome = runner.run(&Job { files: &[script], ..job(&launch) }).unwrap();
        assert!(matches!(outcome.ending, Ending::NotExecutable(_)), "{outcome:?}");
        let launch = Launch { program: "/usr/bin/no-such-compiler".into(), ..Launch::default() };
        assert!(runner.run(&job(&launch)).unwrap_err().0.contains("no-such-compiler"));
        assert_eq!(run(&*runner, "kill -SEGV $$").ending, Ending::Signalled(11));
    }
}

fn can_read(runner: &dyn Runner, path: &Path, readable: &[&Path]) -> bool {
    let launch = Launch {
        program: "/bin/cat".into(),
        readable: readable.iter().map(Into::into).collect(),
        ..Launch::default()
    };
    runner.run(&Job { args: &[OsString::from(path)], ..job(&launch) }).unwrap().ending == Ending::Exited(0)
}

#[test]
fn private_paths_and_solvers_are_cut_out_of_system_and_toolchain_folders() {
    let toolchain = tempfile::tempdir().unwrap();
    let path = |name: &str| toolchain.path().join(name);
    for name in ["bin/compiler", "bin/maze-bfs", "share/library", "share/course/answer"] {
        fs::create_dir_all(path(name).parent().unwrap()).unwrap();
        fs::write(path(name), "text").unwrap();
    }
    fs::hard_link(path("bin/maze-bfs"), path("bin/alias")).unwrap();
    std::os::unix::fs::symlink("course", path("share/shortcut")).unwrap();
    let runner = sandbox(&[path("share/course"), path("share/results"), "/usr/include/stdio.h".into()]);
    let readable = |name: &str| can_read(&*runner, &path(name), &[toolchain.path()]);
    assert!(["bin/compiler", "share/library", "/usr/include/stdlib.h"].into_iter().all(readable));
    fs::write(path("share/results"), "made later").unwrap();
    for name in [
        "bin/maze-bfs",
        "bin/alias",
        "share/course/answer",
        "share/shortcut/answer",
        "share/results",
        "/usr/include/stdio.h",
    ] {
        assert!(!readable(name), "{name}");
    }
}

#[test]
fn a_staged_folder_is_open_only_to_the_launch_that_names_it() {
    let (runner, other_grader) = (sandbox(&[]), sandbox(&[]));
    let staged = runner.stage(&[File::new("maze-bfs", *b"a submitted copy")]).unwrap();
    let file = staged.path().join("maze-bfs");
    assert!(can_read(&*runner, &file, &[staged.path()]));
    assert!(!can_read(&*runner, &file, &[]) && !can_read(&*other_grader, &file, &[]));
}

#[test]
fn the_leak_checker_can_trace_a_large_program() {
    let folder = tempfile::tempdir().unwrap();
    let source = "#include <stdlib.h>\n#include <string.h>\nchar *kept, *lost;\n\
                  int main(void) { kept = memset(malloc(150 << 20), 1, 150 << 20); lost = malloc(9); lost = 0; }";
    fs::write(folder.path().join("leak.c"), source).unwrap();
    let compiled = Command::new("gcc").args(["-fsanitize=address", "leak.c"]).current_dir(&folder).status();
    assert!(compiled.unwrap().success());
    let (program, readable) = (folder.path().join("a.out"), vec![folder.path().into()]);
    let launch = Launch { program, readable, purpose: Purpose::SanitizedRun, ..Launch::default() };
    let outcome = sandbox(&[]).run(&job(&launch)).unwrap();
    assert_eq!(outcome.ending, Ending::Exited(1), "{}", String::from_utf8_lossy(&outcome.stderr));
    assert!(String::from_utf8_lossy(&outcome.stderr).contains("9 byte(s) leaked"));
}

#[test]
fn the_files_that_a_program_is_given_do_not_count_towards_its_disk_limit() {
    let files = [File::new("input", vec![0; 2 * LIMITS.disk as usize])];
    let runner = sandbox(&[]);
    let ending = |script: &str| runner.run(&Job { files: &files, ..job(&shell(script)) }).unwrap().ending;
    assert_eq!(ending("truncate -s 8M own"), Ending::Exited(0));
    assert_eq!(ending("truncate -s 9M own"), Ending::Exceeded(Limit::Disk));
}
