#include "check/findings.h"

#include <tuple>

namespace ascsim::check {

Cause Cause::of(const Diagnostic& diagnostic) {
  return {intern(diagnostic.code), diagnostic.where,
          diagnostic.notes.empty() ? SourceLocation() : diagnostic.notes[0].where, diagnostic.severity};
}

bool Cause::operator<(const Cause& that) const {
  const auto key = [](const Cause& cause) {
    return std::tuple(std::string_view(cause.where.file), cause.where.line, cause.code,
                      std::string_view(cause.other.file), cause.other.line, cause.severity);
  };
  return key(*this) < key(that);
}

void Findings::report(const Cause& cause, FunctionRef<Words()> describe, int64_t count) {
  const auto [entry, is_new] = by_cause_.try_emplace(cause, Finding{.count = 0});
  entry->second.count += count;
  if (!is_new) return;
  auto [message, hint, notes] = describe();
  entry->second.diagnostic = {cause.where,     std::string(cause.code), std::move(message),
                              std::move(hint), std::move(notes),        cause.severity};
}

void Findings::report(const Diagnostic& diagnostic, int64_t count) {
  report(Cause::of(diagnostic), [&] { return Words{diagnostic.message, diagnostic.hint, diagnostic.notes}; }, count);
}

}  // namespace ascsim::check
