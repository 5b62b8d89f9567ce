// Positions without a height, in a scenario whose level states `floor`.
#pragma once

#include <functional>
#include <optional>

#include "harness/level/floor_finder.hpp"
#include "harness/platform/yaml_writer.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

class FloorPositions {
 public:
  // `load_level` fills in the scenario's level and doors. It is called when a position needs them.
  FloorPositions(const Scenario& scenario, std::function<void()> load_level);
  FloorPositions(const FloorPositions&) = delete;
  FloorPositions& operator=(const FloorPositions&) = delete;

  // The top of the scenario, below which they stand on the floor. This must outlive it.
  Field apply_to(const Field& top);

 private:
  std::optional<FloorFinder> finder_;
  FloorChoice choice_ = FloorChoice::only;
  Field::FindFloor find_;
};

// An actor's `behavior` or walk as it is written, but with a height for each stop that stands on a
// floor.
void copy_with_heights(YamlWriter& out, const Field& field, Micrometres pivot);

}  // namespace sightline::inline scenario
