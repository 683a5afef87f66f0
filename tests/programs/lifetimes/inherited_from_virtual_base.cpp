// A constructor that is inherited by way of a virtual base gets its arguments from the most derived class.
#include "noisy.h"

struct Middle : virtual Noisy {
    using Noisy::Noisy;
};

struct Last : Middle {
    using Middle::Middle;
    Noisy member{9};
};

int main() {
    SHOW(Middle{1});
    SHOW(Last{2});
}
