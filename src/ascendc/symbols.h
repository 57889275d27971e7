#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// What the build asks about the undefined symbols of a device image.
namespace ascsim::ascendc {

/// What a call of an engine function says about the cores that a kernel needs. See `CallSummary`.
enum class SymbolUse : uint8_t { None, Cube, Vector, MovesData };

SymbolUse use_of_symbol(std::string_view mangled_name);

/// The symbol that a device image calls in its place, if `hooks.cpp` has one.
std::optional<std::string> hook_for_symbol(std::string_view mangled_name);

/// The name of a symbol that only engines with the same shipped headers define. `ship_headers.cmake` writes both.
extern "C" const char* ascsim_version_symbol();

}  // namespace ascsim::ascendc
