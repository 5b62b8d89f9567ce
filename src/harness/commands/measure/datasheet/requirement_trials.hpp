// Holds a game to requirements: by its datasheet, and for `never_detects_under` by encounters as
// close as the promise reaches.
#pragma once

#include <string>
#include <vector>

#include "harness/commands/measure/datasheet/time_figures.hpp"
#include "harness/trace/requirements/requirements.hpp"

namespace sightline::inline cmd_measure {

struct RequirementResult {
  Requirement requirement;
  std::string worst;  // The reading that comes nearest to breaking it; empty if there is none.
  std::string why_not_checked;
  std::vector<FrameRate> broken_at;
};

class RequirementTrials {
 public:
  RequirementTrials(Requirement requirement, Prober& prober, const Outline& outline,
                    const Landmarks& marks, const std::vector<FrameRate>& rates);

  RequirementResult judge(const Datasheet& sheet, const Outline& outline) const;

 private:
  // By how much one rate keeps the promise, and the reading as text.
  struct Margin {
    double amount = endless;
    std::string text;
  };

  Margin detection_margin(FrameRate rate, const Outline& outline) const;
  Margin margin(const RateFigures& column, const Outline& outline) const;

  Requirement requirement_;
  std::vector<std::pair<Entrance, const Trial*>> trials_;
};

}  // namespace sightline::inline cmd_measure
