// Stands in for glibc's <unistd.h>.
#pragma once
#include <bits/posix_types.h>
#include <libc/features.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#define _SC_CLK_TCK 2
#define _SC_PAGESIZE 30
#define _SC_PAGE_SIZE 30
#define _SC_NPROCESSORS_ONLN 84

typedef long intptr_t;

extern "C" {
ssize_t read(int descriptor, void* buffer, size_t size);
ssize_t write(int descriptor, const void* buffer, size_t size);
off_t lseek(int descriptor, off_t offset, int origin) noexcept;
int close(int descriptor);
int dup(int descriptor) noexcept;
int dup2(int descriptor, int copy) noexcept;
int pipe(int descriptors[2]) noexcept;
int isatty(int descriptor) noexcept;

int access(const char* path, int mode) noexcept;
int unlink(const char* path) noexcept;
int rmdir(const char* path) noexcept;
int chdir(const char* path) noexcept;
char* getcwd(char* buffer, size_t size) noexcept;

unsigned sleep(unsigned seconds);
int usleep(useconds_t microseconds);
unsigned alarm(unsigned seconds) noexcept;
int pause();

pid_t getpid() noexcept;
pid_t getppid() noexcept;
uid_t getuid() noexcept;
pid_t fork() noexcept;
int execl(const char* path, const char* argument, ...) noexcept;
int execlp(const char* name, const char* argument, ...) noexcept;
int execv(const char* path, char* const arguments[]) noexcept;
int execvp(const char* name, char* const arguments[]) noexcept;
[[noreturn]] void _exit(int status);

long sysconf(int name) noexcept;
int getpagesize() noexcept;
int gethostname(char* buffer, size_t size) noexcept;

int getopt(int count, char* const arguments[], const char* options) noexcept;
extern char* optarg;
extern int optind;
extern int opterr;
extern int optopt;
extern char** environ;
}
