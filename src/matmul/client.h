#pragma once

#include "matmul/channel.h"
#include "matmul/object.h"

namespace ascsim::ascendc::cube {

/// A served `Matmul` on a vector core. Its calls become requests.
class Client final : public MatmulObject {
 public:
  using MatmulObject::MatmulObject;

  void connect(Channel& channel, int index);
  /// Reports the answers that nothing has waited for.
  void disconnect();

  void init(const TCubeTiling* tiling, Here here) override;
  void interrupt(const char* call, Here here) override;
  void has_set(std::optional<Input> input, Here here) override;
  bool iterate(bool is_sync, bool accumulates, const Place* sums, Here here) override;
  void get_tile(const Destination& to, const Destination* also, Here here) override;
  int64_t next_in_workspace(Here here) override;
  void wait(const char* call, Here here) override;
  void end(Here here) override;

 private:
  /// A product that `Iterate<false>` or `IterateNBatch<false>` has started.
  struct Stream {
    bool is_in_workspace = false;  ///< Otherwise each tile is computed when it is asked for.
    bool is_batch = false;
    int64_t parts = 0, part_bytes = 0, counted = 0, taken = 0;
    int64_t next_tile = 0;
  };

  /// A setting that a later call has discarded before it was sent.
  struct Loss {
    const char* by = nullptr;
    Here here;
  };
  enum Lost : uint8_t { kLostA, kLostB, kLostBias, kLostShape };

  void submit(Job& job, Completion completion) override;
  void begin_product(bool adds, Here here) override;

  Channel& channel(Here here) const;
  void discard_unsent(const char* call, Here here);
  void report_losses();
  Stream& start_stream(bool accumulates, Here here);
  void copy_inputs_to_l1(Job& job);
  /// Sends a result for UB through the system workspace, or straight to this core. Gives the tensor to fill afterwards.
  std::optional<Place> route(Output& output, Here here);
  void copy_to_ub(const isa::Address& to, const isa::Address& from, int64_t bytes, Here here);
  void await_answer(isa::Pipe held, const char* call, Here here);
  /// Whether the cube itself divides a result for UB between the vector cores.
  bool splits_results() const;
  bool has_direct_results() const;

  Channel* channel_ = nullptr;
  int index_ = 0;
  Settings sent_;
  bool is_bias_new_ = false;
  Loss losses_[4];
  std::optional<Stream> stream_;
  int64_t answers_due_ = 0;
  Here last_request_;
  isa::Scratch in_l1_[3];  ///< With SSBUF, for A, B and the bias from UB.
};

}  // namespace ascsim::ascendc::cube
