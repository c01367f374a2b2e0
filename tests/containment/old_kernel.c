/* Runs a command as if on an older kernel, by making newer system calls fail.
 *
 *   old_kernel 4.14 COMMAND...        no Landlock, pidfd, clone3, close_range or anything later
 *   old_kernel no-seccomp COMMAND...  the same, and no seccomp either
 */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Every call added since Linux 5.1 has this number or a higher one. */
enum { FIRST_NEW_CALL = 424 };

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: old_kernel 4.14|no-seccomp COMMAND...\n", stderr);
        return 2;
    }
    unsigned also_missing = strcmp(argv[1], "no-seccomp") == 0 ? SYS_seccomp : SYS_rseq;
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, FIRST_NEW_CALL, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, also_missing, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof code / sizeof *code, code};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0)
        execvp(argv[2], argv + 2);
    perror("old_kernel");
    return 127;
}
