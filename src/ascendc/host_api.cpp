#include "ascendc/host_api.h"

#include <cstdio>

namespace ascsim::ascendc {

void warn_on_host(const char* message, Here here) {
  std::fprintf(stderr, "%s:%d: warning: %s\n", here.file, here.line, message);
}

}  // namespace ascsim::ascendc
