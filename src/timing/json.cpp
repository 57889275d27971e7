#include <charconv>

#include "base/json.h"
#include "base/text.h"
#include "isa/instruction_set.h"
#include "timing/prediction.h"

namespace ascsim::timing {
namespace {

/// Writes JSON from left to right.
class Json {
 public:
  std::string take() { return std::move(text_); }

  void value(std::string_view words) {
    separate();
    text_ += json_string(words);
  }
  template <class Number>
    requires std::is_arithmetic_v<Number>
  void value(Number number) {
    separate();
    if constexpr (std::is_same_v<Number, bool>) {
      text_ += number ? "true" : "false";
    } else {
      char digits[32];
      text_.append(digits, std::to_chars(digits, std::end(digits), number).ptr);
    }
  }

  Json& key(std::string_view name) {
    value(name);
    text_ += ':';
    return *this;
  }
  void field(std::string_view name, const auto& content) { key(name).value(content); }
  void location(SourceLocation where) {
    field("file", where.file);
    field("line", where.line);
  }
  void object(FunctionRef<void()> members) { nest('{', members, '}'); }
  void array(FunctionRef<void()> items) { nest('[', items, ']'); }
  void row(const auto&... items) {
    array([&] { (value(items), ...); });
  }
  void objects(const auto& items, const auto& members) {
    array([&] {
      for (const auto& item : items) object([&] { members(item); });
    });
  }

 private:
  void separate() {
    if (!text_.empty() && text_.back() != '{' && text_.back() != '[' && text_.back() != ':') text_ += ',';
  }
  void nest(char open, FunctionRef<void()> inside, char close) {
    separate();
    text_ += open;
    inside();
    text_ += close;
  }

  std::string text_;
};

void for_each_pipe(CoreKind kind, const auto& visit) {
  using enum Pipe;
  for (const Pipe pipe : {S, Mte2, Mte1, M, V, Fix, Mte3}) {
    if (isa::has_pipe(kind, pipe)) visit(pipe, static_cast<int>(pipe));
  }
}

void write_chip(Json& json, const Prediction& prediction) {
  const Chip& chip = *prediction.launch.chip;
  json.field("name", chip.name);
  json.field("megahertz", chip.megahertz);
  json.field("cube_cores", chip.cube_cores);
  json.field("vector_cores", chip.vector_cores());
  json.field("hbm_bytes_per_us", prediction.totals.hbm_rate * chip.megahertz);
}

}  // namespace

std::string summary_json(const Prediction& prediction) {
  const LaunchFacts& launch = prediction.launch;
  const Totals& totals = prediction.totals;
  Json json;
  const auto time = [&](std::string_view name, double cycles) { json.field(name, prediction.microseconds(cycles)); };
  json.object([&] {
    json.field("kernel", launch.kernel);
    json.location(launch.where);
    json.field("language", launch.language == Language::Asc2 ? "asc2" : "Ascend C");
    json.key("chip").object([&] { write_chip(json, prediction); });
    json.field("blocks", launch.blocks);
    json.field("instructions", prediction.instructions);
    json.field("cycles", totals.cycles);
    time("time_us", totals.cycles);
    time("overhead_us", totals.overhead_cycles);
    time("l2_us", totals.l2_cycles);
    time("hbm_us", totals.hbm_cycles);
    json.field("bytes_read", prediction.bytes_read);
    json.field("bytes_written", prediction.bytes_written);
    json.field("hbm_bytes", totals.hbm_bytes);
    json.key("arithmetic").objects(std::array{CoreKind::Cube, CoreKind::Vector}, [&](CoreKind kind) {
      json.field("kind", cat(kind));
      json.field("operations", prediction.operations[static_cast<int>(kind)]);
      time("one_core_at_peak_us", prediction.peak_cycles[static_cast<int>(kind)]);
    });
    json.key("memories").object([&] {
      for (int memory = 1; memory < kMemoryCount; ++memory) {
        if (prediction.bytes_used[memory] == 0) continue;
        json.key(kMemories[memory].name).object([&] {
          json.field("peak_bytes", prediction.bytes_used[memory]);
          json.field("capacity_bytes", launch.chip->capacity(static_cast<Memory>(memory)));
        });
      }
    });
    json.key("cores").objects(prediction.cores, [&](const CoreTimes& core) {
      json.field("kind", cat(core.kind));
      json.field("blocks", core.blocks);
      time("active_us", core.active);
      time("start_up_us", core.start_up);
      json.key("busy_us").object(
          [&] { for_each_pipe(core.kind, [&](Pipe pipe, int index) { time(cat(pipe), core.busy[index]); }); });
    });
    json.key("sites").objects(prediction.sites, [&](const Site& site) {
      json.location(site.where);
      json.field("call", site.call);
      json.field("core", cat(site.kind));
      json.field("pipe", cat(site.pipe));
      json.field("count", site.count);
      json.field("gm_bytes", site.gm_bytes);
      time("busy_us", site.busy);
      time("stall_us", site.stall);
      time("scalar_us", site.scalar);
    });
    json.key("advice").objects(prediction.advice, [&](const Advice& advice) {
      json.field("code", advice.code);
      json.location(advice.where);
      json.field("message", advice.message);
      json.field("hint", advice.hint);
      time("cost_us", advice.cycles);
    });
  });
  return json.take();
}

std::string timeline_json(const Prediction& prediction) {
  Json json;
  const auto us = [&](double cycles) { return prediction.microseconds(cycles); };
  json.object([&] {
    json.key("tracks").array([&] {
      for (size_t id = 0; id < prediction.cores.size(); ++id) {
        const CoreTimes& core = prediction.cores[id];
        for_each_pipe(core.kind, [&](Pipe pipe, int index) {
          if (core.tracks.empty() || core.tracks[index].spans().empty()) return;
          json.object([&] {
            json.field("core", id);
            json.field("pipe", cat(pipe));
            json.key("spans").array([&] {
              for (const Span& span : core.tracks[index].spans()) {
                json.row(us(span.start), us(span.end), us(span.busy), span.site);
              }
            });
          });
        });
      }
    });
    json.field("has_all_touches", prediction.has_all_touches);
    json.key("touches").array([&] {
      for (const auto& [touch, core, site, start, end] : prediction.touches) {
        json.row(us(start), us(end), site, core, info(touch.memory).name, touch.low, touch.high, touch.writes,
                 touch.tile);
      }
    });
    json.key("tiles").array([&] {
      for (const NamedTile& tile : prediction.launch.tiles) json.value(tile.name);
    });
  });
  return json.take();
}

}  // namespace ascsim::timing
