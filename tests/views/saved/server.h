struct Logger {
    virtual void log(const char* text);
};

struct Player {
    int health;
    unsigned team : 2, rank : 4;
    char name[16];
};

struct IServer {
    virtual ~IServer();
    virtual void kick(int player) = 0;
    virtual void say(const char* text) = 0;
    virtual int count() const = 0;
};

struct Server : IServer, virtual Logger {
    void kick(int player) override;
    void log(const char* text) override;
    long long started;
};
