// Has a game play probes, a round at a time.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <vector>

#include "harness/commands/measure/probes/probe_scenario.hpp"
#include "harness/commands/measure/probes/response.hpp"
#include "harness/game/game_queue.hpp"

namespace sightline::inline cmd_measure {

struct Trial {
  Probe probe;
  FrameRate rate;
  bool may_break = false;            // Else nothing can be measured without it.
  std::optional<Response> response;  // Once played, unless the game broke or lacks a feature.
  std::optional<GameFault> fault;
  std::optional<Feature> lacked;
};
using Trials = std::vector<const Trial*>;

// The longest frame of a rate.
double frame_length(FrameRate rate);

class Prober {
 public:
  Prober(Subject subject, const GameOptions& game, GameQueue::Progress progress);

  const Subject& subject() const { return subject_; }
  int launches() const { return queue_.launches(); }
  const std::deque<Trial>& trials() const { return trials_; }
  // As the game's traces have said so far.
  bool reports(Report report) const { return reports_.contains(report); }
  bool lacks(Feature feature) const { return unsupported_.contains(feature); }

  // It lives as long as this does.
  const Trial* add(Probe probe, FrameRate rate, bool may_break = false);
  Trials add_all(const std::vector<Probe>& probes, FrameRate rate);

  // Plays all that were added since the last round. False if one is missing that was needed.
  bool play_round();

 private:
  void settle(Trial& trial, const Scenario& scenario, GameOutcome outcome);

  Subject subject_;
  LevelCache levels_;
  GameQueue queue_;
  std::deque<Trial> trials_;
  std::size_t played_ = 0;
  std::set<Report> reports_;
  std::set<Feature> unsupported_;
};

}  // namespace sightline::inline cmd_measure
