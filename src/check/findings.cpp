#include "check/findings.h"

#include <tuple>

namespace ascsim::check {

Cause Cause::of(const Diagnostic& diagnostic) {
  const CodeInfo* const row = find_code(diagnostic.code);
  if (row == nullptr) throw InternalError("the table of codes lacks " + diagnostic.code);
  return {Code(*row), diagnostic.where, diagnostic.notes.empty() ? SourceLocation() : diagnostic.notes[0].where,
          diagnostic.severity};
}

bool Cause::operator<(const Cause& that) const {
  const auto key = [](const Cause& cause) {
    return std::tuple(std::string_view(cause.where.file), cause.where.line, std::string_view(cause.code.name()),
                      std::string_view(cause.other.file), cause.other.line, cause.severity);
  };
  return key(*this) < key(that);
}

void Findings::report(const Cause& cause, FunctionRef<Message()> describe, int64_t count) {
  const auto [entry, is_new] = by_cause_.try_emplace(cause, Finding{.count = 0});
  entry->second.count += count;
  if (!is_new) return;
  auto [message, hint, notes] = describe();
  entry->second.diagnostic = {cause.where,     cause.code.name(), std::move(message),
                              std::move(hint), std::move(notes),  cause.severity};
}

void Findings::report(const Diagnostic& diagnostic, int64_t count) {
  report(Cause::of(diagnostic), [&] { return Message{diagnostic.message, diagnostic.hint, diagnostic.notes}; }, count);
}

}  // namespace ascsim::check
