#pragma once

#include <cstdint>
#include <iosfwd>
#include <string_view>

namespace ascsim {

enum class Severity : uint8_t { Error, Warning };

/// Whether a finding ends its launch, with or without the checker.
enum class Stops : uint8_t { Never, Sometimes, Always };

/// One kind of fault in a kernel or its launch.
struct CodeInfo {
  std::string_view name;
  Severity severity;  ///< The usual one. The harmless cases of some errors are warnings.
  Stops stops;
  std::string_view summary;
};

inline constexpr CodeInfo kCodes[] = {
    {"pipe-race", Severity::Error, Stops::Never, "Two pipes touch a byte, one writes, and nothing orders them"},
    {"same-pipe-race", Severity::Error, Stops::Never,
     "Two instructions on one pipe touch a byte, one writes, and no barrier orders them"},
    {"parallel-dependence", Severity::Error, Stops::Never,
     "One iteration of a loop touches GM that another iteration stores"},
    {"cross-core-race", Severity::Error, Stops::Never, "Two cores touch a byte, one writes, and nothing orders them"},
    {"thread-race", Severity::Error, Stops::Never, "Two threads touch a byte, one writes, and nothing orders them"},
    {"signal-before-data", Severity::Error, Stops::Never, "A signal does not wait for the stores that it announces"},
    {"gm-block-shared", Severity::Warning, Stops::Never, "Two cores write different bytes of one 32-byte block"},
    {"stream-race", Severity::Error, Stops::Never,
     "Two streams, or a stream and the host, touch a byte, one writes, and nothing orders them"},
    {"flag-deadlock", Severity::Error, Stops::Sometimes, "A wait has no set"},
    {"barrier-mismatch", Severity::Error, Stops::Sometimes,
     "Cores or threads reach a barrier unequally often, or cannot all reach it"},
    {"event-id-clash", Severity::Error, Stops::Sometimes, "A flag is set again before its wait is issued"},
    {"flag-left-set", Severity::Error, Stops::Never, "The kernel ends with a flag set"},
    {"illegal-sync", Severity::Error, Stops::Always, "The core has no such pipe, pair of pipes or id"},
    {"queue-misuse", Severity::Error, Stops::Sometimes, "A buffer leaves the order allocate, enqueue, dequeue, free"},
    {"matmul-misuse", Severity::Error, Stops::Sometimes, "The calls of a Matmul object lose an operand or a result"},
    {"state-leak", Severity::Warning, Stops::Never, "The kernel ends with the mask or a mode changed"},
    {"scalar-line-shared", Severity::Error, Stops::Never, "Two cores hold one cache line, and both store into it"},
    {"scalar-cache-stale", Severity::Error, Stops::Never,
     "The scalar cache and GM disagree, and nothing flushes the cache"},
    {"tail-garbage", Severity::Error, Stops::Never, "Lanes beyond the real data enter a result"},
    {"uninit-read", Severity::Error, Stops::Never, "Bytes that nothing wrote enter a result"},
    {"output-unwritten", Severity::Warning, Stops::Never, "No core stored some elements of an output"},
    {"index-overflow", Severity::Error, Stops::Sometimes,
     "An integer that wrapped decides an address, a length or a loop"},
    {"half-overflow", Severity::Error, Stops::Never,
     "float16 arithmetic makes an infinity or a NaN, and it reaches GM"},
    {"non-finite", Severity::Error, Stops::Never,
     "Arithmetic makes an infinity or a NaN from finite numbers, and it reaches GM"},
    {"gm-out-of-bounds", Severity::Error, Stops::Sometimes, "A byte lies outside its argument or allocation"},
    {"gm-padding", Severity::Warning, Stops::Never, "A write lands in the padding after a device allocation"},
    {"local-overflow", Severity::Error, Stops::Always, "The buffers exceed a local memory"},
    {"buffer-overrun", Severity::Error, Stops::Sometimes, "An operand leaves its own tensor"},
    {"misaligned-local", Severity::Error, Stops::Always, "A local operand starts off its boundary"},
    {"operand-overlap", Severity::Error, Stops::Never, "A call overwrites a source that it still needs"},
    {"live-buffer-alias", Severity::Error, Stops::Never, "A tensor is read after another tensor overwrote its bytes"},
    {"reserved-ub", Severity::Error, Stops::Never,
     "A tensor lies in the part of UB that the chip or its library takes"},
    {"narrow-row-pitch", Severity::Error, Stops::Sometimes, "Padded rows are used as if they were packed"},
    {"copy-truncated", Severity::Error, Stops::Never, "A count is rounded down to whole blocks"},
    {"cumsum-last-row", Severity::Warning, Stops::Never,
     "The last-row tensor of CumSum is too small for the vendor's library"},
    {"suspect-call", Severity::Warning, Stops::Never, "A call is more forgiving here than on the chip"},
    {"field-overflow", Severity::Error, Stops::Always, "A value does not fit its field"},
    {"launch-invalid", Severity::Error, Stops::Always,
     "The block count, the mix of cores or the stream is not allowed"},
    {"unsupported", Severity::Error, Stops::Always, "The chosen chip has no such call, path or dtype"},
    {"read-only", Severity::Error, Stops::Always, "The kernel writes to a read-only tensor"},
    {"assertion-failed", Severity::Error, Stops::Always, "An assertion fails, or the kernel calls Trap()"},
    {"division-by-zero", Severity::Error, Stops::Sometimes, "An integer is divided by zero"},
    {"lossy-conversion", Severity::Error, Stops::Always,
     "An operand changes its value in the dtype that an operation computes in"},
    {"loop-step", Severity::Error, Stops::Always, "The step of a range is not positive"},
    {"kernel-crash", Severity::Error, Stops::Always, "The kernel's own code crashes, overflows its stack or throws"},
};

/// Null if no code has that name.
constexpr const CodeInfo* find_code(std::string_view name) {
  for (const CodeInfo& code : kCodes) {
    if (code.name == name) return &code;
  }
  return nullptr;
}

/// A row of `kCodes`, written by the name that users see. A name that the table lacks does not compile.
class Code {
 public:
  consteval Code(const char* name) : name_(find_code(name)->name.data()) {}
  explicit constexpr Code(const CodeInfo& row) : name_(row.name.data()) {}

  constexpr const char* name() const { return name_; }
  constexpr bool operator==(Code other) const { return std::string_view(name_) == other.name_; }
  template <class Char>
  friend auto& operator<<(std::basic_ostream<Char>& out, Code code) {
    return out << code.name_;
  }

 private:
  const char* name_;
};

}  // namespace ascsim
