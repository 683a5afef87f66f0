#include "shared.h"

void use_each() { ++total, through_temporary(), through_union(); }
