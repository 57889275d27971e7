#include "ascendc/line_table.h"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <string>
#include <utility>

#include "ascendc/debug_info.h"
#include "base/text.h"

namespace ascsim::ascendc {
namespace {

/// Past the end it reads zeros.
class DwarfCursor {
 public:
  explicit DwarfCursor(std::string_view bytes) : rest_(bytes) {}

  bool is_at_end() const { return rest_.empty(); }
  std::string_view take(uint64_t bytes) {
    return std::exchange(rest_, rest_.substr(std::min(bytes, rest_.size()))).substr(0, bytes);
  }
  template <class Number>
  Number fixed() {
    Number value{};
    const std::string_view bytes = take(sizeof value);
    if (bytes.size() == sizeof value) std::memcpy(&value, bytes.data(), bytes.size());
    return value;
  }
  uint64_t leb128(bool is_signed = false) {
    uint64_t value = 0;
    for (int shift = 7; shift < 64; shift += 7) {
      const auto byte = fixed<uint8_t>();
      value |= uint64_t{byte & 0x7fU} << (shift - 7);
      if (byte < 0x80) return is_signed && byte >= 0x40 ? value | ~uint64_t{0} << shift : value;
    }
    return value;
  }
  std::string_view text() {
    const std::string_view found = take(rest_.find('\0'));
    take(1);
    return found;
  }

 private:
  std::string_view rest_;
};

std::string read_line_section(const char* path) {
  std::ifstream file(path, std::ios::binary);
  const auto read = [&](uint64_t offset, uint64_t bytes) {
    std::string content(bytes, '\0');
    file.seekg(static_cast<std::streamoff>(offset)).read(content.data(), std::ssize(content));
    return file ? content : "";
  };
  const auto header = DwarfCursor(read(0, sizeof(Elf64_Ehdr))).fixed<Elf64_Ehdr>();
  const auto section = [&](uint64_t index) {
    return DwarfCursor(read(header.e_shoff + index * sizeof(Elf64_Shdr), sizeof(Elf64_Shdr))).fixed<Elf64_Shdr>();
  };
  const std::string names = read(section(header.e_shstrndx).sh_offset, section(header.e_shstrndx).sh_size);
  for (uint64_t index = 0; index < header.e_shnum; ++index) {
    const Elf64_Shdr each = section(index);
    if (each.sh_name < names.size() && std::strcmp(&names[each.sh_name], ".debug_line") == 0 &&
        (each.sh_flags & SHF_COMPRESSED) == 0)
      return read(each.sh_offset, each.sh_size);
  }
  return "";
}

/// One unit's line program; see section 6.2 of the DWARF 4 standard.
class LineProgram {
 public:
  LineProgram(DwarfCursor header, int version, std::vector<LineTable::Row>& rows) : rows_(rows), first_(rows.size()) {
    instruction_bytes_ = header.fixed<uint8_t>();
    header.take(version == 4 ? 2 : 1);
    line_base_ = header.fixed<int8_t>();  // NOLINT(bugprone-signed-char-misuse): it is a number.
    line_range_ = std::max<int>(1, header.fixed<uint8_t>());
    operand_counts_ = header.take(header.fixed<uint8_t>() - 1);
    std::vector<std::string_view> folders(1);
    while (!folders.emplace_back(header.text()).empty()) {
    }
    for (std::string_view name = header.text(); !name.empty(); name = header.text()) {
      const std::string_view folder = folders[std::min(header.leb128(), folders.size() - 1)];
      is_users_.push_back(is_users_file(name.starts_with('/') ? std::string(name) : cat(folder, '/', name)));
      header.leb128();
      header.leb128();
    }
  }

  void run(DwarfCursor program) {
    const int first_special = std::ssize(operand_counts_) + 1;
    while (!program.is_at_end()) {
      const int opcode = program.fixed<uint8_t>();
      if (opcode >= first_special) {
        advance((opcode - first_special) / line_range_);
        at_.line += line_base_ + (opcode - first_special) % line_range_;
        add_row();
      } else if (opcode == kConstAddPc) {
        advance((255 - first_special) / line_range_);
      } else {
        run_standard(opcode, program);
      }
    }
  }

