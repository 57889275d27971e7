#pragma once

#include <algorithm>
#include <functional>
#include <map>

#include "machine/launch.h"

/// What observers hear of the host's calls. All work runs at once here; these types say when a card could run it.
namespace ascsim {

/// One piece of a stream's work.
struct Ticket {
  StreamId stream = kNoStream;
  int64_t number = 0;  ///< From 1 in each stream.
};

/// For each stream, the number of its last piece of work that is sure to be done.
struct StreamClock {
  std::map<StreamId, int64_t> numbers;

  bool covers(Ticket ticket) const {
    const auto known = numbers.find(ticket.stream);
    return known != numbers.end() && known->second >= ticket.number;
  }
  void join(const StreamClock& other) {
    for (const auto& [stream, number] : other.numbers) numbers[stream] = std::max(numbers[stream], number);
  }
};

/// Where work stands among the streams. Work with no stream is ordered only after what the host has waited for.
struct Submission {
  Ticket ticket;
  StreamClock after;  ///< What its stream has finished or waited for when it starts.
};

/// A call of the host's API.
struct HostCall {
  std::string_view name = "the host";  ///< A literal.
  Submission submission;
  std::function<SourceLocation()> find_line;  ///< It is slow. It may be empty, and may be called at any later time.
  SourceLocation (*find_script_line)() = nullptr;  ///< The same for Python code, but only during the call.

  SourceLocation line() const {
    return find_line ? find_line() : find_script_line != nullptr ? find_script_line() : SourceLocation();
  }
};

/// The bytes of one allocation that a call touches.
struct HostAccess {
  enum class Kind : uint8_t {
    Read,  ///< The host gets the values, or computes with them.
    Copy,  ///< They go to other device memory.
    Write,
    Free,
  };

  const HostCall& call;
  const Allocation& allocation;
  Kind kind;
  int64_t offset, row_bytes, rows = 1, pitch = 0;
  bool is_exact = true;  ///< If not, it may skip some of those bytes.
};

}  // namespace ascsim
