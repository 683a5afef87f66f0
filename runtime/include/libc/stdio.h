// Stands in for glibc's <stdio.h>.
#pragma once
#include <bits/posix_types.h>
#include <libc/features.h>

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define FOPEN_MAX 16
#define L_tmpnam 20
#define TMP_MAX 238328
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

typedef __builtin_va_list va_list;
typedef struct _IO_FILE FILE;
// Each tag is glibc's, since it is part of mangled names.
typedef struct _G_fpos_t {
    long offset, shift_state;
} fpos_t;

extern "C" {
extern FILE* stdin;
extern FILE* stdout;
extern FILE* stderr;

FILE* fopen(const char* path, const char* mode);
FILE* freopen(const char* path, const char* mode, FILE*);
FILE* tmpfile();
char* tmpnam(char* path) noexcept;
int fclose(FILE*);
int fflush(FILE*);
void setbuf(FILE*, char* buffer) noexcept;
int setvbuf(FILE*, char* buffer, int mode, size_t size) noexcept;
int remove(const char* path) noexcept;
int rename(const char* from, const char* to) noexcept;

int printf(const char* format, ...);
int fprintf(FILE*, const char* format, ...);
int sprintf(char* buffer, const char* format, ...) noexcept;
int snprintf(char* buffer, size_t size, const char* format, ...) noexcept;
int vprintf(const char* format, va_list);
int vfprintf(FILE*, const char* format, va_list);
int vsprintf(char* buffer, const char* format, va_list) noexcept;
int vsnprintf(char* buffer, size_t size, const char* format, va_list) noexcept;

// Under their plain names, glibc keeps versions that read %a as C89 did.
int scanf(const char* format, ...) asm("__isoc99_scanf");
int fscanf(FILE*, const char* format, ...) asm("__isoc99_fscanf");
int sscanf(const char* text, const char* format, ...) noexcept asm("__isoc99_sscanf");
int vscanf(const char* format, va_list) asm("__isoc99_vscanf");
int vfscanf(FILE*, const char* format, va_list) asm("__isoc99_vfscanf");
int vsscanf(const char* text, const char* format, va_list) noexcept asm("__isoc99_vsscanf");

int getchar();
int getc(FILE*);
int fgetc(FILE*);
int ungetc(int character, FILE*);
char* fgets(char* buffer, int size, FILE*);
size_t fread(void* buffer, size_t size, size_t count, FILE*);

int putchar(int character);
int putc(int character, FILE*);
int fputc(int character, FILE*);
int puts(const char* text);
int fputs(const char* text, FILE*);
size_t fwrite(const void* buffer, size_t size, size_t count, FILE*);

long ftell(FILE*);
int fseek(FILE*, long offset, int origin);
int fgetpos(FILE*, fpos_t*);
int fsetpos(FILE*, const fpos_t*);
void rewind(FILE*);

int feof(FILE*) noexcept;
int ferror(FILE*) noexcept;
void clearerr(FILE*) noexcept;
void perror(const char* prefix);

// POSIX and GNU
int fileno(FILE*) noexcept;
FILE* fdopen(int descriptor, const char* mode) noexcept;
FILE* popen(const char* command, const char* mode);
int pclose(FILE*);
ssize_t getline(char** line, size_t* capacity, FILE*);
ssize_t getdelim(char** line, size_t* capacity, int delimiter, FILE*);
int asprintf(char** result, const char* format, ...) noexcept;
int vasprintf(char** result, const char* format, va_list) noexcept;
int dprintf(int descriptor, const char* format, ...);
int getchar_unlocked();
int getc_unlocked(FILE*);
int putchar_unlocked(int character);
int putc_unlocked(int character, FILE*);
}
