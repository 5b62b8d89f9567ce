// What actors do, from the events of behaviour: those of a replay and of a golden alike.
#pragma once

#include "harness/commands/report/recording/excerpt.hpp"

namespace sightline::inline cmd_report {

class ActionRecorder {
 public:
  ActionRecorder(const Scenario& scenario, const Excerpt& excerpt)
      : scenario_(scenario), excerpt_(excerpt), actors_(excerpt.actors.size()) {}

  // Takes every event from the start of the run, in order.
  void add(const TraceEvent& event, Ticks tick);
  // An actor's lane starts with its first word, and an empty one leaves a gap.
  void note_word(ActorId actor, std::string_view lane, Ticks tick, std::string_view text);

  Json json() const;

 private:
  struct ActorActions {
    Channels lanes;
    Channel choice;
    Channel travel;
    Channel pose;  // Only a full trace has these.
  };

  void add_hit(const BehaviorLine& hit, ActorPair actors, Ticks tick);

  const Scenario& scenario_;
  const Excerpt& excerpt_;
  std::vector<ActorActions> actors_;
  std::vector<Json> hits_;
};

}  // namespace sightline::inline cmd_report
