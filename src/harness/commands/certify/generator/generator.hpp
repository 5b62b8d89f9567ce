// Where one archetype's scenes are built, tried on paper and kept.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "harness/commands/certify/generator/forecast.hpp"
#include "harness/commands/certify/generator/parameters.hpp"
#include "harness/trace/requirements/worst_case.hpp"

namespace sightline::inline cmd_certify {

inline constexpr Micrometres one_millimetre{thousand};
inline constexpr Millidegrees half_turn{180'000};
inline constexpr Ticks one_tick{1};

// Just inside a limit, on it and just outside: each one's name, and its steps past the limit.
inline constexpr std::array<std::pair<const char*, std::int64_t>, 3> sides_of_an_edge{
    {{"inside", -1}, {"on_edge", 0}, {"outside", 1}}};

// A way to have the observer confirm a target that stands along +X.
struct Placement {
  const SightPolicy* sight = nullptr;  // Null: the target does damage, from out of range.
  Micrometres distance;
  Millidegrees bearing;
  std::optional<std::string> blinds;  // The layer of a box round the eye that stops other sights.
};

struct KeptScene {
  Scene scene;
  Forecast forecast;
  std::vector<KeyPath> shown;
};

struct Unexercised {
  std::string archetype;
  std::string what;
  std::string reason;
};

class ScenarioGenerator {
 public:
  // The most that a scene waits for one thing, unless that wait is its whole point ...
  static constexpr Ticks patience{20'000};
  // ... and the most that it lasts even then.
  static constexpr Ticks longest_scene{4'000'000};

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
  // The first sample that can see. Nothing has a speed on tick 0, and a mood takes time.
  Ticks start(const Placement& view) const;
  // The same, but never tick 0, so that something can come before it.
  Ticks late_start(const Placement& view) const { return std::max(start(view), interval(view)); }
  // The first sample that can see in this mood.
  Ticks start(const Placement& view, State mood) const;
  // The alertness in which a sense is tried.
  State mood_for(const SightPolicy& sight) const;
  State mood_for(const Ring& ring) const;
  // Gives a scene's noises this kind, and puts them off until the observer is in this mood.
  void set_noises(Scene& scene, const std::string& kind, State mood) const;
  void aim_noises_at(Scene& scene, const Ring& ring) const {
    set_noises(scene, ring.kinds.empty() ? "" : ring.kinds.front(), mood_for(ring));
  }

  // A scene with the observer, named `npc`.
  Scene stage(std::string topic, std::string description, const Placement& view = {}) const;
  // A subject with one point, level with the observer's eye.
  Player& add_target(Scene& scene, std::string name, const Spot& spot) const;
  Player& add_target(Scene& scene, std::string name) const {
    return add_target(scene, std::move(name), away_);
  }
  static Player& add_observer(Scene& scene, std::string name, const Archetype& archetype,
                              const Spot& spot);
  // Has the target confirmed from `from`, and gone on `until` unless the scene ends first.
  void show(Scene& scene, Player& target, const Placement& view, Ticks from, Ticks until) const;
  void show_at(const Scene& scene, Player& target, const Placement& view, const Spot& spot,
               Ticks from, Ticks until) const;
  // Walks to and fro on the line to the origin, no farther out than `spot`.
  void pace(Player& target, const Spot& spot, Ticks until, MicrometresPerSecond speed) const;
  // When a target that is shown from the start and stays enters this state.
  std::optional<Ticks> tick_of(State state, const Placement& view) const;
  // A wall halfway to `distance` along +X, which reaches from below the feet up to `top`.
  Wall wall_before(Micrometres distance, std::optional<Micrometres> top = {}) const;

  // A key stands for all that are below it.
  // Keeps the candidate that shows best a step of each of these keys: in the states if any does.
  // With keys, none is kept unless it shows one.
  void offer(std::vector<Scene> candidates, const std::vector<KeyPath>& keys = {});
  void offer(Scene scene, const std::vector<KeyPath>& keys = {});
  // Keeps each candidate that shows something new of the keys below these, and the first anyway.
  void cover(std::vector<Scene> candidates, const std::vector<KeyPath>& keys);
  // Keeps the scene, whether or not it shows these keys.
  void keep(Scene scene, const std::vector<KeyPath>& keys = {});
  // Notes something that no scene exercises, and that has no parameter.
  void give_up(std::string what, std::string reason) {
    given_up_.push_back({archetype_.name, std::move(what), std::move(reason)});
  }

  // The scenes so far that show this key.
  std::vector<Scene> scenes_that_show(const KeyPath& key) const;
  std::vector<KeptScene> take_scenes() { return std::move(kept_); }
  std::vector<Unexercised> unexercised();

 private:
  struct Trial {
    Forecast forecast;
    int score = 0;
    bool is_perfect = true;
    std::vector<KeyPath> shown;
    std::set<std::pair<KeyPath, int>> turns;  // Those of a parameter, of any size, that it tells.
  };

  Placement find_view(const SightPolicy& sight) const;
  std::optional<Trial> try_out(const Scene& scene, const std::vector<KeyPath>& keys,
                               const std::set<std::pair<KeyPath, int>>& known = {});
  void accept(Scene scene, Trial trial);
  std::optional<std::string> why_inert(const Parameter& parameter) const;

  const Policy& policy_;
  const Archetype& archetype_;
  Archetype trial_;  // What the parameters turn.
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

// An observer that has the same targets as the archetype, which must have a target team.
struct Ally {
  const Archetype* archetype = nullptr;
  std::string team;

  Player& join(Scene& scene, std::string name, const Spot& spot) const;
};
// One that takes the archetype's alerts, or one whose alerts it takes. Its own kind comes first.
std::optional<Ally> find_listener(const ScenarioGenerator& shop);
std::optional<Ally> find_informant(const ScenarioGenerator& shop);
// One of this kind, on a friendly team, whatever the channels.
std::optional<Ally> ally_of_kind(const ScenarioGenerator& shop, const Archetype& kind);

// Scenes that make a target suspected and no more, and last until it is due to be forgotten.
std::vector<Scene> suspicion_scenes(const ScenarioGenerator& shop);

// The speed at which a target must move for the sight to see it; 0 if it may stand.
MicrometresPerSecond speed_to_be_seen(const SightPolicy& sight);
// So many hundredths of the way from the sight's near edge to this range.
Micrometres part_way(const SightPolicy& sight, Micrometres range, std::int64_t percent);

// The families of scenes.
void add_edge_scenes(ScenarioGenerator& shop, const Placement& view);
void add_cover_scenes(ScenarioGenerator& shop, const Placement& view);
void add_sight_timing_scenes(ScenarioGenerator& shop, const Placement& view);
void add_shape_scenes(ScenarioGenerator& shop, const Placement& view);
void add_factor_scenes(ScenarioGenerator& shop, const Placement& view);
void add_ring_choice_scenes(ScenarioGenerator& shop);
void add_shout_scenes(ScenarioGenerator& shop);
void add_stance_scenes(ScenarioGenerator& shop);  // After all others, which it draws on.
void add_memory_scenes(ScenarioGenerator& shop);
void add_hearing_scenes(ScenarioGenerator& shop);
void add_contact_scenes(ScenarioGenerator& shop);
void add_alert_scenes(ScenarioGenerator& shop);
void add_team_scenes(ScenarioGenerator& shop);
void add_primary_scenes(ScenarioGenerator& shop);

inline KeyPath sight_key(const Placement& view, const char* key) {
  return {"sight", view.sight->name, key};
}
inline std::string sight_topic(const Placement& view, const std::string& topic) {
  return "sight_" + view.sight->name + "_" + topic;
}
// A layer that is not among these.
inline std::string solid_layer(const std::vector<std::string>& ignored) {
  std::string layer = Wall{}.layer;
  while (std::count(ignored.begin(), ignored.end(), layer) > 0) layer += '_';
  return layer;
}
inline Micrometres scaled(Micrometres length, Billionths factor) {
  return {static_cast<std::int64_t>(Int128{length.count} * factor.count / billion)};
}
inline Millidegrees half_of(Nanodegrees fov) {
  return {fov.count / (2 * million)};
}
inline std::vector<Millidegrees> several_facings() {
  return {{0}, {90'000}, {137'300}, {251'000}};
}

}  // namespace sightline::inline cmd_certify
