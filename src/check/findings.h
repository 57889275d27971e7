#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/function_ref.h"

namespace ascsim::check {

inline constexpr const char* kOrderIterationsHint =
    "give the loop gm_barrier=True (in the older spelling, parallel=False)";

struct Finding {
  Diagnostic diagnostic;  ///< Describes the first time that the lowest core showed it.
  std::string kernel;
  int64_t count = 1;
  bool stops_launch = false;
};

/// What makes two reports one finding.
struct Cause {
  Code code;
  SourceLocation where;
  SourceLocation other = {};  ///< The second line of a race, or where a value came from.
  Severity severity = Severity::Error;

  static Cause of(const Diagnostic& diagnostic);
  bool operator<(const Cause& that) const;
};

/// The text of a finding.
struct Message {
  std::string message, hint;
  std::vector<Note> notes;
};

/// Findings in the order of their lines.
class Findings {
 public:
  /// Calls `describe` only the first time that it sees the cause.
  void report(const Cause& cause, FunctionRef<Message()> describe, int64_t count = 1);
  void report(const Diagnostic& diagnostic, int64_t count = 1);

  const std::map<Cause, Finding>& by_cause() const { return by_cause_; }

 private:
  std::map<Cause, Finding> by_cause_;
};

}  // namespace ascsim::check
