#pragma once

// What nearly every folder of the engine includes.

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <sstream>
#include <thread>
#include <unordered_map>
#include <variant>
#include <vector>

#include "isa/instruction.h"

// A variant of so many types takes a second to instantiate.
static_assert(std::is_trivially_copyable_v<ascsim::isa::Instruction>);
