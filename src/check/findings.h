#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/function_ref.h"

namespace ascsim::check {

inline constexpr const char* kOrderPassesHint = "give the loop gm_barrier=True (in the older spelling, parallel=False)";

struct Finding {
  Diagnostic diagnostic;  ///< Of the first time, on the lowest core.
  std::string kernel;
  int64_t count = 1;
  bool stops_launch = false;
};

/// What makes two reports one finding.
struct Cause {
  std::string_view code;  ///< A literal, or interned.
  SourceLocation where;
  SourceLocation other = {};  ///< The second line of a race, or where a value came from.
  Severity severity = Severity::Error;

  static Cause of(const Diagnostic& diagnostic);
  bool operator<(const Cause& that) const;
};

/// What a report says, beside its cause.
struct Words {
  std::string message, hint;
  std::vector<Note> notes;
};

/// Findings in the order of their lines.
class Findings {
 public:
  /// Asks for the words only the first time.
  void report(const Cause& cause, FunctionRef<Words()> describe, int64_t count = 1);
  void report(const Diagnostic& diagnostic, int64_t count = 1);

  const std::map<Cause, Finding>& by_cause() const { return by_cause_; }

 private:
  std::map<Cause, Finding> by_cause_;
};

}  // namespace ascsim::check
