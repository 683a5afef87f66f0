// What a module includes for itself, its importers must include too.
import numbers;

int main() {
    int count = numbers().size();
    std::vector<int> more;  // error: not imported here
    return count + helper();  // error: global module fragment
}
