#pragma once
#include <ciso646>
