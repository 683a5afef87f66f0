// What every container header and <string> make visible with g++, and programs therefore lean on.
#pragma once
#include <bits/algorithm_base.h>
#include <bits/allocation.h>
#include <bits/container_range.h>
#include <bits/function_objects.h>
#include <bits/hash.h>
#include <bits/insert_iterators.h>
#include <bits/iterator_traits.h>
#include <bits/move_iterator.h>
#include <bits/old_adaptors.h>
#include <bits/pair.h>
#include <bits/pointer_iterator.h>
#include <bits/range_access.h>
#include <bits/ranges/const_iterator.h>
#include <bits/reference_wrapper.h>
#include <bits/reverse_iterator.h>
#include <initializer_list>
#include <new>
#include <type_traits>

// Older programs define a `byte` of their own.
#if __cplusplus >= 201703L
#include <bits/byte.h>
#include <bits/polymorphic_allocator.h>
#endif
