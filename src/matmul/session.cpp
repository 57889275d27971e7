// `REGIST_MATMUL_OBJ` for objects that are served.

#include <exception>

#include "ascendc/kernel_state.h"
#include "matmul/block.h"

namespace ascsim::ascendc::vector {

MatmulSession::MatmulSession(cube::MatmulHandle* const* handles, int count, const void* system_workspace, Here here) {
  const Identity& self = identity();
  if (self.cubes_per_block == 0 || self.vectors_per_block == 0) {
    fail(
        here, "flag-deadlock",
        self.is_cube
            ? "the cube core serves Matmul to its vector cores, but the kernel starts none, so the chip would hang"
            : "a served Matmul needs a cube core, but the kernel starts none, so the chip would hang",
        self.is_cube ? "define ASCENDC_CUBE_ONLY before including lib/matmul_intf.h" : "mark the kernel __mix__(1, 2)");
  }
  cube::MatmulBlock& block = cube::this_block();
  const cube::MatmulTraits& first = handles[0]->object().traits;
  if (self.is_cube) {
    if (first.is_dual_master) return;
    const cube::MatmulTraits* traits[cube::kMaxObjects];
    for (int index = 0; index < count; ++index) traits[index] = &handles[index]->object().traits;
    block.mailbox.serve({traits, static_cast<size_t>(count)}, block.executor, here);
    block.has_served = is_over_ = true;
    return;
  }
  auto& [channel, clients] = block.vectors[self.sub_block];
  if (channel)
    fail(here, "matmul-misuse", "an earlier REGIST_MATMUL_OBJ is still in scope", "register all objects in one");
  channel.emplace(block.mailbox, block.executor, first, system_workspace, here);
  for (int index = 0; index < count; ++index) {
    clients.push_back(&static_cast<cube::Client&>(handles[index]->object()));
    clients.back()->connect(*channel, index);
  }
  if (first.is_dual_master) return;
  block.mailbox.join();
  kernel_state().cube_proxy = &*channel;
}

// NOLINTNEXTLINE(bugprone-unsafe-to-allow-exceptions): leaving the scope is a call that can hang, which is a fault.
MatmulSession::~MatmulSession() noexcept(false) {
  if (std::uncaught_exceptions() > 0 || identity().is_cube) return;
  auto& [channel, clients] = cube::this_block().vectors[identity().sub_block];
  for (cube::Client* client : std::exchange(clients, {})) client->disconnect();
  if (std::exchange(kernel_state().cube_proxy, nullptr) != nullptr)
    cube::this_block().mailbox.post({.kind = cube::Request::Kind::Quit}, isa::Pipe::S, {}, {});
  channel.reset();
}

}  // namespace ascsim::ascendc::vector
