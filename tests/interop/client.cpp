#include "shared.h"

struct Tag {
    virtual ~Tag() {}
    long id = 99;
};

// Its vtables name the library's thunks, and its VTT drives the library's constructors.
struct Mallard : Tag, Duck {
    const char* name() const override { return "mallard"; }
    Mallard* self() override { return this; }
    ~Mallard() override { std::printf("~Mallard %ld\n", id); }
};

struct ClientFailure : Tag, virtual Failure {};

static void objects() {
    Named* ours = new Mallard;
    Named* theirs = hatch();
    inspect(*ours);
    inspect(*theirs);
    std::printf("tags: %d %d\n", dynamic_cast<Tag*>(ours) != nullptr, dynamic_cast<Tag*>(theirs) != nullptr);
    std::printf("member pointers: %d\n", call(dynamic_cast<Duck&>(*ours), &Walker::legs, &Duck::mark));
    delete ours;
    delete dynamic_cast<Swimmer*>(theirs);
    std::printf("alive: %d\n", Named::alive);
    delete[] make_array();
}

static void values() {
    TwoFloats pair = swapped({}, {1.5f, 2.5f});
    Odd odd = {"abcdefghij"};
    odd.bytes[10] = 'k';
    Mixed mixed = combined(odd, {5, 70000, 0.25f}, {'p', 3});
    std::printf("%g %g, %g %d %c\n", pair.x, pair.y, mixed.real, mixed.whole, mixed.letter);
    std::printf("%ld %Lg\n", doubled({{1, 2, 3, 4, 5}}).values[4], halved({9}, 0.25L).value);
    std::printf("%ld\n", crowded(1, 2, 3, 4, 5, odd, 1000, __int128(20000) << 64));
    std::printf("%g\n", crowded(1., 2., 3., 4., 5., 6., 7., mixed, pair, 0.5));
    Counted counted(30);
    std::printf("%d\n", incremented(counted).value);
}

static void exceptions() {
    for (int how = 0; how < 3; ++how) {
        try {
            fail(how);
        } catch (const Failure& failure) {
            std::printf("failure %d: %s\n", failure.code, dynamic_cast<const std::exception&>(failure).what());
        } catch (const std::logic_error& error) {
            std::printf("logic error: %s\n", error.what());
        } catch (const char* text) {
            std::printf("%s\n", text);
        }
    }
    try {
        guard([] { throw ClientFailure(); });
    } catch (const Tag& tag) {
        std::printf("client caught tag %ld\n", tag.id);
    }
}

int main() {
    objects();
    values();
    exceptions();
    std::printf("per thread: %d\n", per_thread);
    take_tickets();
    std::printf("tickets: %d %d\n", shared_instance<int>(), next_ticket());
}
