#pragma once

#include <map>
#include <memory>
#include <vector>

#include "matmul/client.h"

namespace ascsim::ascendc::cube {

/// What the `Matmul` objects of one block share. One host thread runs all its cores.
struct MatmulBlock {
  int64_t next_serial() { return ++serial; }

  struct VectorCore {
    std::optional<Channel> channel;
    std::vector<Client*> clients;
  };

  Executor executor;
  Mailbox mailbox;
  VectorCore vectors[2];
  /// By the core, and the address of the kernel's object.
  std::map<std::pair<int, const void*>, std::unique_ptr<MatmulObject>> objects;
  bool has_served = false;
  int64_t serial = 0;
};

MatmulBlock& this_block();

}  // namespace ascsim::ascendc::cube
