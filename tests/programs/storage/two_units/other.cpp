#include "shared.h"

thread_local int dynamic_per_thread = announce("thread_local"), plain_per_thread = 5;

Root::~Root() { announce("~Root"); }
int Other::other() { return 2; }
Keyed::Keyed() { announce("Keyed"); }
Keyed::~Keyed() { announce("~Keyed"); }
Keyed* Keyed::self() { return this; }

void use_everything() { inline_counter()++, inline_variable++, Registry<int>::member++, Registry<int>::per_thread++; }

void throw_private() { throw Private(); }
