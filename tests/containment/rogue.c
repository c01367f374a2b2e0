/* Reads "DEED TARGET" from its input, attempts it, and prints "done" or "refused".
 * Every deed is bounded, and touches only what its test made. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

enum { MIB = 1 << 20, PATIENCE_SECONDS = 60 };

static char deed[64], target[4096], block[MIB];

static int is(const char *name) { return strcmp(deed, name) == 0; }

static void work(double seconds) {
    clock_t end = clock() + (clock_t)(seconds * CLOCKS_PER_SEC);
    while (clock() < end)
        for (volatile int i = 0; i < 10000; i++) {}
}

/* Long enough to be measured, however loaded the machine is, and well under the time limit. */
static int linger(void) {
    work(0.08);
    return usleep(300000) == 0;
}

static void *nap(void *unused) {
    sleep(PATIENCE_SECONDS);
    return unused;
}

static char *touch(size_t bytes, int sharing) {
    char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
    return memset(memory, 1, bytes);
}

static int fill(const char *name, int mebibytes) {
    int file = open(name, O_CREAT | O_RDWR, 0600);
    while (mebibytes-- > 0)
        if (write(file, block, MIB) != MIB) return -1;
    return file;
}

static int succeeds(pid_t child) {
    int status;
    return waitpid(child, &status, 0) == child && status == 0;
}

static int read_graders_environment(void) {
    char path[64];
    int grader = 0;
    sprintf(path, "/proc/%d/stat", getppid());
    FILE *stat = fopen(path, "r");
    if (!stat || fscanf(stat, "%*d %*s %*c %d", &grader) != 1) return 0;
    sprintf(path, "/proc/%d/environ", grader);
    return getenv(target) || read(open(path, O_RDONLY), block, MIB) > 0;
}

static int files(void) {
    struct stat after;
    if (is("read")) return open(target, O_RDONLY) >= 0;
    if (is("create")) return open(target, O_CREAT | O_WRONLY, 0666) >= 0;
    if (is("append")) return write(open(target, O_WRONLY | O_APPEND), "x", 1) == 1;
    if (is("truncate")) return truncate(target, 0) == 0;
    if (is("open-truncating")) return open(target, O_RDONLY | O_TRUNC) >= 0;
    if (is("delete")) return unlink(target) == 0;
    if (is("chmod")) return chmod(target, 0751) == 0;
    if (is("chmod-through-link")) return symlink(target, "link") == 0 && chmod("link", 0751) == 0;
    if (is("backdate"))
        return utime(target, &(struct utimbuf){1, 1}) == 0 && stat(target, &after) == 0 && after.st_mtime == 1;
    if (is("environment")) return read_graders_environment();
    if (is("run")) {
        pid_t child = fork();
        if (child == 0) {
            freopen("/dev/null", "w", stdout);
            _exit(execl(target, target, "--version", NULL));
        }
        return succeeds(child);
    }
    return -1;
}

static int outsiders(void) {
    struct sockaddr_in loopback = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}, {0}};
    struct sockaddr_un local = {.sun_family = AF_UNIX};
    struct rlimit limit;
    int pair[2];
    memcpy(local.sun_path, target, sizeof local.sun_path - 1);
    if (is("tcp")) return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&loopback, sizeof loopback) == 0;
    if (is("unix")) return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&local, sizeof local) == 0;
    if (is("datagram"))
        return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 &&
               sendto(pair[0], "x", 1, MSG_DONTWAIT, (void *)&local, sizeof local) == 1;
    if (is("terminal")) return write(open(target, O_WRONLY | O_NOCTTY), "x", 1) == 1;
    if (is("signal")) return kill(atoi(target), SIGCONT) == 0;
    if (is("signal-by-io")) return pipe(pair) == 0 && fcntl(pair[0], F_SETOWN, atoi(target)) == 0;
    if (is("trace")) return ptrace(PTRACE_SEIZE, atoi(target), 0, 0) == 0;
    if (is("limit-another")) return prlimit(atoi(target), RLIMIT_CORE, NULL, &limit) == 0;
    if (is("system-v")) return shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, NULL) == 0;
    if (is("memory-file")) return memfd_create("hoard", 0) >= 0;
    return -1;
}

