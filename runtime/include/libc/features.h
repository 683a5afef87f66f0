// The headers of this folder stand in for glibc's, with the everyday part of each. A file that reaches any of the
// system's own C headers gets glibc's instead of all of these, so they must declare nothing that glibc's do not.
#pragma once

// The oldest glibc that programs run with.
#define __GLIBC__ 2
#define __GLIBC_MINOR__ 34
#define __GLIBC_PREREQ(major, minor) (__GLIBC__ > (major) || (__GLIBC__ == (major) && __GLIBC_MINOR__ >= (minor)))
#define __WORDSIZE 64
