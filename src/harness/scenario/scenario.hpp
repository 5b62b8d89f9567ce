// One case of a scenario file, as values.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/scenario/cue.hpp"
#include "harness/scenario/expectation.hpp"
#include "harness/scenario/frame_rate.hpp"
#include "harness/scenario/motion.hpp"
#include "harness/scenario/route_question.hpp"
#include "runtime/core/space.hpp"
#include "runtime/policy/policy.hpp"
#include "runtime/senses/scene_query.hpp"
#include "runtime/senses/volume.hpp"
#include "runtime/world/stimuli.hpp"

namespace sightline::inline behavior {
struct BehaviorScript;
}

namespace sightline::inline level {
struct LevelRecipe;
}

namespace sightline::inline scenario {

// How much a trace records. Each holds all that those before it do.
enum class Detail : std::uint8_t { states, events, full };
constexpr auto words_of(Detail) {
  return std::array<std::string_view, 3>{"states", "events", "full"};
}

// Whether a tick reads poses at its own time, or at that of the frame which runs it.
enum class PoseMode : std::uint8_t { tick, frame };
constexpr auto words_of(PoseMode) {
  return std::array<std::string_view, 2>{"tick", "frame"};
}

// By the state entered, how far a change may drift. Absent means auto.
using Tolerances = std::array<std::optional<Nanoseconds>, all_words<State>.size()>;

struct Loop {
  PoseMode poses = PoseMode::tick;
  std::vector<FrameRate> rates = default_frame_rates();
  Tolerances tolerances;
};

struct Actor {
  ActorSpec spec;
  Motion motion;
  TimeSpans present{always};
  TimeSpans disabled;

  Presence presence(Ticks tick, TickRate rate) const {
    if (!covers(present, tick, rate)) return Presence::absent;
    return covers(disabled, tick, rate) ? Presence::disabled : Presence::active;
  }
};

// The source of the noises that a file gives none. It stands in no file's `actors`, unless stated.
inline constexpr std::string_view unknown_culprit = "(noise)";

// One of the level's `volumes`, or a box that muffles.
struct PlacedVolume {
  Volume volume;
  TimeSpans present{always};
  std::optional<std::uint32_t> object;  // A box's, which is there whenever that object is.
};

// Sounds at first.time, and then after each `every` up to and including `until`.
struct RepeatedNoise {
  Noise first;
  Nanoseconds every = never;
  Nanoseconds until = never;
  std::string
      kind;  // Empty for none. A replay looks it up in the policy, and ignores `first.kind`.
};

struct Scenario {
  std::string file;
  std::string case_name;  // Empty in a file without cases.
  std::string description;
  std::shared_ptr<const Policy> policy;
  Nanoseconds duration;
  Level level;
  std::vector<Door> doors;
  std::vector<Actor> actors;  // By name; an actor's id is its index.
  std::vector<RepeatedNoise> noises;
  std::vector<Damage> damage;
  Loop loop;
  std::optional<Detail> golden = Detail::events;
  std::vector<Expectation> expectations;
  std::vector<PlacedVolume> volumes;
  std::vector<Cue> cues;  // By time.
  std::uint32_t seed = 0;
  bool stagger = false;
  std::shared_ptr<const BehaviorScript> behavior;  // Null if nobody acts by itself.
  Space space = Space::sightline;  // The author's, for messages. Every value here is in ours.
  std::shared_ptr<const LevelRecipe> recipe;  // What `level` is made from; may be null if empty.
  // If not, it is about a game alone, and `policy` only names the game's kinds of NPC.
  bool has_policy = true;
  std::string scene;                        // One of the game's own levels; empty for none.
  std::vector<Interruption> interruptions;  // By time.
  std::vector<RouteExpectation> routes;     // The other items of `expect`.

  TickRate tick_rate() const { return policy->tick_rate; }
  Ticks last_tick() const { return tick_rate().ticks_down(duration); }
  const std::string& name_of(ActorId actor) const { return actors[actor].spec.name; }
  std::optional<ActorId> find_actor(std::string_view name) const {
    const auto found = std::partition_point(
        actors.begin(), actors.end(), [&](const Actor& actor) { return actor.spec.name < name; });
    if (found == actors.end() || found->spec.name != name) return std::nullopt;
    return static_cast<ActorId>(found - actors.begin());
  }
  const Archetype& archetype_of(ActorId observer) const {
    return policy->archetypes[*actors[observer].spec.archetype];
  }
  const TimeSpans& spans_of(const PlacedVolume& volume) const;
  // As its first archetype, or as one that it may become.
  bool may_detect(ActorId observer, Attitude attitude) const;
  // Likewise; at the start, or with some teams and attitudes that the script sets.
  bool may_detect(ActorId observer, ActorId target) const;
  // The same, or as a clue while the target is disabled.
  bool may_pair(ActorId observer, ActorId target) const;
  bool may_be_disabled(const Actor& actor) const {
    return !actor.disabled.empty() || (behavior && actor.spec.archetype);
  }
};

// Without actors. Its archetypes, which have no senses, are these kinds in the order of their
// names.
Scenario scenario_without_policy(const std::set<std::string>& kinds);

}  // namespace sightline::inline scenario
