// flags: --checked
// Switches a screen to dimmer settings late in the evening.
#include <iostream>

struct Settings {
    int brightness;
    int contrast;
};

volatile int hour = 23;

void choose(const Settings** slot, const Settings& settings) {
    *slot = &settings;
}

int main() {
    Settings day{90, 60};
    const Settings* active = &day;
    if (hour >= 21) {
        Settings night{hour, 40};
        choose(&active, night);
    }
    std::cout << "brightness " << active->brightness << '\n';
    return 0;
}
