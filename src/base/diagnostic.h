#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "base/codes.h"
#include "base/source_location.h"

namespace ascsim {

struct Note {
  SourceLocation where;
  std::string message;
};

/// Something that we tell the user about their kernel.
struct Diagnostic {
  SourceLocation where;
  std::string code;     ///< Such as "local-overflow".
  std::string message;  ///< The cause, with its numbers.
  std::string hint;     ///< How to fix it.
  std::vector<Note> notes;
  Severity severity = Severity::Error;
};

/// "file:line: error[code]: message", the user's line, each note with its line, and the hint. It is safe to print.
std::string render(const Diagnostic& diagnostic);

/// A mistake in the user's kernel or launch.
class UserError : public std::runtime_error {
 public:
  explicit UserError(Diagnostic diagnostic)
      : std::runtime_error(render(diagnostic)), diagnostic_(std::move(diagnostic)) {}
  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

/// A fault that stops a launch, as it would on the chip.
class DeviceError : public UserError {
 public:
  using UserError::UserError;
};

/// A bug in ascsim.
class InternalError : public std::logic_error {
 public:
  explicit InternalError(const std::string& what) : std::logic_error("internal error in ascsim: " + what) {}
};

}  // namespace ascsim
