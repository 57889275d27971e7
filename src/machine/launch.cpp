#include "machine/launch.h"

#include <algorithm>

#include "base/text.h"
#include "machine/ai_core.h"
#include "machine/launch_state.h"
#include "machine/thread_pool.h"

namespace ascsim {

std::string core_name(const Launch& launch, int64_t block, int vector) {
  if (launch.mix.cubes + launch.mix.vectors == 1) return cat("block ", block);
  return cat(vector < 0 ? "the cube core" : cat("vector core ", vector), " of block ", block);
}

LaunchState::LaunchState(const Launch& launch)
    : memory_(launch.buffers.arguments(), launch.allocations), launch_(launch) {
  launch_.buffers = memory_.buffers();
  for (const auto& observer : launch_.observers) {
    if (auto watching = observer->begin_launch(launch_)) observers_.push_back(std::move(watching));
  }
}

bool LaunchState::is_allowed(std::string_view code) const {
  return std::ranges::any_of(launch_.observers, [&](const auto& observer) { return observer->allows(code); });
}

std::optional<int64_t> LaunchState::take_block() {
  const int64_t block = next_block_++;
  return block < launch_.blocks && !is_stopping(block) ? std::optional(block) : std::nullopt;
}

void LaunchState::fail(int64_t block, std::exception_ptr error) {
  const std::scoped_lock lock(mutex_);
  if (block >= failed_block_) return;
  failed_block_ = block;
  error_ = std::move(error);
}

void LaunchState::poll() {
  if (launch_.poll == nullptr || std::this_thread::get_id() != launching_thread_ || is_stopping(0)) return;
  const auto now = std::chrono::steady_clock::now();
  if (next_poll_ && now < *next_poll_) return;
  const bool is_due = next_poll_.has_value();
  next_poll_ = now + std::chrono::milliseconds(50);
  try {
    if (is_due) launch_.poll();
  } catch (...) {
    // An interruption is reported in preference to any fault, even a deadlock.
    fail(kAllBlocks - 1, std::current_exception());
  }
}

void LaunchState::warn(int64_t block, FunctionRef<Diagnostic()> make_warning) {
  if (block >= warned_block_.load(std::memory_order_relaxed)) return;
  const std::scoped_lock lock(mutex_);
  if (block >= warned_block_) return;
  warned_block_ = block;
  warnings_ = {make_warning()};
}

std::vector<Diagnostic> LaunchState::conclude() {
  try {
    if (error_) std::rethrow_exception(error_);
  } catch (const UserError& error) {
    for (const auto& observer : observers_) observer->fault(error.diagnostic());
    throw;
  }
  for (const auto& observer : observers_) observer->finish();
  return std::move(warnings_);
}

void LaunchState::arrive(isa::CoreKind kind, int64_t id, int64_t ordinal) {
  const std::scoped_lock lock(mutex_);
  std::vector<int64_t>& arrivals = arrivals_[static_cast<int>(kind)][id];
  const auto round = static_cast<size_t>(ordinal - rounds(kind, id));
  if (round == arrivals.size()) arrivals.push_back(0);
  const int cores_per_block = kind == isa::CoreKind::Cube ? launch_.mix.cubes : launch_.mix.vectors;
  if (++arrivals[round] < launch_.blocks * cores_per_block) return;
  arrivals.erase(arrivals.begin());
  ++rounds_[static_cast<int>(kind)][id];
}

std::vector<Diagnostic> run_blocks(const Launch& launch, FunctionRef<void(const Block&)> body) {
  LaunchState state(launch);
  const auto work = [&] {
    while (const std::optional<int64_t> index = state.take_block()) {
      try {
        AiCore ai_core(state, *index);
        body(ai_core.block());
        if (!state.is_stopping(*index)) ai_core.for_each_core([](Core& core) { core.finish(); });
      } catch (...) {
        state.fail(*index, std::current_exception());
      }
      if (launch.blocks > 1) state.poll();
    }
  };
  ThreadTeam(static_cast<int>(std::min<int64_t>(thread_count(), launch.blocks))).run(work, [&] { state.poll(); });
  return state.conclude();
}

}  // namespace ascsim
