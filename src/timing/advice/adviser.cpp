#include "timing/advice/adviser.h"

#include <tuple>

#include "base/diagnostic.h"

namespace ascsim::timing {

Adviser::Adviser(const Prediction& prediction, const Recording& recording, const Timing& timing)
    : prediction_(prediction), recording_(recording), timing_(timing) {
  for (const CoreTimes& core : prediction.cores) ++cores_[static_cast<int>(core.kind)];
}

double Adviser::above_bandwidth() const {
  const Totals& totals = prediction_.totals;
  return totals.cycles - totals.overhead_cycles - timing_.block_start_cycles -
         std::max(totals.hbm_cycles, totals.l2_cycles);
}

double Adviser::above_busiest_pipe() const {
  double busiest = 0;
  for (const PipeUse& use : pipe_uses(prediction_)) busiest = std::max(busiest, use.most_cycles);
  return std::min(above_bandwidth(), working_cycles(prediction_) - busiest);
}

int64_t Adviser::per_block(const Site& site) const {
  return site.count / (cores_[static_cast<int>(site.kind)] / recording_.slots() * recording_.blocks);
}

std::vector<const Site*> Adviser::heaviest(FunctionRef<double(const Site&)> cycles_of) const {
  std::vector<const Site*> found;
  double sum = 0;
  for (const Site& site : prediction_.sites) {
    if (site.is_routine || cycles_of(site) <= 0) continue;
    sum += per_core(site, cycles_of(site));
    found.push_back(&site);
  }
  if (!matters(sum)) return {};
  std::ranges::sort(found, {}, [&](const Site* site) { return std::pair(-per_core(*site, cycles_of(*site)), site); });
  return found;
}

double Adviser::saved_by(Recording edited) const {
  try {
    return total() - replay_again(edited, timing_);
  } catch (const InternalError&) {
    return 0;  // The edit has parted a cross-core flag from its wait.
  }
}

double Adviser::saved_by(FunctionRef<void(CoreRecording&)> edit) const {
  Recording edited = recording_;
  for (CoreRecording& core : edited.cores) edit(core);
  return saved_by(std::move(edited));
}

bool Adviser::report(Advice advice) {
  if (!matters(advice.cycles)) return false;
  advice_.push_back(std::move(advice));
  return true;
}

bool Adviser::has_advice_at(SourceLocation where) const {
  return std::ranges::any_of(advice_, [&](const Advice& each) { return is_same_line(each.where, where); });
}

std::vector<Advice> Adviser::take_advice() {
  std::ranges::sort(advice_, {}, [](const Advice& each) { return std::tuple(-each.cycles, each.code); });
  return std::move(advice_);
}

std::string other_lines(std::span<const Site* const> sites) {
  constexpr size_t kMostLines = 6;
  const SourceLocation first = sites.front()->where;
  std::vector<SourceLocation> lines{first};
  std::string text;
  for (const Site* site : sites) {
    const SourceLocation where = site->where;
    if (std::ranges::any_of(lines, [&](SourceLocation line) { return is_same_line(line, where); })) continue;
    if (lines.size() > kMostLines) return cat(" (also at ", text, " and more)");
    const std::string_view file = where.file;
    text += text.empty() ? "" : ", ";
    text += file == first.file ? cat("line ", where.line) : cat(file.substr(file.rfind('/') + 1), ':', where.line);
    lines.push_back(where);
  }
  return text.empty() ? text : cat(" (also at ", text, ')');
}

std::vector<Advice> advise(const Prediction& prediction, Recording& recording, const Timing& timing) {
  Adviser adviser(prediction, recording, timing);
  advise_on_blocks(adviser);
  advise_on_overlap(adviser);
  advise_on_calls(adviser);
  return adviser.take_advice();
}

}  // namespace ascsim::timing
