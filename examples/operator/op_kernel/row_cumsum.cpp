// The cores take bands of rows in turn. A band goes from left to right in tiles, and each row carries its sum along.

#include "kernel_operator.h"

constexpr AscendC::CumSumConfig kAlongRows{true, false, false};

extern "C" __global__ __aicore__ void row_cumsum(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  using namespace AscendC;
  GET_TILING_DATA(plan, tiling);
  GlobalTensor<float> x_gm, y_gm;
  x_gm.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x));
  y_gm.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y));

  TPipe pipe;
  TQue<TPosition::VECIN, 1> inputs;
  TQue<TPosition::VECOUT, 1> outputs;
  TBuf<TPosition::VECCALC> carried, scratch;
  pipe.InitBuffer(inputs, 2, plan.tile_rows * plan.tile_columns * sizeof(float));
  pipe.InitBuffer(outputs, 2, plan.tile_rows * plan.tile_columns * sizeof(float));
  pipe.InitBuffer(carried, plan.tile_rows * sizeof(float));
  pipe.InitBuffer(scratch, plan.scratch_bytes);
  LocalTensor<float> carry = carried.Get<float>();
  LocalTensor<uint8_t> work = scratch.Get<uint8_t>();

  for (uint64_t top = GetBlockIdx() * plan.tile_rows; top < plan.rows; top += GetBlockNum() * plan.tile_rows) {
    const uint16_t rows = top + plan.tile_rows < plan.rows ? plan.tile_rows : plan.rows - top;
    for (uint32_t left = 0; left < plan.columns; left += plan.tile_columns) {
      const uint32_t columns = left + plan.tile_columns < plan.columns ? plan.tile_columns : plan.columns - left;
      const uint32_t pitch = AlignUp(columns, 8);  // Each row of a tile starts on a 32-byte block.
      const uint32_t row_bytes = columns * sizeof(float), gap_bytes = (plan.columns - columns) * sizeof(float);
      const uint64_t start = top * plan.columns + left;

      LocalTensor<float> tile = inputs.AllocTensor<float>();
      DataCopyPad(tile, x_gm[start], DataCopyExtParams{rows, row_bytes, gap_bytes, 0, 0},
                  DataCopyPadExtParams<float>{});
      inputs.EnQue(tile);

      tile = inputs.DeQue<float>();
      LocalTensor<float> sums = outputs.AllocTensor<float>();
      CumSum<float, kAlongRows>(sums, carry, tile, work, {rows, pitch});
      inputs.FreeTensor(tile);
      for (uint32_t row = 0; row < rows; ++row) {
        if (left > 0) Adds(sums[row * pitch], sums[row * pitch], carry.GetValue(row), columns);
        carry.SetValue(row, sums.GetValue(row * pitch + columns - 1));
      }
      outputs.EnQue(sums);

      sums = outputs.DeQue<float>();
      DataCopyPad(y_gm[start], sums, DataCopyExtParams{rows, row_bytes, 0, gap_bytes, 0});
      outputs.FreeTensor(sums);
    }
  }
}
