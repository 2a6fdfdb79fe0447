// A stand-in for a compiler. $EARLY picks what it does before main, $FIRST what main does before
// it reads an argument, and argv[1] what it does after that.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static char seen[4096];
static int early_argc;
static char **early_argv;
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;

static int is(const char *a, const char *b) { return a && strcmp(a, b) == 0; }
static void *idle(void *unused) { pause(); return unused; }

static void read_file(const char *name) {
  int fd = open(name, O_RDONLY);
  for (int i = read(fd, seen, sizeof seen - 1); i-- > 0;)
    if (!seen[i]) seen[i] = ' ';
  close(fd);
}

static void act(const char *what, int argc, char **argv) {
  pthread_t thread;
  long number;
  if (is(what, "thread")) pthread_create(&thread, NULL, idle, NULL);
  if (is(what, "argument")) strcpy(seen, argv[argc - 1]);
  if (is(what, "argc")) early_argc = argc;
  if (is(what, "argv")) early_argv = argv;
  if (is(what, "cmdline")) read_file("/proc/self/cmdline");
  if (is(what, "test-name")) strcpy(seen, getenv("LIT_CURRENT_TESTCASE"));
  if (is(what, "directory") && !getcwd(seen, sizeof seen)) abort();
  if (is(what, "relative")) read_file("data");
  if (is(what, "file")) read_file(getenv("FILE"));
  if (is(what, "keep-open")) open(getenv("FILE"), O_RDONLY);
  if (is(what, "input") && read(0, seen, 5) < 0) abort();
  if (is(what, "print")) dprintf(1, "early\n");
  if (is(what, "pid")) early_argc = getpid() - syscall(SYS_gettid);
  if (is(what, "clock")) early_argc = time(NULL) == 0;
  if (is(what, "random") && getrandom(&number, 4, 0) < 0) abort();
  if (is(what, "seekable")) early_argc = lseek(2, 0, SEEK_CUR);
  if (is(what, "lock")) pthread_mutex_lock(&lock);
  if (is(what, "rwlock")) pthread_rwlock_wrlock(&rwlock);
  if (is(what, "spin")) for (;;) continue;
}

__attribute__((constructor)) static void before_main(int argc, char **argv) { act(getenv("EARLY"), argc, argv); }

static void deny_ptrace(void) {
  struct sock_filter code[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_ptrace, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog program = {4, code};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program)) abort();
}

// describe prints all that a program is given, and checks that the C library knows which thread it is.
static void describe(int argc, char **argv, char **envp) {
  for (int i = 0; i < argc; i++) printf("argv[%d]=%s\n", i, argv[i]);
  for (char **pair = argv + argc + 1; *pair; pair++) puts(*pair);
  printf("early: %s %d %s\n", seen, early_argc, early_argv ? early_argv[1] : "");
  printf("environment: %d, leader: %d\n", envp == environ, getpgrp() == getpid());
  printf("directory: %s, free descriptor: %d\n", getcwd(NULL, 0), dup(0));
  printf("unlock: %d, ", pthread_mutex_unlock(&lock));
  printf("lock: %d, ", pthread_rwlock_tryrdlock(&rwlock));
  printf("signal: %d\n", pthread_kill(pthread_self(), SIGCONT));
  const char *files[] = {"/proc/self/cmdline", "/proc/self/environ", "/proc/self/comm", "/dev/stdin"};
  for (int i = 0; i < 4; i++) {
    memset(seen, 0, sizeof seen);
    read_file(files[i]);
    puts(seen);
  }
  fprintf(stderr, "clock: %d\n", time(NULL) > 0);
}

int main(int argc, char **argv, char **envp) {
  act(getenv("FIRST"), argc, argv);
  if (is(argv[1], "exit")) return atoi(argv[2]);
  if (is(argv[1], "abort")) abort();
  if (is(argv[1], "hang")) pause();
  if (is(argv[1], "address")) return printf("%p\n", (void *)&argc) < 0;
  if (is(argv[1], "orphan")) { // leaves a process that holds the lock of a file
    int fd = open(argv[2], O_CREAT | O_RDWR, 0666);
    syscall(SYS_flock, fd, 2);
    if (fork() == 0) close(1), close(2), pause();
    return 0;
  }
  if (is(argv[1], "plugin")) return !dlopen(argv[2], RTLD_LAZY);
  if (is(argv[1], "without-ptrace")) deny_ptrace(), execv(argv[2], argv + 2);
  describe(argc, argv, envp);
  return 0;
}
