#pragma once

#include "isa/cube/load_2d.h"
#include "isa/cube/mmad.h"
#include "machine/core.h"
#include "simd/matrix.h"

/// Products whose right operand keeps 2 of every 4 values of k.
namespace ascsim {

void load_sparse_indices(const isa::Load2d& load, Core& core, const std::byte* indices);

/// `product` describes the instruction as if its right operand were dense.
void multiply_sparse(const isa::Mmad& mmad, Core& core, simd::Product product);

}  // namespace ascsim
