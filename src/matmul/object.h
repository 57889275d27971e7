#pragma once

#include "matmul/job.h"

namespace ascsim::ascendc::cube {

/// One core's view of a `Matmul`: what its calls have set, and how far its product has come. The kinds of object differ
/// in how a job reaches the cube.
class MatmulObject {
 public:
  explicit MatmulObject(const MatmulTraits& of);
  MatmulObject(const MatmulObject&) = delete;
  MatmulObject& operator=(const MatmulObject&) = delete;
  virtual ~MatmulObject() = default;

  virtual void init(const TCubeTiling* tiling, Here here);
  /// A call is about to set something that a served object sends at once.
  virtual void interrupt(const char* /*call*/, Here /*here*/) {}
  /// A call has just set that input, or with none the single shape.
  virtual void has_set(std::optional<Input> /*input*/, Here /*here*/) {}

  virtual bool iterate(bool is_sync, bool accumulates, const Place* sums, Here here);
  virtual void get_tile(const Destination& to, const Destination* also, Here here);
  virtual int64_t next_in_workspace(Here here);
  virtual void iterate_all(const Destination& to, Completion completion, bool is_fake, Here here);
  virtual void iterate_batch(const Destination* to, const Batch& batch, bool accumulates, Completion completion,
                             Here here);
  virtual void wait(const char* /*call*/, Here /*here*/) {}
  virtual void end(Here here);

  Source& source(Input input);
  /// The chip drops a call that the config has ruled out, but only from the requests of a served object.
  void check_enabled(Calls call, const char* name, Here here) const;

  const MatmulTraits traits;
  Settings settings;
  Place workspace;
  Tile last_tile;

 protected:
  virtual void submit(Job& job, Completion completion) = 0;
  /// Readies the settings for the next job that computes. `adds` tells that it adds to earlier results.
  virtual void begin_product(bool adds, Here here);

  Job job(Job::Action action, const char* call, Here here) const;
  Output output_to(const Destination& to, Here here) const;
  /// Whether A or B has been set since the product began, so that the next job starts at the first tile.
  bool is_rewound() const { return settings.a.version != started_a_ || settings.b.version != started_b_; }
  /// Takes all the tiles that are left.
  Job job_for_rest(const char* call, const Output& output, Here here);

  int64_t next_tile = 0;

 private:
  void apply(const TCubeTiling* tiling);

  int64_t id_, started_a_ = 0, started_b_ = 0;
  bool has_ended_ = false;  ///< `Iterate` has returned false for this product.
};

}  // namespace ascsim::ascendc::cube
