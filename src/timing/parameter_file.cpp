#include "timing/parameter_file.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>

#include "base/text.h"

namespace ascsim::timing {
namespace {

using Timings = std::map<Arch, Timing>;

Arch arch_named(std::string_view name) {
  for (const Arch arch : kArchs) {
    if (name == ByArch{"c220", "c310"}[arch]) return arch;
  }
  throw std::invalid_argument("the generation must be c220 or c310");
}

/// After the heading, each line has a generation, a name and a value.
Timings read_parameter_file() {
  Timings timings;
  for (const Arch arch : kArchs) timings[arch] = timing_of(arch);
  const char* path = std::getenv("ASCSIM_TIMING");
  if (path == nullptr || *path == '\0') return timings;
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line) || line != "ascsim timing parameters, version 1")
    throw std::invalid_argument(cat("ASCSIM_TIMING names ", path, ", which is not a file of `ascsim calibrate`'s"));
  for (int number = 2; std::getline(file, line); ++number) {
    if (line.empty() || line.starts_with('#')) continue;
    try {
      std::string arch;
      std::string name;
      double value = 0;
      std::istringstream words(line);
      if (std::string rest; !(words >> arch >> name >> value) || (words >> rest && !rest.starts_with('#')))
        throw std::invalid_argument("expected a generation, a name and a number");
      set_parameter(timings[arch_named(arch)], arch_named(arch), name, value);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(cat(path, ':', number, ": ", error.what()));
    }
  }
  return timings;
}

}  // namespace

void set_parameter(Timing& timing, Arch arch, std::string_view name, double value) {
  const auto parameter = std::ranges::find(timing_parameters(), name, &TimingParameter::name);
  const Basis basis = parameter == timing_parameters().end() ? Basis::Assumed : parameter->on(arch).basis;
  if (basis != Basis::Fitted && basis != Basis::Joint)
    throw std::invalid_argument(cat("there is no fitted timing parameter '", name, '\''));
  if (!std::isfinite(value) || value <= 0) throw std::invalid_argument(cat(name, " must be above 0, but is ", value));
  timing.*parameter->member = value;
}

const Timing& timing_in_use(Arch arch) {
  static const Timings kTimings = read_parameter_file();
  return kTimings.at(arch);
}

}  // namespace ascsim::timing
