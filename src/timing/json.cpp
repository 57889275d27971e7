#include "timing/json.h"

#include "base/text.h"
#include "timing/bottleneck.h"

namespace ascsim::timing {
namespace {

void for_each_pipe(CoreKind kind, const auto& visit) {
  for (const CorePipe& each : kCorePipes) {
    if (each.kind == kind) visit(each.pipe, static_cast<int>(each.pipe));
  }
}

void write_chip(JsonWriter& json, const Prediction& prediction) {
  const Chip& chip = *prediction.launch.chip;
  json.field("name", chip.name);
  json.field("megahertz", chip.megahertz);
  json.field("cube_cores", chip.cube_cores);
  json.field("vector_cores", chip.vector_cores());
  json.field("hbm_bytes_per_us", prediction.totals.hbm_rate * chip.megahertz);
}

void write_bottleneck(JsonWriter& json, const Prediction& prediction) {
  const Bottleneck bottleneck = find_bottleneck(prediction);
  json.field("bound", bottleneck.name);
  json.field("explanation", bottleneck.explanation);
  const std::vector<PipeUse> uses = pipe_uses(prediction);
  json.key("pipes").object([&] {
    for (const PipeUse& use : uses) json.field(cat(use.pipe->column, "_ratio"), use.ratio);
  });
  json.key("pipe_details").objects(uses, [&](const PipeUse& use) {
    json.field("core", cat(use.pipe->kind));
    json.field("pipe", cat(use.pipe->pipe));
    json.field("column", use.pipe->column);
    json.field("work", use.pipe->work);
    json.field("us", prediction.microseconds(use.mean_cycles));
    json.field("ratio", use.ratio);
  });
}

}  // namespace

void write_summary(JsonWriter& json, const Prediction& prediction) {
  const LaunchInfo& launch = prediction.launch;
  const Totals& totals = prediction.totals;
  const auto time = [&](std::string_view name, double cycles) { json.field(name, prediction.microseconds(cycles)); };
  json.field("kernel", launch.kernel);
  json.location(launch.where);
  json.field("language", launch.properties.language);
  json.key("chip").object([&] { write_chip(json, prediction); });
  json.field("blocks", launch.blocks);
  constexpr std::string_view kStarts[] = {"cold", "warm", "repeat"};
  json.field("start", kStarts[static_cast<int>(launch.start)]);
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
  write_bottleneck(json, prediction);
}

void write_timeline(JsonWriter& json, const Prediction& prediction) {
  const auto us = [&](double cycles) { return prediction.microseconds(cycles); };
  json.key("tracks").array([&] {
    for (size_t id = 0; id < prediction.cores.size(); ++id) {
      const CoreTimes& core = prediction.cores[id];
      for_each_pipe(core.kind, [&](Pipe pipe, int index) {
        if (core.tracks.empty() || core.tracks[index].slices().empty()) return;
        json.object([&] {
          json.field("core", id);
          json.field("pipe", cat(pipe));
          json.key("spans").array([&] {
            for (const TimeSlice& slice : core.tracks[index].slices()) {
              json.row(us(slice.start), us(slice.end), us(slice.busy), slice.site);
            }
          });
        });
      });
    }
  });
  json.field("has_all_touches", prediction.has_all_accesses);
  json.key("touches").array([&] {
    for (const auto& [access, core, site, start, end] : prediction.accesses) {
      json.row(us(start), us(end), site, core, info(access.memory).name, access.low, access.high, access.writes,
               access.tile);
    }
  });
  json.key("tiles").array([&] {
    for (const NamedTile& tile : prediction.launch.tiles) json.value(tile.name);
  });
}

void write_launch(JsonWriter& json, const Prediction& prediction) {
  json.key("summary").object([&] { write_summary(json, prediction); });
  json.key("timeline").object([&] { write_timeline(json, prediction); });
}

}  // namespace ascsim::timing
