// Builds one archetype's boundary scenes, plays each through the reference model, and keeps those
// whose outcome changes when a value of the policy does.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "harness/commands/certify/generator/history.hpp"
#include "harness/commands/certify/generator/parameters.hpp"
#include "harness/commands/certify/generator/scene_builder.hpp"
#include "harness/level/level_cache.hpp"
#include "harness/trace/requirements/worst_case.hpp"

namespace sightline::inline cmd_certify {

inline constexpr Micrometres one_millimetre{thousand};
inline constexpr Millidegrees half_turn{180'000};
inline constexpr Ticks one_tick{1};

// A way to have the observer confirm a target that stands along +X.
struct Placement {
  const SightPolicy* sight = nullptr;  // Null: the target does damage, from out of range.
  Micrometres distance;
  Millidegrees bearing;
  std::optional<std::string> blinds;  // The layer of a box round the eye that stops other sights.
};

struct KeptScene {
  SceneBuilder scene;
  std::vector<KeyPath> shown;
};

struct Unexercised {
  std::string archetype;
  std::string what;
  std::string reason;
  bool is_past_a_limit = false;  // It matters, but its scenario would be too long or too large.
};

class ScenarioGenerator {
 public:
  // The most that a scene waits for one thing, unless that wait is its whole point ...
  static constexpr Ticks longest_wait{20'000};
  // ... and the most that it lasts even then.
  static constexpr Ticks longest_scene{4'000'000};
  // Longer ones are replayed at one frame schedule, and not at all of them.
  static constexpr Ticks longest_at_every_rate{400'000};

  ScenarioGenerator(const Policy& policy, const Archetype& archetype);
  ScenarioGenerator(const ScenarioGenerator&) = delete;
  ScenarioGenerator& operator=(const ScenarioGenerator&) = delete;

  const Policy& policy() const { return policy_; }
  const Archetype& archetype() const { return archetype_; }
  TickRate rate() const { return policy_.tick_rate; }
  Timing timing() const { return {archetype_, rate()}; }
  Ticks ticks(Nanoseconds span) const { return rate().ticks_up(span); }
  // The span, or for `never` long enough to show that nothing happens.
  Ticks wait(Ticks span) const { return span >= never_ticks ? ticks(seconds(12)) : span; }

  // Every team whose attitude could differ from another's.
  const std::vector<std::string>& teams() const { return teams_; }
  bool watches(const std::string& own_team, const std::string& team) const;
  // Absent if it can have no target.
  const std::optional<std::string>& target_team() const { return target_team_; }
  // Behind the observer, and past the range of every sight where the world has room.
  Spot away() const { return away_; }

  // One for each sight, from where that sight alone sees if there is such a place; those that
  // detect soonest come first. The last is by damage.
  const std::vector<Placement>& views() const { return views_; }
  std::vector<std::optional<std::string>> blinds_for(const SightPolicy& sight) const;
  Ticks interval(const Placement& view) const;
  // The first sample that can see. Nothing has a speed on tick 0, and alertness takes time.
  Ticks start(const Placement& view) const;
  // The same, but never tick 0, so that something can come before it.
  Ticks late_start(const Placement& view) const { return std::max(start(view), interval(view)); }
  // The first sample that can see in this alertness.
  Ticks start(const Placement& view, State alertness) const;
  // The alertness in which a sense is tried.
  State alertness_for(const SightPolicy& sight) const;
  State alertness_for(const Ring& ring) const;
  // Gives a scene's noises this kind, and puts them off until the observer is in this alertness.
  void set_noises(SceneBuilder& scene, const std::string& kind, State alertness) const;
  void aim_noises_at(SceneBuilder& scene, const Ring& ring) const {
    set_noises(scene, ring.kinds.empty() ? "" : ring.kinds.front(), alertness_for(ring));
  }

  // A scene with the observer, named `npc`.
  SceneBuilder new_scene(std::string topic, std::string description,
                         const Placement& view = {}) const;
  // Without a `kind` it has one point, level with the observer's eye.
  ActorId add_target(SceneBuilder& scene, std::string name, const Spot& spot,
                     const Archetype* kind = nullptr) const;
  ActorId add_target(SceneBuilder& scene, std::string name) const {
    return add_target(scene, std::move(name), away_);
  }
  // Has the target confirmed from `from`, and gone on `until` unless the scene ends first.
  void show(SceneBuilder& scene, ActorId target, const Placement& view, Ticks from,
            Ticks until) const;
  void show_at(SceneBuilder& scene, ActorId target, const Placement& view, const Spot& spot,
               Ticks from, Ticks until) const;

  // Absent if the scene would last or reach too far.
  std::optional<Scenario> playable(const SceneBuilder& scene) const;
  // What the observer makes of this target; nothing if the scene cannot be played.
  std::optional<PairHistory> history_of_target(const SceneBuilder& scene, ActorId target) const;
  // The first tick, from `from` to the scene's last, on which its first target is in this state.
  std::optional<Ticks> first_tick_in(const SceneBuilder& scene, State state, Ticks from = {}) const;
  // When a target that is shown from the start and stays enters this state.
  std::optional<Ticks> tick_of(State state, const Placement& view) const;
  // A wall halfway to `distance` along +X, which reaches from below the feet up to `top`.
  Box wall_before(Micrometres distance, std::optional<Micrometres> top = {}) const;

  // A key stands for all that are below it.
  // Keeps the candidate that shows best a step of each of these keys: in the states if any does.
  // With keys, none is kept unless it shows one.
  void keep_best(std::vector<SceneBuilder> candidates, const std::vector<KeyPath>& keys = {});
  void keep_best(SceneBuilder scene, const std::vector<KeyPath>& keys = {});
  // Keeps each candidate that shows something new of the keys below these, and the first anyway.
  void keep_each_new(std::vector<SceneBuilder> candidates, const std::vector<KeyPath>& keys);
  // Keeps the scene, whether or not it shows these keys.
  void keep(SceneBuilder scene, const std::vector<KeyPath>& keys = {});
  // Notes something that no scene exercises, and that has no parameter.
  void give_up(std::string what, std::string reason) {
    given_up_.push_back({archetype_.name, std::move(what), std::move(reason)});
  }

  // The scenes so far that show this key.
  std::vector<SceneBuilder> scenes_that_show(const KeyPath& key) const;
  std::vector<KeptScene> take_scenes() { return std::move(kept_); }
  std::vector<Unexercised> unexercised();

 private:
  // Which changes of which parameters a scene notices.
  using Changes = std::set<std::pair<KeyPath, int>>;
  struct Sensitivity {
    int score = 0;
    bool is_perfect = true;
    std::vector<KeyPath> shown;  // The keys of which it notices one step.
    Changes changes;             // Those of any size.
  };

  Placement find_view(const SightPolicy& sight) const;
  // The scenario under a policy in which this archetype is replaced.
  Scenario with_archetype(Scenario scenario, const Archetype& replacement) const;
  std::optional<Sensitivity> measure(const SceneBuilder& scene, const std::vector<KeyPath>& keys,
                                     const Changes& known = {});
  void note_limit(const SceneBuilder& scene, const std::vector<KeyPath>& keys);
  void accept(SceneBuilder scene, Sensitivity sensitivity);
  std::optional<std::string> why_inert(const Parameter& parameter) const;

  const Policy& policy_;
  const Archetype& archetype_;
  mutable LevelCache levels_;
  Archetype varied_;  // What the parameters change.
  std::vector<Parameter> parameters_;
  std::vector<std::string> teams_;
  std::optional<std::string> target_team_;
  Spot away_;
  std::vector<Placement> views_;
  std::vector<KeptScene> kept_;
  std::set<KeyPath> shown_;
  std::map<KeyPath, std::string> obstacles_;
  std::vector<Unexercised> given_up_;
};

// The speed at which a target must move for the sight to see it; 0 if it may stand.
MicrometresPerSecond speed_to_be_seen(const SightPolicy& sight);
// So many hundredths of the way from the sight's near edge to this range.
Micrometres part_way(const SightPolicy& sight, Micrometres range, std::int64_t percent);

inline Millidegrees half_of(Nanodegrees fov) {
  return {fov.count / (2 * million)};
}

}  // namespace sightline::inline cmd_certify
