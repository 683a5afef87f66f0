// The time of day, in microseconds.
#pragma once
#include <ctime>
#include <libc/sys/time.h>
