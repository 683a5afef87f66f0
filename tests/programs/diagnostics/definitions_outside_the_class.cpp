// A definition outside its class must match the declaration, and leaves some words out.
struct Base {
    virtual void run();
};
struct Task : Base {
    static int count;
    int size() const;
    void run() override;
    void stop() noexcept;
    void wait();
};

static int Task::count = 0;    // error
int Task::size() { return 0; } // error
void Task::run() override {}   // error
void Task::stop() {}           // error
void Task::wait();             // error
Task::Task() {}                // error

int main() {}
