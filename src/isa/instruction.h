#pragma once

#include <optional>
#include <string>
#include <variant>

#include "base/function_ref.h"
#include "isa/copy.h"
#include "isa/cube.h"
#include "isa/library.h"
#include "isa/rearrange.h"
#include "isa/scalar.h"
#include "isa/sync.h"
#include "isa/vector.h"

namespace ascsim::isa {

using Instruction =
    std::variant<Copy, CopyPad, CopyNd, CopyNdToNz, Load2d, LoadTransposed, Load2dV2, Load3d, LoadBias, Fill, Mmad,
                 Fixpipe, Elementwise, Duplicate, Iota, Cast, Compare, Select, Gather, ReduceAll, Reduce2d, Broadcast,
                 CumSum, Softmax, RmsNorm, LayerNorm, ScalarLoad, ScalarStore, FlushDataCache, SetFlag, WaitFlag,
                 Barrier, CrossCoreSet, CrossCoreWait, MutexOp, ScalarAtomic, Move, ReduceLanes, SpreadBlocks, Compress,
                 GatherBlocks, Scatter, Transpose, TransposeBlocks, Interleave, SortRecords, MergeRecords,
                 MoveCompareMask, SoftmaxStep>;

Pipe pipe_of(const Instruction& instruction);

/// The kind of core that runs it; nothing if both do.
std::optional<CoreKind> core_of(const Instruction& instruction);

/// The Ascend C call that it stands for, such as "DataCopyPad".
std::string_view call_of(const Instruction& instruction);

/// Visits the bytes that the instruction reads and writes. Each access keeps its operand's `buffer`.
void for_each_access(const Instruction& instruction, Arch arch, FunctionRef<void(const Access&)> visit);

/// One line, such as "mmad c=L0C+0 a=L0A+512 ... m=16". `spell` is given each `Field` and `Bits` member of
/// `instruction` itself, and returns the text that stands for it, or nothing to have the number shown.
std::string to_string(const Instruction& instruction, FunctionRef<std::string(const Field&)> spell);
std::string to_string(const Instruction& instruction);

}  // namespace ascsim::isa
