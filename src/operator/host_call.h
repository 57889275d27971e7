#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "ascsim/op/definition.h"
#include "base/function_ref.h"

/// Running one of the user's host functions, which may refuse, throw or crash.
namespace ascsim::op {

/// An address for the values of that input, which the host may not read. A read of it is reported by the input's name.
void* unreadable_address(size_t input);

/// Throws a CallError, with what the host logged, unless `function` returns success. `role` completes "the ... of
/// AddCustom". `context` gives more text for the message, and is asked only then.
void call_host(std::string_view type, std::string_view role, FunctionRef<ge::graphStatus()> function,
               std::span<const ops::OpParamDef> inputs = {}, const std::function<std::string()>& context = {});

}  // namespace ascsim::op
