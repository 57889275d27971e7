// Integers are variable-length, and GM offsets are differences, so that the iterations of a loop give the same bytes
// and compress well. One function lists the fields of each struct for both directions.

#include "timing/recording_file.h"

#include <bit>
#include <stdexcept>
#include <utility>

#include "base/text.h"
#include "isa/sync/events.h"
#include "isa/sync/mutex.h"

namespace ascsim::timing {
namespace {

constexpr std::string_view kRecordingHeading = "ascsim recording\n";
constexpr int64_t kRecordingVersion = 1;

void require_intact(bool is_intact) {
  if (!is_intact) throw std::invalid_argument("the recording is damaged or cut short");
}

class ByteWriter {
 public:
  void number(int64_t value) {
    uint64_t rest = static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63);
    for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
    bytes += static_cast<char>(rest);
  }
  void operator()(const auto&... values) { (put(values), ...); }
  void size(const auto& values) { number(std::ssize(values)); }

  std::string bytes{kRecordingHeading};

 private:
  void put(float value) { number(std::bit_cast<int32_t>(value)); }
  void put(const char* text) { put(std::string_view(text)); }
  void put(const std::string& text) { put(std::string_view(text)); }
  void put(std::string_view text) {
    size(text);
    bytes += text;
  }
  void put(const auto& value) { number(static_cast<int64_t>(value)); }
};

class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  bool is_at_end() const { return rest_.empty(); }
  void heading() {
    if (!rest_.starts_with(kRecordingHeading)) throw std::invalid_argument("it is not a recording of ascsim's");
    rest_.remove_prefix(kRecordingHeading.size());
    if (const int64_t version = number(); version != kRecordingVersion)
      throw std::invalid_argument(cat("the recording has version ", version, ", but this ascsim reads only ",
                                      kRecordingVersion, "; record it again"));
  }

  int64_t number() {
    uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      require_intact(!rest_.empty() && shift < 64);
      const auto byte = static_cast<uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      value |= uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return static_cast<int64_t>(value >> 1 ^ -(value & 1));
    }
  }
  void operator()(auto&... values) { (get(values), ...); }
  void size(auto& values) { values.resize(count()); }

 private:
  /// Each element takes a byte or more.
  size_t count() {
    const auto value = static_cast<size_t>(number());
    require_intact(value <= rest_.size());
    return value;
  }
  std::string_view text() {
    const size_t bytes = count();
    return std::exchange(rest_, rest_.substr(bytes)).substr(0, bytes);
  }

  void get(float& value) { value = std::bit_cast<float>(static_cast<int32_t>(number())); }
  void get(const char*& value) { value = intern(text()); }
  void get(std::string_view& value) { value = intern(text()); }
  void get(std::string& value) { value = text(); }
  template <class Number>
  void get(Number& value) {
    value = static_cast<Number>(number());
  }

  std::string_view rest_;
};

void launch_fields(auto& file, auto& launch) {
  auto& properties = launch.properties;
  file(launch.kernel, launch.where.file, launch.where.line, launch.blocks, launch.mix.cubes, launch.mix.vectors);
  file(properties.language, properties.auto_sync, properties.is_compiler_scheduled, properties.reports_scalars,
       properties.signals_through_gm);
  file.size(launch.buffers);
  for (auto& buffer : launch.buffers) file(buffer.bytes, buffer.alias, buffer.is_workspace, buffer.address);
  file.size(launch.cores);
}

void core_fields(auto& file, auto& core) {
  file(core.kind, core.has_polls);
  file.size(core.call_sites);
  for (auto& site : core.call_sites)
    file(site.where.file, site.where.line, site.call, site.pipe, site.is_routine, site.scalar_operations);
  file.size(core.ops);
  for (auto& op : core.ops) {
    file(op.action, op.pipe, op.other, op.mode, op.resource, op.from, op.to, op.l1_part, op.bits, op.transposes,
         op.is_short, op.is_masked, op.continues_call, op.call_site, op.peak_cycles, op.operations);
    for (auto& calls : op.hidden_calls) file(calls);
    for (size_t amount = 0; amount < Amounts::kCount; ++amount) file(op.amounts[amount]);
    auto& rows = op.rows;
    file(rows.bytes, rows.inner.count, rows.inner.stride, rows.outer.count, rows.outer.stride, rows.tail_bytes,
         rows.buffer, rows.route, rows.bypasses_l2, rows.is_atomic);
  }
  file.size(core.steps);
}

