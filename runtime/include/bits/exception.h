// The root of the standard exceptions. Its virtual functions and its vtable are in the runtime.
#pragma once

namespace std {

class exception {
public:
    exception() noexcept = default;
    exception(const exception&) noexcept = default;
    exception& operator=(const exception&) noexcept = default;
    virtual ~exception();
    virtual const char* what() const noexcept;
};

}  // namespace std
