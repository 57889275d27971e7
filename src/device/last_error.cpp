#include "device/last_error.h"

#include "base/per_thread.h"

namespace ascsim {

LastError& last_error() { return per_thread<LastError>(); }

}  // namespace ascsim
