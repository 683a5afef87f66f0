#pragma once
#include <cstdalign>
