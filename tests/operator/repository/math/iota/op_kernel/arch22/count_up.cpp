#include "../../stores/store.h"
#include "iota_tiling.h"

template <class T, int kStep, bool kFalls>
__global__ __aicore__ void iota(GM_ADDR shape, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(IotaTiling);
  GET_TILING_DATA(data, tiling);
  for (int64_t at = 0; at < data.count; ++at) store<T>(y, at, FIRST + at * (kFalls ? -kStep : kStep));
}
