#pragma once

#include <map>

#include "compiler/device/bytecode.h"
#include "compiler/device/output.h"

namespace ascsim::device {

/// A compiled kernel, and the scalar unit that interprets it. Any number of threads may launch it at once.
class Executable {
 public:
  explicit Executable(Program program);
  Executable(const Executable&) = delete;
  Executable& operator=(const Executable&) = delete;
  ~Executable() = default;

  const Program& program() const { return program_; }
  /// Whether the kernel has a store to that parameter.
  bool writes(int parameter) const { return first_writes_.contains(parameter); }
  /// Whether it has a probe other than an assertion's.
  bool calls_host() const { return calls_host_; }

  /// `launch` brings the block count, the caller's line and one buffer for each parameter; `scalars` also has an entry
  /// for each. What each block prints goes to `output`, even if the launch then faults. Returns the warnings.
  std::vector<Diagnostic> run(Launch launch, std::span<const Bits> scalars, Output& output) const;

 private:
  /// Whether each core needs a stack and registers of its own.
  bool runs_cores_apart() const { return program_.syncs_all || program_.has_inline_calls || program_.mix.vectors > 1; }
  void start(const Bytecode& code, const ascsim::Block& block, std::span<const Bits> scalars, Output& output) const;
  template <bool kIsWatched>
  void run_block(const Bytecode& code, const ascsim::Block& block, Bits* registers, Output& output) const;
  Bits evaluate(const Statement& statement, Bits a, Bits b) const;

  Program program_;
  std::vector<Program> parts_;   ///< If the cores run apart, what each `CoreKind` runs.
  std::vector<Bytecode> codes_;  ///< Of each part, or else of the whole program.
  std::vector<NamedTile> tiles_;
  std::map<int, SourceLocation> first_writes_;  ///< By parameter.
  bool prints_ = false, calls_host_ = false;
};

}  // namespace ascsim::device
