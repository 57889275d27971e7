#include "check/checker.h"

#include <algorithm>

#include "base/source_text.h"
#include "base/text.h"
#include "check/copy_cache.h"
#include "check/core_races.h"
#include "check/definedness.h"
#include "check/non_finite.h"
#include "check/operands.h"
#include "check/scalar_shortcut.h"
#include "check/sync.h"
#include "check/threads.h"
#include "check/unit_flags.h"
#include "check/waivers.h"
#include "device/allocator.h"

namespace ascsim::check {
namespace {

/// What the cores of a block share. They all run on one host thread.
struct BlockState {
  explicit BlockState(const Chip& chip)
      : undefined(chip, Shadow::kUnwritten), overflowed(chip, Shadow::kClean), non_finite(chip, Shadow::kClean) {}

  LocalHistories histories;
  ShadowMemory undefined, overflowed, non_finite;
  uint64_t generation = 1;  ///< For `ScalarShortcut`.
};

/// Nothing for any other event.
[[gnu::always_inline]] inline std::optional<ScalarAccess> as_scalar_access(const Event& event) {
  if (event.pipe != isa::Pipe::S || event.is_stray) return std::nullopt;
  if (const auto* load = event.instruction.as<isa::ScalarLoad>(); load != nullptr && !load->bypass_cache)
    return ScalarAccess{ScalarOperand::of(load->src, load->dtype, false, event.is_raw), load->src.offset, event.where};
  const auto* store = event.instruction.as<isa::ScalarStore>();
  if (store == nullptr || store->bypass_cache) return std::nullopt;
  return ScalarAccess{ScalarOperand::of(store->dst, store->dtype, true, event.is_raw), store->dst.offset, event.where,
                      store->value};
}

EnumSet<Memory> shortcut_memories(const Options& options) {
  if (!options.takes_shortcut) return {};
  // The shortcut does not update the shadows of `NonFinite`.
  return options.half_overflow || options.non_finite ? EnumSet{Memory::GM} : EnumSet{Memory::GM, Memory::UB};
}

class LaunchChecker final : public LaunchObserver {
 public:
  /// The launch that this host thread has started. If several checkers are attached, they share it.
  static inline thread_local LaunchChecker* current = nullptr;

  explicit LaunchChecker(const Launch& launch)
      : context(launch), cross_core(launch), core_races(context), gm_shadows(launch) {
    current = this;
  }
  LaunchChecker(const LaunchChecker&) = delete;
  LaunchChecker& operator=(const LaunchChecker&) = delete;
  ~LaunchChecker() override { current = nullptr; }

  std::unique_ptr<CoreObserver> begin_core(const Core& core) override;

  void finish() override {
    Findings all = gather();
    cross_core.report_leftovers(all);
    core_races.report(all);
    for (const OutputTensor& output : context.launch().outputs) {
      OutputCoverage coverage(output, context.launch().where);
      coverage.add(context, core_races.accesses(), gm_shadows);
      for (const Finding& finding : coverage.findings()) all.report(finding.diagnostic);
    }
    for (Checker* checker : checkers) checker->end_launch(context, core_races.accesses(), gm_shadows, list(all));
  }

  void fault(const Diagnostic& diagnostic) override {
    std::vector<Finding> found = list(gather());
    found.push_back({.diagnostic = diagnostic, .kernel = std::string(context.launch().kernel), .stops_launch = true});
    for (Checker* checker : checkers) checker->collect(found);
  }

  void end_core(CoreId core, const Findings& findings, bool has_finished) {
    const std::scoped_lock lock(mutex_);
    blocks_.erase(core.block);
    if (!has_finished) first_unfinished_ = std::min(first_unfinished_, core.block);
    for (const auto& [cause, finding] : findings.by_cause()) {
      CauseCount& seen = counts_[cause];
      if (seen.counts.empty() || core < seen.lowest)
        std::tie(seen.lowest, seen.diagnostic) = std::pair(core, finding.diagnostic);
      seen.counts.emplace_back(core.block, finding.count);
    }
  }

  std::vector<Checker*> checkers;
  Options options;
  const LaunchContext context;
  CrossCoreFlags cross_core;
  GmSignals gm_signals;
  ScalarStores scalar_stores;
  CoreRaces core_races;
  GmShadows gm_shadows;

