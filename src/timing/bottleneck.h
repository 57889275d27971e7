#pragma once

#include <cmath>

#include "base/text.h"
#include "timing/prediction.h"

namespace ascsim::timing {

/// One pipe of one kind of core.
struct CorePipe {
  CoreKind kind;
  Pipe pipe;
  std::string_view column;  ///< Its name in the vendor's profiler.
  std::string_view work;
};

inline constexpr CorePipe kCorePipes[] = {
    {CoreKind::Cube, Pipe::S, "aic_scalar", "cube scalar unit"},
    {CoreKind::Cube, Pipe::Mte2, "aic_mte2", "loads from GM into L1"},
    {CoreKind::Cube, Pipe::Mte1, "aic_mte1", "moves from L1 into L0"},
    {CoreKind::Cube, Pipe::M, "aic_mac", "matrix multiplication"},
    {CoreKind::Cube, Pipe::Fix, "aic_fixpipe", "stores from L0C"},
    {CoreKind::Cube, Pipe::Mte3, "aic_mte3", "stores from L1 to GM"},
    {CoreKind::Vector, Pipe::S, "aiv_scalar", "vector scalar unit"},
    {CoreKind::Vector, Pipe::Mte2, "aiv_mte2", "loads from GM into UB"},
    {CoreKind::Vector, Pipe::V, "aiv_vec", "vector arithmetic"},
    {CoreKind::Vector, Pipe::Mte3, "aiv_mte3", "stores from UB"},
};

/// How much a launch uses one pipe, over all cores of its kind.
struct PipeUse {
  const CorePipe* pipe;
  double mean_cycles = 0;
  double ratio = 0;  ///< Busy time over active time.
  /// On the core where this pipe is busiest: its cycles without start-up, and its share of that core's time.
  double most_cycles = 0, most_ratio = 0;
};

/// For each pipe of the kinds of core that the launch runs on.
std::vector<PipeUse> pipe_uses(const Prediction& prediction);

/// What limits a launch.
struct Bottleneck {
  std::string_view name;  ///< "start-up", "HBM", "L2", "waiting", or a pipe's column.
  std::string explanation;
};

Bottleneck find_bottleneck(const Prediction& prediction);

/// The cycles of the slowest core, without its start-up.
double working_cycles(const Prediction& prediction);

inline std::string percent(double share) { return cat(std::lround(100 * share), '%'); }

}  // namespace ascsim::timing
