module;
#include "point.h"
#include "private.h"
#include "single_file.h"
export module tools;

export using legacy::answer;
export namespace legacy { using legacy::answer; }
export Point corner() { return {helper() + 1, seed}; }
export auto ticket = [count = 0]() mutable { return ++count; };
export int take_ticket() { return ticket(); }
