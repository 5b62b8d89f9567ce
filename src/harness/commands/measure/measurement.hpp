// The four rounds in which a game is measured.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/commands/measure/datasheet/datasheet.hpp"
#include "harness/commands/measure/datasheet/requirement_trials.hpp"
#include "harness/commands/measure/relations/relation.hpp"

namespace sightline::inline cmd_measure {

struct MeasureRequest {
  std::vector<FrameRate> rates;
  std::vector<Requirement> requirements;
  std::optional<double> distance;  // That of the stored datasheet.
};

struct Measurement {
  std::optional<Datasheet> sheet;
  std::string why_no_sheet;  // Empty if the game broke.
  std::vector<RelationResult> relations;
  std::vector<RequirementResult> requirements;
  std::vector<Report> silent;  // What the game claims to report, and never did in full.
};

// The trials on which the game broke are the prober's to tell.
Measurement measure_game(Prober& prober, const MeasureRequest& request);

}  // namespace sightline::inline cmd_measure
