// Microsoft's extensions, for `layout --abi msvc` and `--abi both`. On x64, no calling convention changes a layout.
#define __declspec(...) __attribute__((__VA_ARGS__))
#define _declspec __declspec
#define __interface struct __attribute__((ms_interface))
#define __cdecl
#define _cdecl
#define __stdcall
#define _stdcall
#define __fastcall
#define _fastcall
#define __thiscall
#define __vectorcall
#define __forceinline inline
#define __unaligned
#define __ptr64
#define __w64
#define __single_inheritance
#define __multiple_inheritance
#define __virtual_inheritance
#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
