#pragma once

#include <map>

#include "compiler/device/program.h"
#include "compiler/emit/expression.h"

namespace ascsim::emit {

using device::Field;

/// The registers of one function. Each becomes a variable, or a part of the one expression that reads it.
class Scalars {
 public:
  Scalars(const device::Program& program, Names& names);

  bool is_read(Field field) const { return lives_[device::register_index(field)].reads > 0; }
  /// Says what the register is called, or gives it a name that is free.
  void call(Field field, const std::string& name);
  std::string claim(Field field);

  /// `dtype` is that of a number; a register has its own.
  Expression get(Field field, Dtype dtype) const;
  /// An integer, of whatever type.
  std::string number(Field field) const;

  /// The variables that are first assigned somewhere inside the statement, and outlive it.
  std::vector<std::string> declarations_before(const device::Statement& statement);
  /// The line that gives the statement's result its value; nothing if the reader will do that.
  std::optional<std::string> assign(const device::Statement& statement, Field result, const Expression& value);

 private:
  struct Place {
    const device::Block* block;
    const device::Statement* statement;
  };
  /// When something happens to a register.
  struct Moment {
    const device::Statement* loop = nullptr;
    int changes = 0;  ///< How many assignments to variables come before it.
  };
  struct Life {
    int writes = 0, reads = 0;
    Moment written, read;
    bool depends_on_variable = false;
    std::vector<Place> first;  ///< Its first mention, from the outermost block to the innermost that has them all.
  };

  void scan(const device::Block& block, const device::Statement* loop, std::vector<Place>& path, int& changes);
  Life& mention(int index, const std::vector<Place>& path);

  const device::Program& program_;
  Names& names_;
  std::vector<Life> lives_;
  std::vector<Expression> spellings_;
  std::multimap<const device::Statement*, Field> declared_before_;
};

}  // namespace ascsim::emit
