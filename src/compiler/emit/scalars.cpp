#include "compiler/emit/scalars.h"

#include <algorithm>

#include "base/text.h"

namespace ascsim::emit {
namespace {

using namespace device;

/// A longer expression gets a name.
constexpr size_t kLongestFolded = 56;

}  // namespace

Scalars::Scalars(const Program& program, Names& names)
    : program_(program), names_(names), lives_(program.registers.size()), spellings_(program.registers.size()) {
  walk(program.body, [&](const Statement& statement) {
    if (const std::optional<Field> result = result_of(statement)) ++lives_[register_index(*result)].writes;
  });
  std::vector<Place> path;
  int changes = 0;
  scan(program.body, nullptr, path, changes);
  for (size_t i = 0; i < lives_.size(); ++i) {
    const Register& each = program.registers[i];
    if (each.source == Register::Source::Constant) spellings_[i] = literal(each.initial, each.dtype);
    if (lives_[i].writes == 0) continue;
    const Statement* first = lives_[i].first.back().statement;
    if (result_of(*first) != register_field(i)) declared_before_.emplace(first, register_field(i));
  }
}

Scalars::Life& Scalars::mention(int index, const std::vector<Place>& path) {
  Life& life = lives_[index];
  if (life.first.empty()) life.first = path;
  life.first.erase(std::ranges::mismatch(life.first, path, {}, &Place::block, &Place::block).in1, life.first.end());
  return life;
}

void Scalars::scan(const device::Block& block, const Statement* loop, std::vector<Place>& path, int& changes) {
  for (const Statement& statement : block.statements) {
    path.push_back({&block, &statement});
    const bool is_loop = statement.as<Loop>() != nullptr;
    const int changes_before = changes;
    for (const device::Block* inner : blocks_of(statement)) scan(*inner, is_loop ? &statement : loop, path, changes);
    bool depends_on_variable = false;
    for_each_input(statement, [&](int input) {
      Life& life = mention(input, path);
      ++life.reads;
      life.read = {loop, is_loop ? changes : changes_before};  // A loop's head is read again after each iteration.
      depends_on_variable |= life.writes > 1 || life.depends_on_variable;
    });
    if (const std::optional<Field> result = result_of(statement)) {
      Life& life = mention(register_index(*result), path);
      life.written = {loop, changes};
      life.depends_on_variable = depends_on_variable;
      if (life.writes > 1) ++changes;
    }
    path.pop_back();
  }
}

void Scalars::call(Field field, const std::string& name) {
  spellings_[register_index(field)] = {name, program_.registers[register_index(field)].dtype};
}

std::string Scalars::claim(Field field) {
  const Register& named = program_.registers[register_index(field)];
  const std::string name = names_.claim(named.name.empty() ? named.role : named.name);
  call(field, name);
  return name;
}

Expression Scalars::get(Field field, Dtype dtype) const {
  return is_register(field) ? spellings_[register_index(field)] : literal(field, dtype);
}

std::string Scalars::number(Field field) const {
  return is_register(field) ? spellings_[register_index(field)].text : cat(field);
}

std::vector<std::string> Scalars::declarations_before(const Statement& statement) {
  std::vector<std::string> lines;
  for (auto [next, end] = declared_before_.equal_range(&statement); next != end; ++next) {
    const Dtype dtype = program_.registers[register_index(next->second)].dtype;
    lines.push_back(cat(info(dtype).cpp_name, ' ', claim(next->second), "{};"));
  }
  return lines;
}

std::optional<std::string> Scalars::assign(const Statement& statement, Field result, const Expression& value) {
  const int index = register_index(result);
  const Life& life = lives_[index];
  const Register& target = program_.registers[index];
  if (life.first.back().statement != &statement) {
    if (spellings_[index].text == value.text) return std::nullopt;
    return cat(spellings_[index].text, " = ", value.text, ';');
  }
  if (life.reads == 0) return value.text + ';';
  const bool keeps_its_value =
      life.read.loop == life.written.loop && (!life.depends_on_variable || life.read.changes == life.written.changes);
  // Each reader makes it a `Clip` of its own.
  const bool is_clip = !value.clamped_at_zero.empty() && target.dtype == Dtype::I64 && !life.depends_on_variable;
  if (statement.as<Compute>() != nullptr && life.writes == 1 && (is_clip || (life.reads == 1 && keeps_its_value)) &&
      target.name.empty() && (value.text.size() <= kLongestFolded || !value.clamped_at_zero.empty())) {
    spellings_[index] = value;
    return std::nullopt;
  }
  return cat(life.writes == 1 ? "const " : "", info(target.dtype).cpp_name, ' ', claim(result), " = ", value.text, ';');
}

}  // namespace ascsim::emit
