#include "check/scalar_log.h"

namespace ascsim::check {

void ScalarLog::add(Record record) {
  const Time time = record.time;
  last_ = add_or_merge(records_, std::move(record), [time](const Record& old) { return old.time == time; });
  last_source_ = nullptr;
}

void ScalarLog::add(const LineUses& uses, const WriteBack& write_back) {
  const ScalarSource& source = *uses.source;
  for (int64_t line = uses.start; line < uses.start + uses.lines * kLineBytes; line += kLineBytes) {
    for (LineMask left = uses.bytes; left != 0; left &= left + (left & -left)) {
      const ByteRange run = first_run(left, line);
      if (source.writes) {
        add_run(uses, run, write_back.time, source.is_signal && write_back.is_flush,
                digest_of(write_back.values + (run.low - uses.start), run));
      } else {
        add_run(uses, run, source.epoch, source.is_signal, 0);
      }
    }
  }
}

void ScalarLog::add_run(const LineUses& uses, ByteRange run, Time time, bool is_signal, Digest written) {
  const ScalarSource& source = *uses.source;
  // Most runs continue the last one. `add` would merge them too, but only after making a record.
  if (last_source_ == &source) {
    Record& last = records_[last_];
    if (last.footprint.rank == 0 && last.footprint.hull.high == run.low && last.time == time &&
        last.is_signal == is_signal && last.remote_at_fetch == uses.fetcher->remote) {
      last.footprint = ByteSet::of({last.footprint.hull.low, run.high});
      last.written += written;
      return;
    }
  }
  add({.footprint = ByteSet::of(run),
       .where = source.where,
       .call = source.call,
       .time = time,
       .buffer = source.buffer,
       .core = source.core,
       .pipe = isa::Pipe::S,
       .writes = source.writes,
       .is_signal = is_signal,
       .remote = source.remote,
       .written = written,
       .is_cached = true,
       .remote_at_fetch = uses.fetcher->remote,
       .issued = source.epoch});
  last_source_ = &source;
}

}  // namespace ascsim::check
