#pragma once

#include <map>
#include <set>

#include "compiler/emit/constants.h"
#include "compiler/emit/scalars.h"
#include "platform/capabilities.h"

namespace ascsim::emit {

/// The body of the function that one core runs.
struct Function {
  Code body;
  std::set<int> parameters;  ///< Those that it uses.
  bool has_scratch = false;
  bool copies_ub_to_l1 = false;
};

/// Prints what `part_of` gives. Its `on` methods are spread over the files named below.
class FunctionPrinter {
 public:
  /// `parameters` has the name of each, and `names` has them claimed.
  FunctionPrinter(const device::Program& part, const std::vector<std::string>& parameters, Names names,
                  Constants& constants);
  Function run();

 private:
  using Event = std::pair<isa::Pipe, isa::Pipe>;
  struct EventIds {
    std::string name;
    int64_t count = 0;
  };
  /// The fields of a parameter struct, by the vendor's names.
  using Fields = std::vector<std::pair<std::string_view, std::string>>;

  // function.cpp: what surrounds the statements
  void survey();
  void bind_inputs();
  void open_pipe();
  void declare_tiles(const device::Block& block, const device::Statement& statement);
  Arch arch() const { return program_.chip->arch(); }

  // statements.cpp: scalar work and control
  void line(std::string_view text);
  void quote_source_line();
  void print(const device::Block& block);
  void name_operands(isa::Instruction& instruction);
  Expression operand_of(const device::Compute& compute, bool is_second) const;
  void print_output(const device::Text& text, std::string_view call);
  void on(const device::Compute& compute);
  void on(const device::Issue& issue);
  void print_inline_call(const device::InlineCall& call);
  void on(const device::Print& output);
  void on(const device::Require& require);
  void on(const device::Loop& loop);
  void on(const device::Branch& branch);

  // operands.cpp: the operands of calls
  std::string number(Field field) const { return scalars_.number(field); }
  /// A value that the user's line gives.
  Expression datum(Field field, Dtype dtype) const;
  std::string scalar(Field field, Dtype dtype) const { return carried(datum(field, dtype), dtype).text; }
  /// A size of the tile at that address, on an axis as `Constants::extent` counts them.
  std::string extent(Field field, const isa::Address& tile, int axis) const;
  std::string count(Field field, const isa::Address& tile) const;
  const std::string& name_of(const isa::Address& address) const;
  std::string narrowed(Field field, Dtype dtype) const;
  std::string viewed(const std::string& text, const isa::Address& address, Dtype dtype) const;
  std::string tensor(const isa::Address& address, Dtype dtype) const;
  std::string scratch(const isa::Scratch& space);
  std::string event_id(Event event, Field id) const;
  std::string array(std::string_view name, Dtype dtype, const std::vector<Field>& items);
  std::string shape(std::string_view name, const std::vector<Field>& sizes, const isa::Address& tile);
  std::string filled(std::string_view type, std::string_view name, const Fields& fields);
  static std::string constructed(std::string_view type, const Fields& fields);
  void call(std::string_view function, const std::vector<std::string>& arguments);

  // move_calls.cpp: copies, the cube, single elements and flags
  void write_out(isa::Atomic atomic, Dtype dtype, FunctionRef<void()> copy);
  void on(const isa::Copy& i);
  void on(const isa::CopyPad& i);
  void on(const isa::CopyNd& i);
  void on(const isa::CopyNdToNz& i);
  void on(const isa::Load2d& i);
  void on(const isa::Load2dV2& i);
  void on(const isa::Load3d& i);
  void on(const isa::LoadTransposed& i);
  void on(const isa::LoadBias& i);
  void on(const isa::Fill& i);
  void on(const isa::Mmad& i);
  void on(const isa::Fixpipe& i);
  void on(const isa::ScalarLoad& i);
  void on(const isa::ScalarStore& i);
  void on(const isa::FlushDataCache& i);
  void on(const isa::SetFlag& i);
  void on(const isa::WaitFlag& i);
  void on(const isa::Barrier& i);
  void on(const isa::CrossCoreSet& i);
  void on(const isa::CrossCoreWait& i);

  // vector_calls.cpp: the vector unit and the library
  void on(const isa::Elementwise& i);
  void on(const isa::Duplicate& i);
  void on(const isa::Iota& i);
  void on(const isa::Cast& i);
  void on(const isa::Compare& i);
  void on(const isa::Select& i);
  void on(const isa::Gather& i);
  void on(const isa::SortRecords& i);
  void on(const isa::MergeRecords& i);
  void on(const isa::ReduceAll& i);
  void on(const isa::Reduce2d& i);
  void on(const isa::Broadcast& i);
  void on(const isa::CumSum& i);
  void on(const isa::Softmax& i);
  void on(const isa::RmsNorm& i);

  const device::Program& program_;
  const std::vector<std::string>& parameters_;
  Names names_;
  Scalars scalars_;
  Constants& constants_;
  Function out_;
  const device::Statement* statement_ = nullptr;  ///< The one being printed.
  SourceLocation shown_;                          ///< The user's line that was last quoted.
  std::map<int, std::string> globals_, tiles_;    ///< By parameter, and by buffer.
  std::map<int, std::string> uncached_;           ///< The views of parameters that bypass L2.
  std::set<Field> counters_;                      ///< Those that are used.
  std::set<Field> gm_offsets_;                    ///< The registers that are added up to them too.
  /// The other names that are in scope for a buffer, by what the kernel calls its tile.
  std::map<std::pair<int, std::string>, std::string> aliases_;
  std::vector<decltype(aliases_)::iterator> newest_aliases_;
  std::map<const isa::Address*, std::string> operand_names_;  ///< Of the instruction being printed.
  bool has_pipe_ = false;
  std::string pipe_;
  std::map<Memory, std::string> pools_;
  std::map<Event, EventIds> events_;
};

}  // namespace ascsim::emit
