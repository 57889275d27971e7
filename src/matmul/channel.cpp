#include "matmul/channel.h"

#include <algorithm>

#include "ascendc/buffers.h"
#include "ascendc/descriptor.h"
#include "ascendc/runtime.h"

namespace ascsim::ascendc::cube {

using isa::Pipe;

Channel::Channel(Mailbox& mailbox, Executor& executor, const MatmulTraits& traits, const void* system_workspace,
                 Here here)
    : mailbox_(mailbox), executor_(executor), shares_l1_(is_joint(traits, identity().vectors_per_block)) {
  // The chip keeps its queues of requests and its staging areas in about this much of the system workspace.
  constexpr int64_t kUsedBytes = 10 << 20;
  const Identity& self = identity();
  is_direct_ = traits.uses_ssbuf && has(self.arch, cap::kPathL0cToUb) && self.vectors_per_block == 2;
  bool is_inside = false;
  const isa::Address start = system_workspace != nullptr ? locate(system_workspace, &is_inside) : isa::Address{};
  if (is_inside && peek(start, kUsedBytes) != nullptr) {
    const int64_t room = peek(start, kSystemWorkspaceBytes) != nullptr ? kSystemWorkspaceBytes : kUsedBytes;
    const int64_t share = room / (self.blocks * self.vectors_per_block) / 512 * 512;
    staging_bytes_ = std::min(allocatable_bytes(Memory::UB), share);
    staging_ = start + (self.block * self.vectors_per_block + self.sub_block) * staging_bytes_;
  } else if (!is_direct_ && !traits.is_dual_master) {
    remark(here, true, "matmul-misuse",
           is_inside ? "the system workspace is too small for the requests of a served Matmul"
                     : "a served Matmul keeps its requests in the system workspace, and the kernel has none",
           "pass GetLibApiWorkSpaceSize() more bytes of workspace, and mark that parameter __kfc_workspace__");
  }
}

void Channel::post(const Request& request, Pipe after, std::optional<Pipe> reader, Here here) {
  has_work_in_flight_ |= request.kind == Request::Kind::Job || request.kind == Request::Kind::Copy;
  mailbox_.post(request, after, reader, here);
}

void Channel::drain(Here here) {
  if (!std::exchange(has_work_in_flight_, false)) return;
  mailbox_.post({.kind = Request::Kind::Drain}, Pipe::S, {}, here);
  mailbox_.await_answer(kDrained, Pipe::Mte3, "a copy to L1", here);
}

isa::Address Channel::staging(const isa::Address& in_ub, int64_t bytes, Here here) const {
  if (!staging_) {
    fail(here, "matmul-misuse", "data in UB reaches the cube through the system workspace, and the kernel has none",
         "pass GetLibApiWorkSpaceSize() more bytes of workspace, and mark that parameter __kfc_workspace__");
  }
  if (in_ub.offset + bytes > staging_bytes_ && staging_bytes_ < allocatable_bytes(Memory::UB)) {
    fail(here, "unsupported", "the tensor ends at byte {} of UB, and the system workspace has {} bytes for each core",
         "launch fewer blocks, or allocate this tensor earlier", in_ub.offset + bytes, staging_bytes_);
  }
  return *staging_ + in_ub.offset;
}

isa::Address Channel::stage(const isa::Address& in_ub, int64_t bytes, Here here) const {
  const isa::Address to = staging(in_ub, bytes, here);
  order_pipes(Pipe::V, Pipe::Mte3, here);
  issue(isa::Copy{to, in_ub, Dtype::U8, 1, ceil_div(bytes, isa::kBlockBytes)}, here);
  return to;
}

/// `Matmul`'s own buffers start at the bottom of L1, so these come from the top. Each vector core has its own.
int64_t Channel::place_in_l1(int64_t start, int64_t bytes, Here here) {
  const int64_t owners = shares_l1_ ? 1 : identity().vectors_per_block;
  const int64_t lowest = allocatable_bytes(Memory::L1) - owners * (start + bytes);
  if (lowest < 0) {
    fail(here, "local-overflow", "the buffers of the vector cores in L1 need {} bytes, but it holds {}",
         "use smaller buffers: each vector core gets its own", owners * (start + bytes), allocatable_bytes(Memory::L1));
  }
  executor_.limit_l1(lowest);
  return lowest + (shares_l1_ ? 0 : identity().sub_block * bytes);
}

bool Channel::copy_to_l1(const isa::Instruction& copy, Here here) {
  Request request{.kind = Request::Kind::Copy, .job = {.call = "DataCopy", .here = here}, .copy = copy};
  bool is_sent = true;
  const auto leave_ub = [&]<class Copy>(Copy& each) {
    if constexpr (kIsOneOf<Copy, isa::Copy, isa::CopyPad, isa::CopyNdToNz>) {
      if (each.src.memory != Memory::UB) return;
      drain(here);
      is_sent = !has(identity().arch, cap::kPathsBetweenUbAndL1);
      if (!is_sent || isa::is_empty(each)) return;
      const LibraryCall call("DataCopy", here);
      pipe_barrier(Pipe::Mte3, here);
      each.src = stage(each.src, isa::transfer_of(each, identity().arch).read.extent().high, here);
    }
  };
  request.copy.visit(leave_ub);
  if (is_sent) post(request, Pipe::Mte3, {}, here);
  return is_sent;
}

}  // namespace ascsim::ascendc::cube
