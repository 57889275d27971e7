#pragma once

#include "ascendc/cube_proxy.h"
#include "matmul/mailbox.h"

namespace ascsim::ascendc::cube {

/// A vector core's line to its cube core, from `REGIST_MATMUL_OBJ` on.
class Channel final : public CubeProxy {
 public:
  Channel(Mailbox& mailbox, Executor& executor, const MatmulTraits& traits, const void* system_workspace, Here here);

  /// With SSBUF, data moves between UB and the cube's memories without passing through GM.
  bool is_direct() const { return is_direct_; }
  Mailbox& mailbox() const { return mailbox_; }

  void post(const Request& request, isa::Pipe after, std::optional<isa::Pipe> reader, Here here);
  /// Returns when the cube reads nothing more for this core's earlier requests.
  void drain(Here here);

  bool has_staging() const { return staging_.has_value(); }
  /// Where these bytes of UB lie in the system workspace.
  isa::Address staging(const isa::Address& in_ub, int64_t bytes, Here here) const;
  /// Copies them there.
  isa::Address stage(const isa::Address& in_ub, int64_t bytes, Here here) const;

  int64_t place_in_l1(int64_t start, int64_t bytes, Here here) override;
  bool copy_to_l1(const isa::Instruction& copy, Here here) override;

 private:
  Mailbox& mailbox_;
  Executor& executor_;
  bool is_direct_, shares_l1_;
  bool has_work_in_flight_ = false;
  std::optional<isa::Address> staging_;
  int64_t staging_bytes_ = 0;
};

}  // namespace ascsim::ascendc::cube
