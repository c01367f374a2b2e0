/* Preloaded, it reports Landlock's first version, which guards neither truncation nor signals.
 * A seccomp filter cannot do this, because it cannot make a call return a positive number. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sys/syscall.h>

long syscall(long number, long a, long b, long c, long d, long e, long f) {
    long (*real)(long, ...) = (long (*)(long, ...))dlsym(RTLD_NEXT, "syscall");
    long result = real(number, a, b, c, d, e, f);
    int asks_for_version = number == SYS_landlock_create_ruleset && a == 0 && (int)c == 1;
    return asks_for_version && result > 1 ? 1 : result;
}