 private:
  static constexpr int kExtended = 0, kCopy = 1, kAdvancePc = 2, kAdvanceLine = 3, kSetFile = 4, kSetColumn = 5;
  static constexpr int kConstAddPc = 8, kFixedAdvancePc = 9, kEndSequence = 1, kSetAddress = 2;
  struct Registers {
    uint64_t address = 0, file = 1, line = 1, column = 0;
  };

  void advance(uint64_t instructions) { at_.address += instructions * instruction_bytes_; }

  void run_standard(int opcode, DwarfCursor& program) {
    switch (opcode) {
      case kExtended:
        return run_extended(DwarfCursor(program.take(program.leb128())));
      case kCopy:
        return add_row();
      case kAdvancePc:
        return advance(program.leb128());
      case kAdvanceLine:
        at_.line += program.leb128(true);
        return;
      case kSetFile:
        at_.file = program.leb128();
        return;
      case kSetColumn:
        at_.column = program.leb128();
        return;
      case kFixedAdvancePc:
        at_.address += program.fixed<uint16_t>();
        return;
      default:
        for (int operand = 0; operand < operand_counts_[opcode - 1]; ++operand) program.leb128();
    }
  }

  void run_extended(DwarfCursor operation) {
    const int opcode = operation.fixed<uint8_t>();
    if (opcode == kSetAddress) at_.address = operation.fixed<uint64_t>();
    if (opcode != kEndSequence) return;
    if (rows_.size() > first_ && rows_.back().address == at_.address) rows_.pop_back();
    const auto sequence = std::span(rows_).subspan(first_);
    for (LineTable::Row& row : sequence) row.end_of_function = at_.address;
    // The linker leaves the functions that it has discarded at address 0.
    const bool is_users = std::ranges::any_of(sequence, [](const LineTable::Row& row) { return row.place != 0; });
    if (!is_users || sequence.front().address == 0) rows_.resize(first_);
    first_ = rows_.size();
    at_ = {};
  }

  void add_row() {
    if (rows_.size() > first_ && rows_.back().address == at_.address) rows_.pop_back();  // It has no code.
    const bool is_users = at_.line != 0 && at_.file < is_users_.size() && is_users_[at_.file];
    rows_.push_back({at_.address, is_users ? at_.file << 48 ^ at_.line << 20 ^ at_.column : 0, 0});
  }

  std::vector<LineTable::Row>& rows_;
  size_t first_;  ///< The first row of the present sequence.
  int instruction_bytes_, line_base_, line_range_;
  std::string_view operand_counts_;
  std::vector<bool> is_users_{false};  ///< For each file, counted from 1.
  Registers at_;
};

}  // namespace

LineTable::LineTable(const char* path) {
  const std::string section = read_line_section(path);
  for (DwarfCursor units(section); !units.is_at_end();) {
    DwarfCursor unit(units.take(units.fixed<uint32_t>()));
    const int version = unit.fixed<uint16_t>();
    if (version < 2 || version > 4) continue;
    LineProgram program(DwarfCursor(unit.take(unit.fixed<uint32_t>())), version, rows_);
    program.run(unit);
  }
  std::ranges::sort(rows_, {}, &Row::address);
}

uint64_t LineTable::end_of_function(uint64_t address) const {
  const auto after = std::ranges::upper_bound(rows_, address, {}, &Row::address);
  return after != rows_.begin() && address < after[-1].end_of_function ? after[-1].end_of_function : 0;
}

int LineTable::places_in(uint64_t start, uint64_t end) const {
  std::vector<uint64_t> places;
  auto row = std::ranges::upper_bound(rows_, start, {}, &Row::address);
  for (row -= row != rows_.begin() ? 1 : 0; row != rows_.end() && row->address < end; ++row) {
    if (row->place != 0) places.push_back(row->place);
  }
  std::ranges::sort(places);
  return static_cast<int>(std::unique(places.begin(), places.end()) - places.begin());
}

}  // namespace ascsim::ascendc
