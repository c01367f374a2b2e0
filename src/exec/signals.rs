//! Names for the ways in which a system ends a program.

/// "SIGSEGV" for 11. On Windows the number is an exception code.
pub fn signal_name(signal: i32) -> String {
    match NAMES.iter().find(|(number, _)| *number == signal) {
        Some((_, name)) => (*name).to_owned(),
        None if signal < 0 => format!("exception {signal:#X}"),
        None => format!("signal {signal}"),
    }
}

#[cfg(unix)]
macro_rules! named {
    ($($name:ident)*) => { &[$((libc::$name, stringify!($name))),*] };
}

#[cfg(unix)]
const NAMES: &[(i32, &str)] = named! {
    SIGABRT SIGALRM SIGBUS SIGFPE SIGHUP SIGILL SIGINT SIGKILL SIGPIPE SIGPROF SIGQUIT SIGSEGV
    SIGSYS SIGTERM SIGTRAP SIGUSR1 SIGUSR2 SIGVTALRM SIGXCPU SIGXFSZ
};

#[cfg(windows)]
const NAMES: &[(i32, &str)] = {
    use windows_sys::Win32::Foundation::*;
    &[
        (STATUS_ACCESS_VIOLATION, "access violation"),
        (STATUS_HEAP_CORRUPTION, "heap corruption"),
        (STATUS_ILLEGAL_INSTRUCTION, "illegal instruction"),
        (STATUS_INTEGER_DIVIDE_BY_ZERO, "division by zero"),
        (STATUS_STACK_BUFFER_OVERRUN, "abort"),
        (STATUS_STACK_OVERFLOW, "stack overflow"),
    ]
};
