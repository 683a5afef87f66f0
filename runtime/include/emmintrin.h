// SSE2.
#pragma once
#include <bits/sse/floats.h>
#include <bits/sse/doubles.h>
#include <bits/sse/integers.h>
