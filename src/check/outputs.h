#pragma once

#include "check/findings.h"
#include "check/gm_shadows.h"
#include "check/launch_context.h"
#include "device/byte_bitmap.h"

namespace ascsim::check {

/// Which bytes of an output the cores have stored, over any number of launches, and whether their values are defined.
class OutputCoverage {
 public:
  /// `where` is blamed if no launch is given the output.
  OutputCoverage(OutputTensor output, SourceLocation where);

  void add(const LaunchContext& context, const GmAccesses& accesses, const GmShadows& shadows);
  std::vector<Finding> findings() const;

 private:
  std::optional<Finding> unwritten() const;
  void find_undefined_values(const Launch& launch, const GmShadows& shadows);
  /// Where the buffer starts in the output, if the two overlap.
  std::optional<int64_t> place_of(const GlobalBuffer& buffer) const;
  std::string name_of(int64_t element) const;

  OutputTensor output_;
  ByteBitmap stored_;
  SourceLocation where_;  ///< A store to it, or else a launch that was given it.
  std::string kernel_;
  std::vector<Finding> undefined_;  ///< What the last launch that was given it has left there.
  bool has_stores_ = false;
};

}  // namespace ascsim::check
