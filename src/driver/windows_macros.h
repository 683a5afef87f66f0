// What a header tests to see that it is on 64-bit Windows, for `layout --abi msvc`.
#undef __linux__
#undef __linux
#undef linux
#undef __gnu_linux__
#undef __unix__
#undef __unix
#undef unix
#undef __ELF__
#undef __LP64__
#undef _LP64
#define _WIN32 1
#define _WIN64 1
#define _M_X64 100
#define _M_AMD64 100
#define _MSC_VER 1940