void save_steps(ByteWriter& file, const CoreRecording& core) {
  std::vector<int64_t> offsets(core.ops.size());
  for (const RecordedStep& step : core.steps) {
    file(step.op, step.scalar_operations);
    if (core.ops[step.op].action != Action::Transfer) {
      file(step.argument);
      continue;
    }
    const Transfer& transfer = core.transfers[step.argument];
    file(transfer.offset - std::exchange(offsets[step.op], transfer.offset), transfer.order);
  }
}

/// The number of values that a step's argument can have.
int64_t argument_limit(Action action) {
  if (action == Action::Set || action == Action::Wait) return isa::kEventIds;
  if (action == Action::Lock || action == Action::Unlock) return isa::kMutexIds;
  return int64_t{1} << 32;
}

void load_steps(ByteReader& file, CoreRecording& core) {
  std::vector<uint64_t> offsets(core.ops.size());
  for (RecordedStep& step : core.steps) {
    file(step.op, step.scalar_operations);
    require_intact(step.op < core.ops.size());
    const Action action = core.ops[step.op].action;
    if (action != Action::Transfer) {
      file(step.argument);
      require_intact(step.argument < argument_limit(action));
      continue;
    }
    step.argument = core.transfers.size();
    offsets[step.op] += file.number();
    file(core.transfers.emplace_back(Transfer{static_cast<int64_t>(offsets[step.op])}).order);
  }
}

/// The replay uses these as indices.
void check_indices(const Recording& launch) {
  const auto is_index = [](int64_t index, const auto& of) { return index >= 0 && index < std::ssize(of); };
  const auto [cubes, vectors] = launch.mix;
  require_intact(cubes >= 0 && cubes <= 1 && vectors >= 0 && vectors <= 2 && cubes + vectors > 0);
  require_intact(launch.blocks > 0 && launch.blocks == std::ssize(launch.cores) / launch.cores_per_block());
  for (const LaunchInfo::Buffer& buffer : launch.buffers)
    require_intact(buffer.bytes >= 0 && is_index(buffer.alias, launch.buffers));
  for (const CoreRecording& core : launch.cores) {
    require_intact(core.kind == CoreKind::Cube || core.kind == CoreKind::Vector);
    for (const Op& op : core.ops) {
      require_intact(op.action <= Action::CrossWait && op.other < Pipe::All && is_index(op.call_site, core.call_sites));
      require_intact(op.pipe < Pipe::All || (op.pipe == Pipe::All && op.action == Action::Barrier));
      require_intact(op.mode <= kL0cParts);
      require_intact(op.action != Action::Transfer || is_index(op.rows.buffer, launch.buffers));
    }
  }
}

}  // namespace

std::string save_recording(const Recording& recording, int64_t process) {
  ByteWriter file;
  file(kRecordingVersion, process, recording.chip->name);
  launch_fields(file, recording);
  for (const CoreRecording& core : recording.cores) {
    core_fields(file, core);
    save_steps(file, core);
  }
  return std::move(file.bytes);
}

std::vector<SavedLaunch> load_recordings(std::string_view bytes) {
  std::vector<SavedLaunch> launches;
  for (ByteReader file(bytes); !file.is_at_end();) {
    file.heading();
    auto& [process, recording] = launches.emplace_back();
    std::string chip;
    file(process, chip);
    recording.chip = &find_chip(chip);
    launch_fields(file, recording);
    for (CoreRecording& core : recording.cores) {
      core_fields(file, core);
      load_steps(file, core);
    }
    check_indices(recording);
  }
  return launches;
}

}  // namespace ascsim::timing
