// Makes the changes that a scenario schedules between ticks: doors, volumes, presence and cues.
#pragma once

#include <vector>

#include "harness/scenario/scenario.hpp"
#include "runtime/world/simulation.hpp"

namespace sightline::inline scenario {

class ScriptPlayer {
 public:
  // The scenario must outlive it.
  explicit ScriptPlayer(const Scenario& scenario);

  // Makes all that is due before the simulation's next tick.
  void prepare(Simulation& simulation);
  // Objects are read at the same time as actors, so that one who stands on a lift stays on it.
  void move_objects(Simulation& simulation, Instant pose_time) const;

 private:
  struct Move {
    enum class Of : std::uint8_t { door, actor, volume };

    Ticks tick;
    Of of;
    std::size_t index;
  };

  void add_moves(const TimeSpans& spans, Move::Of of, std::size_t index);

  const Scenario& scenario_;
  std::vector<Move> moves_;
  std::vector<const Door*> moving_;
  std::size_t next_cue_ = 0;
  bool has_named_doors_ = false;
  std::vector<Volume> volumes_;
};

}  // namespace sightline::inline scenario
