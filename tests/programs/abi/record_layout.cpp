// Sizes and offsets in the corners of the layout rules.
#include <cstdio>
#include <cstring>

template <class T, class Part> long distance(const T& whole, const Part& part) {
    return reinterpret_cast<const char*>(&part) - reinterpret_cast<const char*>(&whole);
}
#define SIZE(T) std::printf(#T ": size %zu, align %zu\n", sizeof(T), alignof(T))
#define OFFSET(T, member) { T object; std::printf(#T "::" #member " at %ld\n", distance(object, object.member)); }
#define BITS(T, member) { T object; std::memset(&object, 0, sizeof object); --object.member; show(#T "::" #member, &object, sizeof object); }

void show(const char* name, const void* object, unsigned long size) {
    std::printf("%s:", name);
    for (unsigned long index = 0; index < size; ++index) std::printf(" %02x", static_cast<const unsigned char*>(object)[index]);
    std::printf("\n");
}

struct Empty {};
struct AlsoEmpty : Empty {};
struct StartsWithEmpty { Empty first; int value; };
struct SameTwice : Empty { Empty member; char letter; };
struct SameDeeper : Empty { StartsWithEmpty members[1000]; };
struct Other : Empty {};
struct TwoEmptyBases : AlsoEmpty, Other { char letter; };
struct alignas(32) WideEmpty {};
struct OverWide : WideEmpty { char letter; };

struct Pod { int number; char letter; };
struct NotPod { NotPod() {} int number; char letter; };
class Hidden { int number; public: char letter; };
struct AfterPod : Pod { char next; };
struct AfterNotPod : NotPod { char next; };
struct AfterHidden : Hidden { char next; };

struct Overlapping { [[no_unique_address]] Empty one, two; [[no_unique_address]] NotPod padded; char next; };

struct Straddle { char first : 5, second : 5; int third : 20, fourth : 20; };
struct ZeroWidth { char first : 1; int : 0; char second : 2; };
struct Unnamed { char first; long : 7; char second : 3; };
struct __attribute__((packed)) PackedBits { char first : 5; int second : 30; long third; };
union BitUnion { char narrow : 3; long wide : 40; };
#pragma pack(push, 2)
struct PackedTwo { virtual void f() {} char first; double second; };
struct CappedAlignas { char first; alignas(16) char second; };
#pragma pack(pop)
struct __attribute__((packed)) PackedDerived : Pod { char first; int second; };
struct __attribute__((packed)) HoldsNotPod { char first; NotPod second; };
struct Aligned { char first; alignas(16) char second; };

struct Interface { virtual void f() {} };
struct First : virtual Interface { int first; };
struct Second : virtual Interface { int second; };
struct LosesPrimary : First, Second { char last; };
struct OnlyDerivedHasVptr : Pod { virtual void f() {} };

int main() {
    SIZE(SameTwice); OFFSET(SameTwice, member);
    SIZE(SameDeeper); OFFSET(SameDeeper, members);
    SIZE(TwoEmptyBases); OFFSET(TwoEmptyBases, letter);
    SIZE(OverWide);
    OFFSET(AfterPod, next); OFFSET(AfterNotPod, next); OFFSET(AfterHidden, next);
    SIZE(Overlapping); OFFSET(Overlapping, two); OFFSET(Overlapping, padded); OFFSET(Overlapping, next);
    BITS(Straddle, second); BITS(Straddle, third); BITS(Straddle, fourth);
    SIZE(ZeroWidth); BITS(ZeroWidth, second);
    SIZE(Unnamed); BITS(Unnamed, second);
    SIZE(PackedBits); BITS(PackedBits, second);
    SIZE(BitUnion);
    SIZE(PackedTwo); OFFSET(PackedTwo, second);
    SIZE(Aligned); SIZE(CappedAlignas);
    SIZE(PackedDerived); SIZE(HoldsNotPod);
    SIZE(LosesPrimary); OFFSET(LosesPrimary, second); OFFSET(LosesPrimary, last);
    OFFSET(OnlyDerivedHasVptr, number);
}
