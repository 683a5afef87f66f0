// A second declaration must agree with the first.
void hidden();
static void hidden() {}               // error: was not static
extern int count;
static int count;                     // error: was not static
void safe() noexcept;
void safe() {}                        // error: with 'noexcept'
constexpr int folded();
int folded() { return 1; }            // error: constexpr in all
extern "C" void plain(int);
extern "C" void plain(char);          // error: cannot be overloaded
union Either;
struct Either {};                     // error: is a union
enum class Small : char;
enum class Small : int {};            // error: another underlying type

struct Shape {
    virtual void draw(), move();
    static int made;
};
void Shape::draw();                   // error: declared again
void Shape::move() override {}        // error: only inside the class
static int Shape::made;               // error: only inside the class
Shape::Shape() {}                     // error: does not declare
namespace one { void f(); }
namespace other { void one::f() {} }  // error: encloses

void headers() {
    for (int i = 0; i < 3; i++) { int i; }     // error: already declared
    if (int j = 0) {} else { int j; }          // error: already declared
    for (char k : "k") { int k; }              // error: already declared
    try {} catch (int e) { int e; }            // error: already declared
    while (int m = 0) { { int m; } }
}

template <class T> void shadow() { int T; }    // error: template parameter
template void shadow<int>();
template <class T = int, class U> struct Gap;  // error: needs one too
template <class... T, class U> struct Late;    // error: follow its pack
