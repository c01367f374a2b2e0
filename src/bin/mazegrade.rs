//! The autograder.

fn main() -> std::process::ExitCode {
    mazegrade::exec::supervise_if_asked();
    mazegrade::cli::main()
}
