// The string functions of BSD.
#pragma once
#include <bits/size_types.h>
#include <libc/strings.h>
