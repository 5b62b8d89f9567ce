// The road that an alert took to the observer, and why others' alerts did not get there.
#pragma once

#include <map>

#include "harness/commands/explain/explain_context.hpp"

namespace sightline::inline cmd_explain {

class AlertAccount {
 public:
  void on_tick(const ExplainContext& explanation, const TickContext& context);
  void after_tick(const ExplainContext& explanation, Ticks now);
  Lines lines(const ExplainContext& explanation) const;

 private:
  struct Arrival {
    Ticks tick;
    ActorId receiver;
    Alert alert;
  };
  // How an alert from one actor would fare on this tick.
  struct Link {
    AlertReach reach = AlertReach::reaches;
    Point eye;
  };
  // The last time at which one actor had something to tell.
  struct Occasion {
    Ticks tick;
    std::string text;
    std::optional<Ticks> arrives;  // If an alert was posted to the observer.
  };

  void note_state_change(const ExplainContext& explanation, const Event& event);
  void note_wind_ups(const ExplainContext& explanation, Ticks now);
  void note_posts(const ExplainContext& explanation, Ticks now);
  std::string obstacle(const ExplainContext& explanation, ActorId sender) const;
  Lines road_of(const ExplainContext& explanation, const Arrival& last) const;

  std::vector<Arrival> arrivals_;  // Of alerts about the target, that anybody accepted.
  std::vector<Link> links_;        // By actor id.
  std::map<ActorId, Occasion> occasions_;
  std::map<ActorId, Ticks> wind_up_ends_;
};

}  // namespace sightline::inline cmd_explain
