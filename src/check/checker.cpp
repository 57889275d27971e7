#include "check/checker.h"

#include <algorithm>

#include "base/json.h"
#include "base/text.h"
#include "check/core_races.h"
#include "check/definedness.h"
#include "check/half_overflow.h"
#include "check/operands.h"
#include "check/sync.h"

namespace ascsim::check {
namespace {

/// What the cores of a block share. They all run on one host thread.
struct BlockState {
  explicit BlockState(const Chip& chip) : undefined(chip, Shadow::kBlank), overflowed(chip, Shadow::kClean) {}

  LocalHistories histories;
  Marks undefined, overflowed;
};

class LaunchChecker final : public LaunchObserver {
 public:
  /// The launch that this host thread has started. Checkers that are attached together share the work on it.
  static inline thread_local LaunchChecker* current = nullptr;

  explicit LaunchChecker(const Launch& launch) : scene(launch), cross_core(launch), core_races(scene) {
    current = this;
  }
  LaunchChecker(const LaunchChecker&) = delete;
  LaunchChecker& operator=(const LaunchChecker&) = delete;
  ~LaunchChecker() override { current = nullptr; }

  std::unique_ptr<CoreObserver> begin_core(const Core& core) override;

  void finish() override {
    Findings all = gather();
    cross_core.report_leftovers(all);
    core_races.judge(all);
    for (Checker* checker : checkers) checker->collect(all, nullptr, scene.launch().kernel);
  }

  void fault(const Diagnostic& diagnostic) override {
    for (Checker* checker : checkers) checker->collect(gather(), &diagnostic, scene.launch().kernel);
  }

  void end_core(CoreId core, const Findings& findings, bool has_finished) {
    const std::scoped_lock lock(mutex_);
    blocks_.erase(core.block);
    if (!has_finished) first_unfinished_ = std::min(first_unfinished_, core.block);
    for (const auto& [cause, finding] : findings.by_cause()) {
      Tally& tally = tallies_[cause];
      if (tally.counts.empty() || core < tally.lowest)
        std::tie(tally.lowest, tally.diagnostic) = std::pair(core, finding.diagnostic);
      tally.counts.emplace_back(core.block, finding.count);
    }
  }

  std::vector<Checker*> checkers;
  Options options;
  const Scene scene;
  CrossCoreFlags cross_core;
  Mailboxes mailboxes;
  CoreRaces core_races;

 private:
  struct Tally {
    CoreId lowest;
    Diagnostic diagnostic;
    std::vector<std::pair<int32_t, int64_t>> counts;  ///< By block.
  };

  /// How far the blocks above a faulting one got depends on the host, so they have no say.
  Findings gather() const {
    Findings all;
    for (const auto& [cause, tally] : tallies_) {
      int64_t total = 0;
      for (const auto& [block, count] : tally.counts) total += block <= first_unfinished_ ? count : 0;
      if (total > 0) all.report(tally.diagnostic, total);
    }
    return all;
  }

  std::mutex mutex_;
  std::map<int32_t, std::shared_ptr<BlockState>> blocks_;
  std::map<Cause, Tally> tallies_;
  int32_t first_unfinished_ = kMaxBlocks;
};

class CoreChecker final : public CoreObserver, ValueWatcher {
 public:
  CoreChecker(LaunchChecker& launch, const Core& core, CoreId id, std::shared_ptr<BlockState> block)
      : launch_(launch),
        block_(std::move(block)),
        step_{launch.scene, core, PipeOrder(id)},
        operands_(step_),
        races_(step_, block_->histories),
        sync_(step_, launch.cross_core, launch.mailboxes, races_),
        definedness_(step_, block_->undefined),
        overflow_(step_, block_->overflowed) {}
  CoreChecker(const CoreChecker&) = delete;
  CoreChecker& operator=(const CoreChecker&) = delete;
  ~CoreChecker() override { launch_.end_core(step_.order.core(), step_.findings, has_finished_); }

  void before(const Event& event) override {
    step_.begin(event);
    if (!step_.touches.empty()) {
      operands_.before();
      // A race that is taken to be mended, or a flag that the vendor's compiler adds, is part of what a signal tells.
      races_.before(sync_.may_signal(), [&] { return sync_.pending(); });
      if (launch_.options.half_overflow) overflow_.before();
    }
    if (!step_.touches.empty() || event.is_stray) definedness_.before();
    if (!event.is_stray) sync_.before();
  }

  void after(const Event& /*event*/) override {
    sync_.after();
    races_.after();
    if (launch_.options.half_overflow) overflow_.after();
  }

  void remark(const Diagnostic& diagnostic) override { step_.findings.report(diagnostic); }
  ValueWatcher* value_watcher() override { return this; }

  void finish() override {
    has_finished_ = true;
    definedness_.finish();
    launch_.core_races.add(step_.order, races_.global(), sync_.finish());
  }

