// Stands in for glibc's <signal.h>.
#pragma once
#include <bits/posix_types.h>
#include <libc/features.h>

#define SIG_DFL ((void (*)(int))0)
#define SIG_IGN ((void (*)(int))1)
#define SIG_ERR ((void (*)(int))-1)

#define SIGHUP 1
#define SIGINT 2
#define SIGQUIT 3
#define SIGILL 4
#define SIGTRAP 5
#define SIGABRT 6
#define SIGBUS 7
#define SIGFPE 8
#define SIGKILL 9
#define SIGUSR1 10
#define SIGSEGV 11
#define SIGUSR2 12
#define SIGPIPE 13
#define SIGALRM 14
#define SIGTERM 15
#define SIGCHLD 17
#define SIGCONT 18
#define SIGSTOP 19
#define SIGTSTP 20
#define SIGVTALRM 26
#define SIGPROF 27
#define SIGWINCH 28

#define SIG_BLOCK 0
#define SIG_UNBLOCK 1
#define SIG_SETMASK 2

#define SA_NOCLDSTOP 1
#define SA_SIGINFO 4
#define SA_RESTART 0x10000000
#define SA_NODEFER 0x40000000
#define SA_RESETHAND 0x80000000

typedef int sig_atomic_t;
typedef void (*sighandler_t)(int);

// These three have glibc's layout.
typedef struct __sigset_t {
    unsigned long __words[16];
} sigset_t;

struct siginfo_t {
    int si_signo, si_errno, si_code;
    union {
        struct {
            pid_t si_pid;
            uid_t si_uid;
            int si_status;
        };
        void* si_addr;
        char __rest[112];
    };
};

struct sigaction {
    union {
        sighandler_t sa_handler;
        void (*sa_sigaction)(int, siginfo_t*, void*);
    };
    sigset_t sa_mask;
    int sa_flags;
    void (*sa_restorer)();
};

extern "C" {
sighandler_t signal(int number, sighandler_t handler) noexcept;
int raise(int number);

// POSIX and GNU
int kill(pid_t process, int number) noexcept;
int sigaction(int number, const struct sigaction* action, struct sigaction* previous) noexcept;
int sigemptyset(sigset_t*) noexcept;
int sigfillset(sigset_t*) noexcept;
int sigaddset(sigset_t*, int number) noexcept;
int sigdelset(sigset_t*, int number) noexcept;
int sigismember(const sigset_t*, int number) noexcept;
int sigprocmask(int how, const sigset_t* signals, sigset_t* previous) noexcept;
int sigpending(sigset_t*) noexcept;
int sigsuspend(const sigset_t*);
}
