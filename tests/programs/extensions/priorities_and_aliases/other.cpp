#include "announce.h"

static Announce early __attribute__((init_priority(200))) ("200");

int replaceable() { return 2; }