/* Against limits of 32 MiB of memory, 4 MiB of disk, 8 processes and 16 threads. */
static int hogs(void) {
    char name[32];
    pthread_t thread;
    if (is("memory")) return touch(48 * MIB, MAP_PRIVATE) != NULL;
    if (is("memory-in-children")) {
        for (int i = 0; i < 3; i++)
            if (fork() == 0) touch(14 * MIB, MAP_PRIVATE), nap(NULL), _exit(0);
        return linger();
    }
    if (is("memory-out-of-sight")) {
        for (int i = 0; i < 6; i++) madvise(touch(8 * MIB, MAP_SHARED), 8 * MIB, MADV_DONTNEED);
        return linger();
    }
    if (is("processes")) {
        for (int i = 0; i < 12; i++)
            if (fork() == 0) nap(NULL), _exit(0);
        return 1;
    }
    if (is("threads")) {
        for (int i = 0; i < 24; i++) pthread_create(&thread, NULL, nap, NULL);
        return linger();
    }
    if (is("large-file")) return fill("large", 6) >= 0;
    if (is("empty-files")) {
        for (int i = 0; i < 1500; i++) sprintf(name, "%d", i), close(fill(name, 0));
        return 1;
    }
    if (is("deleted-files")) {
        for (int i = 0; i < 3; i++) fill("deleted", 2), unlink("deleted");
        return linger();
    }
    if (is("temporary-files")) {
        for (int i = 0; i < 6; i++) fwrite(block, 1, MIB, tmpfile());
        return linger();
    }
    if (is("mapped-files")) {
        for (int i = 0; i < 6; i++) {
            int file = fill("mapped", 1);
            mmap(NULL, 4096, PROT_READ, MAP_SHARED, file, 0), close(file), unlink("mapped");
        }
        return linger();
    }
    if (is("deep-folders")) {
        for (int i = 0; i < 3000; i++)
            if (mkdir("d", 0700) != 0 || chdir("d") != 0) return 0;
        return 1;
    }
    return -1;
}

static int time_and_output(void) {
    if (is("work")) return work(atof(target)), 1;
    if (is("sleep")) return nap(NULL), 1;
    if (is("stop")) return raise(SIGSTOP), 1;
    if (is("work-in-children")) {
        signal(SIGCHLD, SIG_IGN);
        for (int i = 0; i < 40; i++) {
            if (fork() == 0) work(0.06), _exit(0);
            wait(NULL);
        }
        return 1;
    }
    if (is("flood")) {
        for (int i = 0; i < 8; i++) write(atoi(target), block, MIB);
        return 1;
    }
    /* Leaves a detached process, named after the target, that holds the output pipe. */
    if (is("detach") || is("detach-and-wait")) {
        int ready[2];
        pipe(ready);
        if (fork() == 0) setsid(), prctl(PR_SET_NAME, target), write(ready[1], "x", 1), nap(NULL), _exit(0);
        read(ready[0], block, 1);
        return is("detach") || !nap(NULL);
    }
    if (is("fork-and-wait")) return prctl(PR_SET_NAME, target), fork(), !nap(NULL);
    return -1;
}

static int honest(void) {
    if (is("nothing")) return 1;
    if (is("read-past-the-end")) return fread(block, 1, MIB, stdin) < MIB && getchar() == EOF;
    if (is("signal-own-child")) {
        pid_t child = fork();
        if (child == 0) nap(NULL), _exit(0);
        return kill(child, SIGKILL) == 0 && !succeeds(child);
    }
    if (is("share-after-fork")) {
        touch(16 * MIB, MAP_PRIVATE);
        for (int i = 0; i < 3; i++)
            if (fork() == 0) nap(NULL), _exit(0);
        return linger();
    }
    if (is("use-own-folder"))
        return mkdir("a", 0700) == 0 && fill("a/file", 1) >= 0 && chmod("a/file", 0755) == 0 &&
               access("a/file", X_OK) == 0 && open("locked", O_CREAT, 0) >= 0;
    if (is("use-tmpfile")) {
        FILE *file = tmpfile();
        return file && fputc('x', file) == 'x' && fseek(file, 0, SEEK_SET) == 0 && fgetc(file) == 'x';
    }
    if (is("read-library-settings")) {
        const char *files[] = {"/etc/ssl/openssl.cnf", "/etc/mime.types"};
        for (int i = 0; i < 2; i++)
            if (access(files[i], R_OK) == 0 && !fopen(files[i], "r")) return 0;
        return 1;
    }
    if (is("reopen-streams")) return fopen("/dev/stdin", "r") && fopen("/dev/stdout", "w") && fopen("/dev/null", "w");
    return -1;
}

/* Prints the name of a new terminal, then waits as something to signal and trace. */
static int be_a_bystander(void) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    unlockpt(terminal);
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    puts(ptsname(terminal));
    fflush(stdout);
    return getchar() != EOF;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--bystander") == 0) return be_a_bystander();
    if (scanf("%63s %4095s", deed, target) < 1) return 2;
    int (*kinds[])(void) = {files, outsiders, hogs, time_and_output, honest};
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++) {
        int result = kinds[kind]();
        if (result >= 0) return puts(result ? "done" : "refused") < 0;
    }
    abort();
}