 private:
  Doubt last_result() const override { return definedness_.last_result(); }
  void taint_next_operand(Doubt doubt) override { definedness_.doubt_next_operand(doubt); }
  void report_tainted_use(Doubt doubt, std::string_view what, const SourceLocation& where) override {
    definedness_.steer(doubt, what, where);
  }
  void next_iteration() override { races_.next_pass(); }
  void loaded_from_outside(const isa::Address& start, int64_t bytes) override {
    definedness_.mark_outside(start, bytes);
  }
  void allocate(const isa::Address& tensor) override {
    operands_.allocate(tensor);
    definedness_.forget(tensor);
  }
  void release(const isa::Address& tensor, const SourceLocation& where) override { operands_.release(tensor, where); }

  LaunchChecker& launch_;
  std::shared_ptr<BlockState> block_;
  Step step_;
  OperandRules operands_;
  PipeRaces races_;
  Sync sync_;
  Definedness definedness_;
  HalfOverflow overflow_;
  bool has_finished_ = false;
};

std::unique_ptr<CoreObserver> LaunchChecker::begin_core(const Core& core) {
  const CoreId id{static_cast<int32_t>(core.block()), core.kind() == isa::CoreKind::Cube ? 0 : 1 + core.sub_block()};
  std::unique_lock lock(mutex_);
  std::shared_ptr<BlockState>& known = blocks_[id.block];
  if (known == nullptr) known = std::make_shared<BlockState>(*scene.launch().chip);
  std::shared_ptr<BlockState> block = known;
  lock.unlock();
  return std::make_unique<CoreChecker>(*this, core, id, std::move(block));
}

}  // namespace

Checker::Checker(Options options, std::function<void()> on_news)
    : options_(std::move(options)), on_news_(std::move(on_news)) {
  for (const std::string& code : options_.allow) {
    if (find_code(code) != nullptr) continue;
    std::vector<std::string_view> known;
    for (const CodeInfo& row : kCodes) known.push_back(row.name);
    std::ranges::sort(known);
    throw std::invalid_argument(cat("there is no code '", code, "' to allow; the codes are ", ascsim::join(known)));
  }
}

std::unique_ptr<LaunchObserver> Checker::begin_launch(const Launch& launch) {
  const bool is_shared = LaunchChecker::current != nullptr && &LaunchChecker::current->scene.launch() == &launch;
  auto started = is_shared ? nullptr : std::make_unique<LaunchChecker>(launch);
  LaunchChecker::current->checkers.push_back(this);
  LaunchChecker::current->options.half_overflow |= options_.half_overflow;
  const std::scoped_lock lock(mutex_);
  ++launches_;
  return started;
}

void Checker::refusal(const Diagnostic& diagnostic) { collect({}, &diagnostic, {}); }

void Checker::collect(const Findings& found, const Diagnostic* fault, std::string_view kernel) {
  // The library that holds a C++ kernel's file names may be gone before the findings are read.
  const auto keep = [](SourceLocation& where) { where.file = intern(where.file); };
  std::unique_lock lock(mutex_);
  const size_t known = findings_.size();
  const auto add = [&](Finding finding) {
    finding.kernel = kernel;
    keep(finding.diagnostic.where);
    for (Note& note : finding.diagnostic.notes) keep(note.where);
    const auto [position, is_new] = positions_.try_emplace(Cause::of(finding.diagnostic), findings_.size());
    is_new ? findings_.push_back(std::move(finding)) : void(findings_[position->second].count += finding.count);
  };
  for (const auto& [cause, finding] : found.by_cause()) {
    if (!allows(cause.code) && (options_.half_overflow || cause.code != "half-overflow")) add(finding);
  }
  if (fault != nullptr) add({.diagnostic = *fault, .stops_launch = true});
  const bool has_news = findings_.size() > known;
  lock.unlock();
  if (has_news && on_news_) on_news_();
}

std::vector<Finding> Checker::findings() const {
  const std::scoped_lock lock(mutex_);
  return findings_;
}

int64_t Checker::launches() const {
  const std::scoped_lock lock(mutex_);
  return launches_;
}

bool Checker::allows(std::string_view code) const { return std::ranges::count(options_.allow, code) > 0; }

std::string Checker::json() const {
  const auto placed = [](SourceLocation where, std::string_view message) {
    return cat(R"("file":)", json_string(where.file), R"(,"line":)", where.line, R"(,"message":)",
               json_string(message));
  };
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> objects;
  for (const auto& [diagnostic, kernel, count, stops_launch] : findings_) {
    std::vector<std::string> notes;
    notes.reserve(diagnostic.notes.size());
    for (const Note& note : diagnostic.notes) notes.push_back(cat('{', placed(note.where, note.message), '}'));
    objects.push_back(cat(R"({"code":)", json_string(diagnostic.code), R"(,"severity":)",
                          json_string(diagnostic.severity == Severity::Error ? "error" : "warning"), ',',
                          placed(diagnostic.where, diagnostic.message), R"(,"hint":)", json_string(diagnostic.hint),
                          R"(,"notes":[)", ascsim::join(notes), R"(],"kernel":)", json_string(kernel), R"(,"count":)",
                          count, R"(,"stops_launch":)", stops_launch ? "true" : "false", R"(,"text":)",
                          json_string(render(diagnostic)), '}'));
  }
  return cat(R"({"version":1,"launches":)", launches_, R"(,"findings":[)", ascsim::join(objects), "]}");
}

}  // namespace ascsim::check
