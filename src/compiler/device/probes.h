#pragma once

#include <functional>
#include <map>

#include "compiler/device/program.h"

namespace ascsim::device {

/// A scalar, or a tile in row-major order.
struct Elements {
  ir::Shape shape;
  std::vector<Bits> bits;
};

/// What the host is shown at a probe.
struct Stop {
  int probe;
  std::vector<std::optional<Elements>> values;  ///< Empty for a tile that does not exist on this core.
  std::span<const GlobalBuffer> arguments;
  std::string core;
};

/// For a failed assertion it returns the message.
using Debugger = std::function<std::string(const Stop&)>;

/// Runs the captures and probes of one block.
class Probes {
 public:
  Probes(const Program& program, const Core& core, const Debugger& debugger)
      : program_(program), core_(core), debugger_(debugger) {}

  void run(const Statement& statement, const Bits* registers);

 private:
  std::optional<Elements> elements_from(const std::vector<ir::TileSource>& sources, const Stop& stop) const;

  const Program& program_;
  const Core& core_;
  const Debugger& debugger_;
  std::map<ir::Value, std::vector<std::byte>> captured_;
};

}  // namespace ascsim::device
