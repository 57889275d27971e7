#pragma once

#include <span>

#include "base/function_ref.h"
#include "timing/prediction.h"

/// Edits of a priced recording that stand for edits of the kernel. Where the recording does not say what the edited
/// kernel would do, they assume the slower case.
namespace ascsim::timing {

/// Whether an op of that core belongs to the site.
inline bool is_at(const Site& site, const CoreRecording& core, const Op& op) {
  const CallSite& call = core.call_sites[op.call_site];
  return core.kind == site.kind && call.pipe == site.pipe && is_same_line(call.where, site.where) &&
         call.call == site.call;
}

/// Whether it gives a pipe something to move or to compute.
inline bool is_pipe_work(const Op& op) {
  return op.pipe != Pipe::S && (op.action == Action::Work || op.action == Action::Transfer);
}

/// Whether a core loads bytes of GM that it has just stored, so that its loads cannot run ahead of its stores.
bool loads_what_it_stores(const Recording& recording);

// Sizes: edit_sizes.cpp

/// The same instruction on `factor` times the elements.
void scale(Op& op, double factor);
/// The same for all the instructions of a core. `factor_of` is asked once for each op.
void scale(CoreRecording& core, FunctionRef<double(const Op&)> factor_of);

/// The loop in which a core makes a call once in each iteration.
struct CallLoop {
  int64_t iterations = 0;
  std::vector<bool> holds;  ///< For each call site, whether it too runs about once in each iteration.
  bool has_copies = false;
  /// Its copies go through GM in even steps, and no other core or scalar access depends on each iteration.
  bool can_merge = false;
  int32_t call_site = -1;
};
CallLoop loop_around(const Site& site, const CoreRecording& core);

/// Makes one iteration of each `factor` iterations of that loop.
void merge_iterations(CoreRecording& core, const CallLoop& loop, int64_t factor, const Timing& timing);

// Blocks: edit_blocks.cpp

/// Each block becomes `parts` blocks with smaller tiles.
Recording split_tiles(const Recording& recording, int64_t parts);

/// The jobs of a launch: the iterations of each block's outer loop, if each stores a result and needs no other.
/// A block without such a loop is one job.
class Jobs {
 public:
  explicit Jobs(const Recording& recording);

  int64_t count() const { return std::ssize(jobs_); }
  /// The most parts that `split_tiles` can make of its results.
  int64_t most_parts() const { return most_parts_; }
  /// The work of the core that has the most, against the mean.
  double imbalance() const;
  /// The launch with its jobs shared evenly among at most that many blocks.
  Recording dealt_to(int64_t blocks) const;

 private:
  struct Job {
    int64_t block;
    int64_t number;  ///< Within its block.
    double weight;
  };

  void add_block(int64_t block);

  const Recording& recording_;
  std::vector<Job> jobs_;
  /// For each core, the step at which each of its jobs starts, and its end. All its jobs need the steps before those.
  std::vector<std::vector<size_t>> starts_;
  int64_t most_parts_ = INT64_MAX;
  bool carries_values_ = false;
};

/// One of each set of blocks that load the same bytes and store to the same bytes, and all the other blocks.
std::vector<int64_t> distinct_blocks(const Recording& recording);
Recording with_only(const Recording& recording, std::span<const int64_t> blocks);

// Synchronisation: edit_waits.cpp

/// A wait until a later stage has freed a buffer, and the call that then fills that buffer.
struct BufferWait {
  int32_t wait, fill;  ///< Call sites.
  Pipe freed_by;
};
/// Those of core `index` that wait for the same buffer in each iteration of a loop.
std::vector<BufferWait> buffer_waits(const Recording& recording, size_t index);
/// Each of those waits is for the use before the last, as it is with one more buffer.
void add_buffers(CoreRecording& core, std::span<const BufferWait> waits);

/// Whether that cross-core wait of core `index` is for data, and not for a free buffer.
bool waits_for_data(const Recording& recording, size_t index, const RecordedStep& step);
/// Each cross-core wait at those call sites comes one iteration later, or at the end of its loop.
void delay_cross_waits(CoreRecording& core, const std::vector<bool>& call_sites);

/// Replaces the barriers at those sites with flags between the instructions that share local memory.
Recording with_flags_for(const Recording& recording, std::span<const Site* const> barriers);

}  // namespace ascsim::timing
