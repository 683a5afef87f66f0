#pragma once
#include <clocale>
