//! minicpp compiles C++ to native x86-64 Linux programs. `docs/architecture.md` is the map.
