// How a datasheet differs from the stored one, beyond what chance and the measuring explain.
#pragma once

#include <string>
#include <vector>

#include "harness/commands/measure/datasheet/datasheet.hpp"

namespace sightline::inline cmd_measure {

struct FigureChange {
  FigureName name;
  std::string text;  // "sees 9.0 m, was 12.0 m", at the first of the rates.
  std::vector<FrameRate> rates;
};

// At the rates that both have.
std::vector<FigureChange> datasheet_changes(const Datasheet& now, const Datasheet& stored);

}  // namespace sightline::inline cmd_measure
