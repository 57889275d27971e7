#include "ascendc/host_api.h"

#include <cstdio>

#include "device/device.h"

namespace ascsim::ascendc {

Arch device_arch() { return Device::instance().chip().arch(); }

void warn_on_host(const char* message, Here here) {
  std::fprintf(stderr, "%s:%d: warning: %s\n", here.file, here.line, message);
}

}  // namespace ascsim::ascendc
