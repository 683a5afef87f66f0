#pragma once
static int helper() { return 1; }
namespace legacy { inline int answer() { return 42; } }
