/* What stands for one executable or shared library when its destructors are registered. */
#include "abi.h"

void *__dso_handle = &__dso_handle;