 private:
  struct CauseCount {
    CoreId lowest;
    Diagnostic diagnostic;
    std::vector<std::pair<int32_t, int64_t>> counts;  ///< By block.
  };

  std::vector<Finding> list(const Findings& findings) const {
    std::vector<Finding> found;
    for (const auto& [cause, finding] : findings.by_cause())
      found.emplace_back(finding).kernel = context.launch().kernel;
    return found;
  }

  /// Leaves out the blocks above a faulting one, since how far they got depends on the host's threads.
  Findings gather() const {
    Findings all;
    for (const auto& [cause, seen] : counts_) {
      int64_t total = 0;
      for (const auto& [block, count] : seen.counts) total += block <= first_unfinished_ ? count : 0;
      if (total > 0) all.report(seen.diagnostic, total);
    }
    return all;
  }

  std::mutex mutex_;
  std::map<int32_t, std::shared_ptr<BlockState>> blocks_;
  std::map<Cause, CauseCount> counts_;
  int32_t first_unfinished_ = kMaxBlocks;
};

class CoreChecker final : public CoreObserver, ValueWatcher {
 public:
  CoreChecker(LaunchChecker& launch, const Core& core, CoreId id, std::shared_ptr<BlockState> block)
      : launch_(launch),
        block_(std::move(block)),
        state_{launch.context, core, PipeOrder(id)},
        operands_(state_),
        unit_flags_(state_),
        races_(state_, block_->histories),
        sync_(state_, launch.cross_core, launch.gm_signals, launch.scalar_stores, races_),
        copy_cache_(state_),
        definedness_(state_, block_->undefined, launch.gm_shadows),
        shortcut_(state_, {operands_, races_, sync_, definedness_}, block_->generation,
                  shortcut_memories(launch.options)) {
    if (launch.options.half_overflow) non_finite_.emplace_back(state_, block_->overflowed, NonFinite::Scope::Float16);
    if (launch.options.non_finite) non_finite_.emplace_back(state_, block_->non_finite, NonFinite::Scope::AllFloats);
  }
  CoreChecker(const CoreChecker&) = delete;
  CoreChecker& operator=(const CoreChecker&) = delete;
  ~CoreChecker() override { launch_.end_core(state_.order.core(), state_.findings, has_finished_); }

  bool take(ScalarOperand operand, int64_t offset, SourceLocation where, Bits value) override {
    return shortcut_.take(operand, offset, where, value);
  }

  ScalarJournal* scalar_journal() override { return &shortcut_.journal(); }

  void before(const Event& event) override {
    const std::optional<ScalarAccess> scalar = as_scalar_access(event);
    is_taken_ = scalar && take(scalar->operand, scalar->offset, scalar->where, scalar->value);
    if (is_taken_) return;
    shortcut_.close_windows();
    state_.begin(event);
    if (!state_.operands.empty()) {
      operands_.before();
      unit_flags_.before();
      copy_cache_.before();
      // Races come before `sync_`, since a signal also passes on the order that resolving a race adds.
      races_.before(sync_.may_signal(), [&] { return sync_.pending_times(); });
      for (NonFinite& rule : non_finite_) rule.before();
    }
    if ((!state_.operands.empty() || event.is_stray) && !state_.is_raw_store()) definedness_.before();
    if (!event.is_stray) sync_.before();
  }

  void after(const Event& event) override {
    if (const std::optional<ScalarAccess> scalar = is_taken_ ? as_scalar_access(event) : std::nullopt)
      return shortcut_.complete(*scalar);
    if (state_.is_raw_store()) definedness_.before();  // Its value is known only now.
    sync_.after();
    races_.after();
    for (NonFinite& rule : non_finite_) rule.after();
  }

  void region_batch(RegionBatch batch) override {
    shortcut_.close_windows();
    for (const RegionAccess& access : batch) {
      state_.begin(access);
      operands_.in_region();
      races_.before(false, [&] { return sync_.pending_times(); });
      sync_.before();
      races_.after();
      for (NonFinite& rule : non_finite_) rule.in_region();
    }
  }

  ThreadObserver* begin_threads(const ThreadBlock& block) override {
    shortcut_.close_windows();
    if (!threads_) {
      threads_.emplace(state_, definedness_, [this](const RegionAccess& footprint) { region_batch({&footprint, 1}); });
    }
    threads_->begin(block);
    return &*threads_;
  }

