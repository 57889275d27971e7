#include "ascendc/entry.h"

#include "ascendc/kernel_state.h"
#include "base/text.h"
#include "device/device.h"

namespace ascsim::ascendc {
namespace {

thread_local KernelDescription* being_described = nullptr;

}  // namespace

KernelDescription* describing() { return being_described; }

KernelDescription describe(FunctionRef<void()> call, uint64_t tiling_key) {
  KernelDescription description{.tiling_key = tiling_key};
  struct Scope {
    ~Scope() { being_described = nullptr; }
  } const scope;
  being_described = &description;
  call();
  if (description.name == nullptr) throw std::invalid_argument("only a __global__ function can be launched");
  return description;
}

std::vector<std::string> names_of_parameters(const KernelDescription& description) {
  std::vector<std::string> names;
  std::istringstream in(description.parameters);
  for (std::string name; std::getline(in, name, ',');) names.push_back(name);
  return names;
}

std::vector<Diagnostic> run_kernel(Launch launch, const KernelDescription& description, FunctionRef<void()> call) {
  launch.kernel = description.name;
  launch.language = Language::AscendC;
  launch.mix = {description.cores.cubes, description.cores.vectors};
  if (launch.mix.cubes < 0 || launch.mix.cubes > 1 || launch.mix.vectors < 0 || launch.mix.vectors > 2 ||
      launch.mix.cubes + launch.mix.vectors == 0) {
    refuse_launch({launch.where, "launch-invalid",
                   cat('`', launch.kernel, "` asks for ", launch.mix.cubes, " cube and ", launch.mix.vectors,
                       " vector cores in each block"),
                   "use __mix__(1, 2), (1, 1), (1, 0) or (0, 1)"});
  }
  return Device::instance().run_cores(launch, [&](Core& core) {
    const KernelState state(core, description.tiling_key);
    call();
    state.report_leaks();
  });
}

}  // namespace ascsim::ascendc
