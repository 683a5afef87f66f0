// Stands in for the system's header, which is read if a program uses a name of it.
#pragma once
