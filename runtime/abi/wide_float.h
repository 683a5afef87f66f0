/* The operations on a floating type that Cranelift lacks. Whoever includes this defines the type `Wide`, and the macro
 * FUNCTION that names its operations. */

#define ARITHMETIC(name, operator)                                           \
    void FUNCTION(name)(Wide *result, const Wide *left, const Wide *right) { \
        *result = *left operator *right;                                     \
    }

ARITHMETIC(add, +)
ARITHMETIC(subtract, -)
ARITHMETIC(multiply, *)
ARITHMETIC(divide, /)

void FUNCTION(negate)(Wide *result, const Wide *value) {
    *result = -*value;
}

int FUNCTION(compare)(const Wide *left, const Wide *right) {
    return *left < *right ? -1 : *left == *right ? 0 : *left > *right ? 1 : 2;
}

#define CONVERSIONS(name, Type)                            \
    void FUNCTION(from_##name)(Wide *result, Type value) { \
        *result = value;                                   \
    }                                                      \
    Type FUNCTION(to_##name)(const Wide *value) {          \
        return *value;                                     \
    }

CONVERSIONS(float, float)
CONVERSIONS(double, double)
CONVERSIONS(signed, int64_t)
CONVERSIONS(unsigned, uint64_t)
CONVERSIONS(signed128, __int128)
CONVERSIONS(unsigned128, unsigned __int128)
