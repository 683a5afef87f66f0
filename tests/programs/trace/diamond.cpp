// Construction vtables, a virtual thunk, a member, and dispatch from a constructor.
// flags: --trace
struct Part {
    Part() {}
    ~Part() {}
};

struct Top {
    long data = 0;
    virtual void act() {}
};

void act_on(Top& top) { top.act(); }

struct Left : virtual Top {
    Part part;
};

struct Right : virtual Top {
    Right() { act_on(*this); }
    void act() override {}
};

struct Bottom : Left, Right {
    Bottom() {}
    Bottom(int) : Bottom() {}
    void act() override {}
};

int main() {
    for (int turn = 0; turn < 2; turn++) {
        Bottom bottom(turn);
        act_on(bottom);
    }
}