  void enter_call(const isa::CallScope& /*scope*/) override {
    shortcut_.close_windows();
    races_.enter_call();
  }
  void leave_call() override {
    shortcut_.close_windows();
    races_.leave_call();
  }
  void remark(const Diagnostic& diagnostic) override { state_.findings.report(diagnostic); }
  ValueWatcher* value_watcher() override { return this; }

  void finish() override {
    has_finished_ = true;
    shortcut_.close_windows();
    definedness_.finish();
    races_.finish();
    launch_.core_races.add(state_.order, races_.global(), sync_.finish());
  }

 private:
  Taint last_result() const override { return definedness_.last_result(); }
  void taint_next_operand(Taint taint) override {
    if (taint != 0) shortcut_.close_windows();
    definedness_.taint_next_operand(taint);
  }
  void report_tainted_use(Taint taint, std::string_view what, const SourceLocation& where) override {
    definedness_.report_tainted_use(taint, what, where);
  }
  void next_iteration() override {
    shortcut_.catch_up();
    races_.next_iteration();
  }
  void loaded_from_outside(const isa::Address& start, int64_t bytes) override {
    definedness_.mark_outside(start, bytes);
  }
  void allocate(const isa::Address& tensor) override {
    operands_.allocate(tensor);
    definedness_.mark_unwritten(tensor);
  }
  void release(const isa::Address& tensor, const SourceLocation& where) override { operands_.release(tensor, where); }
  void cut(const isa::Address& view, const isa::Address& whole) override { operands_.cut(view, whole); }
  void overwrite(int64_t start, int64_t bytes, Code code, std::string_view call, const SourceLocation& where) override {
    definedness_.mark_overwritten({start, start + bytes}, code, call, where);
  }
  void region_loads(const isa::Address& start, int64_t bytes, const RegionSite& site,
                    FunctionRef<void(int64_t, int64_t, Taint)> visit) override {
    definedness_.region_loads(start, bytes, site, visit);
  }
  void region_stores(isa::Role role, const isa::Address& start, int64_t bytes, const RegionSite& site,
                     Taint taint) override {
    shortcut_.close_windows();
    definedness_.region_stores(role, start, bytes, site, taint);
  }
  Taint new_taint(Code code, const SourceLocation& where, std::string_view description) override {
    return definedness_.new_taint(code, where, description);
  }
  void finish_scalar_stores() override {
    shortcut_.catch_up();
    sync_.finish_scalar_stores();
  }
  void drop_copy_cache() override { copy_cache_.drop(); }

