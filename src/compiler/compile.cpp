#include "compiler/compile.h"

#include "compiler/device/passes.h"
#include "compiler/lower/lower.h"
#include "compiler/passes/passes.h"

namespace ascsim {

device::Program compile(ir::Kernel kernel, const CompileOptions& options) {
  const auto show = [&](std::string_view name, const auto& code) {
    if (options.observer) options.observer(name, to_string(code));
  };
  const auto on_tiles = [&](std::string_view name, void (*pass)(ir::Kernel&)) {
    pass(kernel);
    verify(kernel);
    show(name, kernel);
  };
  show("build", kernel);
  // These two only take notes, of the kernel as the user wrote it.
  passes::record_tensor_shapes(kernel);
  passes::find_probe_sources(kernel);
  on_tiles("drop_unread_carries", passes::drop_unread_carries);
  on_tiles("split_batches", passes::split_batches);
  on_tiles("fold_reshapes", passes::fold_reshapes);
  on_tiles("transpose_in_l0", passes::transpose_in_l0);
  on_tiles("infer_locations", passes::infer_locations);
  on_tiles("split_vector_work", passes::split_vector_work);
  on_tiles("route_copies", passes::route_copies);
  // The folds need every move to be an explicit copy of one step.
  on_tiles("fold_transposes", passes::fold_transposes);
  on_tiles("fold_into_fixpipe", passes::fold_into_fixpipe);
  on_tiles("fold_broadcasts", passes::fold_broadcasts);
  on_tiles("multiply_in_bias", passes::multiply_in_bias);
  on_tiles("assign_buffers", passes::assign_buffers);

  device::Program program = lower::lower(kernel);
  const auto on_device = [&](std::string_view name, const auto& pass) {
    pass(program);
    show(name, program);
  };
  show("lower", program);
  on_device("remove_dead_code", device::remove_dead_code);
  on_device("place_on_cores", device::place_on_cores);
  // After lowering, which knows the scratch and the padding that each instruction needs.
  on_device("assign_addresses", device::assign_addresses);
  if (options.insert_flags)
    on_device("insert_flags", [&](device::Program& each) { device::insert_flags(each, options.omitted_flag); });
  // Last, so that the flags treat the workspace's tiles as buffers, and not as one tensor.
  on_device("address_workspace", device::address_workspace);
  return program;
}

}  // namespace ascsim
