#pragma once
#include <csignal>