  LaunchChecker& launch_;
  std::shared_ptr<BlockState> block_;
  CoreState state_;
  OperandRules operands_;
  UnitFlags unit_flags_;
  PipeRaces races_;
  Sync sync_;
  CopyCache copy_cache_;
  Definedness definedness_;
  ScalarShortcut shortcut_;
  std::vector<NonFinite> non_finite_;
  std::optional<Threads> threads_;
  bool is_taken_ = false;  ///< By the shortcut: the instruction that is running.
  bool has_finished_ = false;
};

std::unique_ptr<CoreObserver> LaunchChecker::begin_core(const Core& core) {
  const CoreId id{static_cast<int32_t>(core.block()), core.kind() == isa::CoreKind::Cube ? 0 : 1 + core.sub_block()};
  std::unique_lock lock(mutex_);
  std::shared_ptr<BlockState>& known = blocks_[id.block];
  if (known == nullptr) known = std::make_shared<BlockState>(*context.launch().chip);
  std::shared_ptr<BlockState> block = known;
  lock.unlock();
  return std::make_unique<CoreChecker>(*this, core, id, std::move(block));
}

}  // namespace

Checker::Checker(Options options, std::function<void()> on_new_finding)
    : options_(std::move(options)), on_new_finding_(std::move(on_new_finding)) {
  for (const std::string& code : options_.allow) {
    if (find_code(code) != nullptr) continue;
    std::vector<std::string_view> known;
    for (const CodeInfo& row : kCodes) known.push_back(row.name);
    std::ranges::sort(known);
    throw std::invalid_argument(cat("there is no code '", code, "' to allow; the codes are ", ascsim::join(known)));
  }
  for (const OutputTensor& output : options_.outputs) outputs_.emplace_back(output, options_.outputs_named_at);
}

std::unique_ptr<LaunchObserver> Checker::begin_launch(const Launch& launch) {
  const bool is_shared = LaunchChecker::current != nullptr && &LaunchChecker::current->context.launch() == &launch;
  auto started = is_shared ? nullptr : std::make_unique<LaunchChecker>(launch);
  LaunchChecker::current->checkers.push_back(this);
  LaunchChecker::current->options.half_overflow |= options_.half_overflow;
  LaunchChecker::current->options.non_finite |= options_.non_finite;
  LaunchChecker::current->options.takes_shortcut &= options_.takes_shortcut;
  const std::scoped_lock lock(mutex_);
  ++launches_;
  return started;
}

void Checker::refusal(const Diagnostic& diagnostic) { collect({{.diagnostic = diagnostic, .stops_launch = true}}); }

void Checker::end_launch(const LaunchContext& context, const GmAccesses& accesses, const GmShadows& shadows,
                         std::vector<Finding> found) {
  std::ranges::move(streams_.add(context, accesses), std::back_inserter(found));
  collect(std::move(found));
  const std::scoped_lock lock(mutex_);
  for (OutputCoverage& output : outputs_) output.add(context, accesses, shadows);
}

void Checker::host_accessed(const HostAccess& access) {
  std::vector<Finding> found = streams_.add(access);
  const int64_t size = access.allocation.buffer().bytes,
                end = access.offset + (access.rows - 1) * access.pitch + access.row_bytes;
  if (access.kind == HostAccess::Kind::Write && end > size) {
    found.push_back({{access.call.line(),
                      "gm-padding",
                      cat(access.call.name, " writes up to byte ", end - 1, " of a device allocation of ", size,
                          " bytes; the rest lands in the allocator's padding"),
                      "allocate as many bytes as the call writes",
                      {},
                      Severity::Warning}});
  }
  if (access.kind == HostAccess::Kind::Read && access.is_exact) {
    const ByteSet bytes = bytes_of(access);
    for_each_harmful_store(access.allocation.shadow(), bytes, [&](const UndefinedStore& store) {
      Diagnostic undefined = describe_result(store, cat(access.call.name, " reads them"));
      if (const SourceLocation where = access.call.line(); where.line > 0)
        undefined.notes.push_back({where, "the host reads them here"});
      found.push_back({std::move(undefined), store.kernel});
    });
  }
  if (!found.empty()) collect(std::move(found));
}

/// Checkers that share a launch get its findings for all their options.
bool Checker::wants(const Cause& cause) const {
  if (cause.code == Code("half-overflow") && !options_.half_overflow) return false;
  if (cause.code == Code("non-finite") && !options_.non_finite) return false;
  if (allows(cause.code.name())) return false;
  const auto [known, is_new] = is_waived_.try_emplace(cause);
  if (is_new) known->second = waives(source_line(cause.where), cause.code.name());
  return !known->second;
}

void Checker::collect(std::vector<Finding> found) {
  // The library that holds a C++ kernel's file names may be gone before the findings are read.
  const auto keep = [](SourceLocation& where) { where.file = intern(where.file); };
  std::unique_lock lock(mutex_);
  const size_t known = findings_.size();
  for (Finding& finding : found) {
    keep(finding.diagnostic.where);
    for (Note& note : finding.diagnostic.notes) keep(note.where);
    const Cause cause = Cause::of(finding.diagnostic);
    if (!finding.stops_launch && !wants(cause)) continue;
    if (finding.stops_launch) outputs_.clear();  // After a fault, nobody expects them to be complete.
    const auto [position, is_new] = positions_.try_emplace(cause, findings_.size());
    if (is_new) {
      findings_.push_back(std::move(finding));
    } else {
      findings_[position->second].count += finding.count;
    }
  }
  const bool has_new_finding = findings_.size() > known;
  lock.unlock();
  if (has_new_finding && on_new_finding_) on_new_finding_();
}

std::vector<Finding> Checker::findings() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Finding> findings = findings_;
  for (const OutputCoverage& output : outputs_) {
    for (Finding& finding : output.findings()) {
      const Cause cause = Cause::of(finding.diagnostic);
      if (!positions_.contains(cause) && wants(cause)) findings.push_back(std::move(finding));
    }
  }
  return findings;
}

int64_t Checker::launches() const {
  const std::scoped_lock lock(mutex_);
  return launches_;
}

bool Checker::allows(std::string_view code) const { return std::ranges::count(options_.allow, code) > 0; }

}  // namespace ascsim::check
