#pragma once

#include "base/json.h"
#include "check/checker.h"

namespace ascsim::check {

/// Writes the members of a finding's object.
void write_finding(JsonWriter& json, const Finding& finding);

/// The checker's report, in version 1 of the format that docs/checker.md describes.
std::string report_json(const Checker& checker);

}  // namespace ascsim::check
