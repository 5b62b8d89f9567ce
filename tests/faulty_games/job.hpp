// The job file of docs/adapters.md, as values.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/scenario/scenario.hpp"

namespace sightline::faulty {

struct Job {
  struct Moment {
    Nanoseconds time;
    Ticks last_tick;          // Of a frame: the last that must have run.
    std::vector<Pose> poses;  // By actor.
  };

  Scenario scenario;               // Without motion: the poses are below.
  std::shared_ptr<Policy> policy;  // The scenario's, for a game that misreads it.
  std::vector<Moment> ticks;
  std::vector<Moment> frames;
};

Job read_job(const std::string& text);

}  // namespace sightline::faulty
