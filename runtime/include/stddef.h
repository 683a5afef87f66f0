#pragma once
#include <bits/size_types.h>
