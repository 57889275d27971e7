#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "base/number.h"
#include "base/text.h"
#include "bindings/bindings.h"
#include "device/device.h"
#include "device/program_launch.h"
#include "platform/generations.h"
#include "simd/simd.h"

namespace ascsim::bindings {
namespace {

/// Address, bytes, dtype name, whether it is contiguous, and whether it is writable.
std::tuple<uintptr_t, size_t, std::string, bool, bool> describe_dlpack(nb::handle tensor) {
  const auto array = nb::cast<nb::ndarray<nb::ro>>(tensor);
  constexpr const char* kKinds[] = {"int", "uint", "float", "handle", "bfloat", "complex", "bool"};
  const size_t kind = array.dtype().code;
  const std::string name = kind == 10   ? "float8_e4m3fn"
                           : kind == 12 ? "float8_e5m2"
                           : kind == 14
                               ? "float8_e8m0fnu"
                               : cat(kind < std::size(kKinds) ? kKinds[kind] : "float", int{array.dtype().bits});
  nb::ndarray<nb::ro, nb::c_contig> contiguous;
  nb::ndarray<> writable;
  return {reinterpret_cast<uintptr_t>(array.data()), array.nbytes(), name, nb::try_cast(tensor, contiguous, false),
          nb::try_cast(tensor, writable, false)};
}

}  // namespace

GlobalBuffer buffer_of(nb::handle tensor, std::string_view name) {
  const auto [address, bytes, writable] = nb::cast<std::tuple<uintptr_t, int64_t, bool>>(tensor);
  return {reinterpret_cast<std::byte*>(address), bytes, writable, name};
}

void bind_machine(nb::module_& module) {
  nb::enum_<Dtype> dtype(module, "Dtype");
  for (const DtypeInfo& row : kDtypes) dtype.value(row.name.data(), row.dtype);  // NOLINT: the names are literals.
  module.def("bit_width", bit_width);
  module.def("cpp_name", [](Dtype of) { return info(of).cpp_name; });
  module.def("is_float", is_float);
  module.def("is_unsigned", is_unsigned);
  module.def("is_narrow_float", is_narrow_float);
  module.def("to_double", to_double);
  module.def("from_double", from_double);
  module.def("describe_dlpack", describe_dlpack);

  nb::enum_<Memory> memory(module, "Memory");
  for (int i = 0; i < kMemoryCount; ++i)
    memory.value(kMemories[i].name.data(), static_cast<Memory>(i));  // NOLINT: as above.

  nb::class_<Chip>(module, "Chip")
      .def_ro("name", &Chip::name)
      .def_ro("cube_cores", &Chip::cube_cores)
      .def_ro("megahertz", &Chip::megahertz)
      .def_prop_ro("vector_cores", &Chip::vector_cores)
      .def_prop_ro("arch", [](const Chip& chip) { return ByArch{"c220", "c310"}[chip.arch()]; })
      .def_prop_ro("npu_arch", [](const Chip& chip) { return cat(npu_arch(chip.arch())); })
      .def("capacity", &Chip::capacity);
  module.def("chip_names", [] {
    std::vector<std::string_view> names;
    for (const Chip& chip : chips()) names.push_back(chip.name);
    return names;
  });
  module.def("find_chip", find_chip, nb::rv_policy::reference);
  module.def("default_chip", default_chip, nb::rv_policy::reference);
  module.def("current_chip", []() -> const Chip& { return Device::instance().chip(); }, nb::rv_policy::reference);
  module.def("current_chip_name", [] { return Device::instance().chip().name; });
  module.def("set_current_chip", [](const Chip& chip) { Device::instance().set_chip(chip); });

  module.def("leave_faults_to_host", leave_faults_to_host);
  module.def("begin_isolation", Device::begin_isolation);
  module.def("end_isolation", Device::end_isolation);

  module.attr("MAX_BLOCKS") = kMaxBlocks;
  module.def("thread_count", thread_count);
  module.def("set_thread_count", set_thread_count);
  module.def("simd_target", [] { return simd::name(simd::target()); });
}

}  // namespace ascsim::bindings
