import std;
import words;

int main() {
    words::show("four");
    std::println("{}", words::twice());
}
