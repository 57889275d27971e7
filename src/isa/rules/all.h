#pragma once

#include "isa/rules/control.h"
#include "isa/rules/copy.h"
#include "isa/rules/cube.h"
#include "isa/rules/library.h"
#include "isa/rules/load.h"
#include "isa/rules/rearrange.h"
#include "isa/rules/vector.h"

namespace ascsim::isa {

/// The accesses of an instruction that has one source and one destination.
struct Transfer {
  Access read, write;
};

[[gnu::always_inline]] inline Transfer transfer_of(const auto& instruction, Arch arch) {
  Transfer transfer{};
  footprint(instruction, arch,
            [&](const Access& access) { (access.role == Role::Read ? transfer.read : transfer.write) = access; });
  return transfer;
}

}  // namespace ascsim::isa
