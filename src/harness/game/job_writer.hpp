// The job file, which tells a game all that it needs to play a scenario. docs/adapters.md defines
// it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "harness/scenario/file/scenario_file.hpp"

namespace sightline::inline game {

class JobWriter {
 public:
  using Sink = std::function<void(std::string_view)>;

  // The scenario must outlive this.
  JobWriter(const Scenario& scenario, LevelCache& levels, Space space = Space::sightline);

  // Without a rate there is one frame for each tick. Returns the time of the last frame.
  Nanoseconds write(const std::optional<FrameRate>& rate, const Sink& sink) const;

 private:
  const Scenario& scenario_;
  Space space_;
  std::string setup_;  // The part that may be large, and is the same at every rate.
};

}  // namespace sightline::inline game
