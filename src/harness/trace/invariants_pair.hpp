// The invariants of one pair.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/trace/invariants.hpp"

namespace sightline::inline trace {

// Keeps the first violation of each invariant, and counts the rest.
void record_violation(std::vector<Violation>& violations, Violation violation);

class PairAudit {
 public:
  struct Context {
    const Scenario& scenario;
    Reported reported;
    std::vector<Violation> violations;
    std::set<std::string> swapped;  // Their first archetype no longer holds.
  };

  PairAudit(Context& context, ActorId observer, ActorId target,
            std::optional<Nanoseconds> tolerance);

  // Within one time: the senses, then expiries, then alerts, then states.
  void take_sense(const TraceEvent& event);
  void take_expiry(const TraceEvent& event);
  // `origin` is the origin's pair with the same target, if there is one.
  void take_alert(const TraceEvent& event, const PairAudit* origin);
  void take_state(const TraceEvent& event);
  // Call once the expiries of `now` are taken.
  void check_alert_has_gone(Nanoseconds now);

 private:
  static constexpr Nanoseconds long_ago = -never;

  // The newest stretch of time over which a sense gave evidence, both ends included.
  struct Spell {
    Nanoseconds from = long_ago;
    Nanoseconds to = long_ago;

    bool is_open() const { return to == never; }
  };
  struct HeldAlert {
    std::optional<Nanoseconds> observed;
    Nanoseconds expires;
    std::optional<Point> at;
  };

  // Empties the pair once for each forgetting that the script has made by now.
  void follow_script(Nanoseconds now);
  void take_sight(const TraceEvent& event);
  void switch_spell(Spell& spell, bool on, Nanoseconds now);
  void check_is_legal(const TraceEvent& event);
  void check_evidence(const TraceEvent& event);
  void check_last_known(const TraceEvent& event);
  void check_observation(const TraceEvent& alert, const PairAudit* origin);
  void check_acquire_delay(const TraceEvent& event);
  void check_fading_delay(const TraceEvent& event);
  void check_wait(const TraceEvent& event, Nanoseconds since, Nanoseconds span,
                  std::string_view after, std::string_view key);
  void violate(Invariant invariant, Nanoseconds time, std::string cause);

  bool covers(const Spell& spell, Nanoseconds time) const;
  bool is_reported(Sense sense) const;
  // By the trace; or, for a sense that it does not report, by the policy and the scenario.
  bool may_sense(Sense sense, Nanoseconds time) const;
  bool may_be_struck(Nanoseconds now) const;
  bool may_have_sensed_since(Nanoseconds time) const;
  bool backs_last_known(Sense sense, const TraceEvent& event) const;
  // The target; or for damage that may be hidden, also the observer.
  bool stood_near(Sense sense, Point at, Nanoseconds from, Nanoseconds to) const;
  bool actor_stood_near(ActorId actor, Point at, Nanoseconds from, Nanoseconds to) const;
  bool may_be_hurt_unseen() const;
  const Spell& spell_of(Sense sense) const;
  Nanoseconds interval_of(const std::string& sight) const;
  // The least and the most that a span of the policy may measure in this trace.
  Nanoseconds shortest(Nanoseconds span) const;
  Nanoseconds longest(Nanoseconds span) const;

  Context& context_;
  ActorId observer_;
  ActorId target_;
  const Archetype& archetype_;
  TickRate rate_;
  bool is_exact_;
  Nanoseconds slack_;

  State state_ = State::unknown;
  Nanoseconds entered_ = long_ago;
  std::map<std::string, Nanoseconds> seeing_since_;  // By sight.
  Spell seen_;
  Spell touched_;
  Spell hurt_;
  Spell heard_;
  std::vector<Point> noises_;  // Those of the last time at which one was heard.
  Nanoseconds unconfirmed_since_ = long_ago;
  Nanoseconds own_evidence_ = long_ago;
  std::optional<HeldAlert> alert_;
  std::vector<Nanoseconds> forgettings_;  // Those of the script that are to come, the next last.
  Nanoseconds made_to_forget_ = long_ago;
};

}  // namespace sightline::inline trace
