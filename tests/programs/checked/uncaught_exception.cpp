// flags: --checked
#include <functional>

void call(const std::function<void()>& function) { function(); }

int main() {
    call(nullptr);
}
