#pragma once

#include "base/json.h"
#include "timing/prediction.h"

/// Predictions as JSON. Times are in microseconds.
namespace ascsim::timing {

/// Writes the members of the object with a launch's figures.
void write_summary(JsonWriter& json, const Prediction& prediction);
/// Writes the members of the object with its timeline and memory map.
void write_timeline(JsonWriter& json, const Prediction& prediction);
/// Writes those two objects, as the members "summary" and "timeline".
void write_launch(JsonWriter& json, const Prediction& prediction);

}  // namespace ascsim::timing
