// Double dispatch: visitors measure and render a tree of document parts.
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

struct Word;
struct Image;
struct Rule;
struct Emphasis;
struct Section;

struct Visitor {
    virtual ~Visitor() = default;
    virtual void visit(const Word&) = 0;
    virtual void visit(const Image&) = 0;
    virtual void visit(const Rule&) {}
    virtual void visit(const Emphasis&);
    virtual void visit(const Section&);
};

struct Part {
    virtual ~Part() = default;
    virtual void accept(Visitor&) const = 0;
};

template <class Self>
struct Visitable : Part {
    void accept(Visitor& visitor) const override { visitor.visit(static_cast<const Self&>(*this)); }
};

struct Word : Visitable<Word> { std::string text; };
struct Image : Visitable<Image> { int width = 0, height = 0; };
struct Rule : Visitable<Rule> {};
struct Emphasis : Visitable<Emphasis> { std::unique_ptr<Part> inner; };
struct Section : Visitable<Section> { std::vector<std::unique_ptr<Part>> parts; };

void Visitor::visit(const Emphasis& emphasis) { emphasis.inner->accept(*this); }
void Visitor::visit(const Section& section) {
    for (const auto& part : section.parts) part->accept(*this);
}

struct Counter : Visitor {
    long letters = 0, pixels = 0;
    void visit(const Word& word) override { letters += word.text.size(); }
    void visit(const Image& image) override { pixels += image.width * image.height; }
};

struct LineBreaker : Visitor {
    int column = 0, lines = 0;
    void place(int width) {
        if (column + width > 72) column = 0, ++lines;
        column += width + 1;
    }
    void visit(const Word& word) override { place(word.text.size()); }
    void visit(const Image& image) override { place(image.width / 8); }
    void visit(const Rule&) override { place(72); }
};

struct Renderer : Visitor {
    std::string output;
    void visit(const Word& word) override { (output += word.text) += ' '; }
    void visit(const Image&) override { output += "[image]"; }
    void visit(const Emphasis& emphasis) override {
        output += '*';
        Visitor::visit(emphasis);
        output += '*';
    }
};

unsigned roll(unsigned bound) {
    static unsigned state = 11;
    return ((state = state * 747796405u + 2891336453u) >> 10) % bound;
}

std::unique_ptr<Part> compose(int depth) {
    unsigned kind = depth > 2 ? 0 : roll(20);
    if (kind < 2 && depth > 0) {
        auto section = std::make_unique<Section>();
        for (int i = 0; i < 7; ++i) section->parts.push_back(compose(depth - 1));
        return section;
    }
    if (kind == 2) return std::make_unique<Rule>();
    if (kind == 3) {
        auto image = std::make_unique<Image>();
        image->width = roll(300);
        image->height = roll(200);
        return image;
    }
    if (kind < 7) {
        auto emphasis = std::make_unique<Emphasis>();
        emphasis->inner = compose(0);
        return emphasis;
    }
    auto word = std::make_unique<Word>();
    char letter = 'a' + roll(26);
    word->text.assign(1 + roll(9), letter);
    return word;
}

int main() {
    std::unique_ptr<Part> book = compose(5);
    Counter counter;
    LineBreaker breaker;
    Renderer renderer;
    std::vector<Visitor*> passes{&counter, &breaker, &renderer};
    for (int edition = 0; edition < 7000; ++edition) {
        renderer.output.clear();
        for (Visitor* pass : passes) book->accept(*pass);
    }
    std::printf("%ld letters, %ld pixels\n", counter.letters, counter.pixels);
    std::printf("%d lines, %zu bytes\n", breaker.lines, renderer.output.size());
}
