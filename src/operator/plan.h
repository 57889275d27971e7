#pragma once

#include <string>
#include <vector>

#include "operator/signature.h"

/// The host's part of a call: checking the arguments, and tiling.
namespace ascsim::op {

/// Throws a CallError for what the operator's definition rules out. Converts the arguments that are numbers, and
/// returns the signatures that take the call, the best first.
std::vector<Signature> check_call(const Operator& op, Call& call);

/// What the tiling function decided.
struct Plan {
  Signature signature;
  bool is_empty = false;  ///< No output has an element, so there is no tiling and no launch.
  uint64_t key = 0;
  uint32_t blocks = 0;
  uint64_t workspace_bytes = 0;
  std::vector<std::byte> data;
  bool initialises_outputs = false;
};

/// Runs `check_call` and the tiling function. A card's aclnn call does not run `TilingParse`, and has no compile info.
enum class CompileInfo : uint8_t { Absent, Parsed };
Plan plan_call(const Operator& op, Call& call, CompileInfo compile_info);

/// Names the build of the kernel that a plan needs: "key,dtype:format,dtype:format,...", in numbers.
std::string variant_name(const Signature& signature, uint64_t key);

}  // namespace ascsim::op
