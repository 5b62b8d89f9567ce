// What observers read and write while a tick runs.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/senses/hearing.hpp"
#include "runtime/world/actor_table.hpp"

namespace sightline::inline world {

struct SoundOfActor {
  ActorId source;
  Sound sound;
};

// One tick. Shared by all observers, and unchanged while they run.
struct TickContext {
  Ticks now;
  std::size_t step;
  const ActorTable& actor_table;
  const SceneQuery& scene_query;
  const std::vector<ActorState>& actors;
  const std::vector<SoundOfActor>& sounds;
  std::uint64_t seed;

  PosedBody body(ActorId actor) const { return actor_table.pose_buffer().body(actor, step); }
  Point feet(ActorId actor) const { return actor_table.pose_buffer().feet(actor, step); }
};

// Items for the ticks of a span, put in and taken out in the order of those ticks.
template <class Item>
class Queue {
 public:
  void reserve(std::size_t count) {
    ticks_.reserve(count);
    items_.reserve(count);
  }

  void put(Ticks tick, const Item& item) {
    if (taken_ == items_.size()) {
      items_.clear();
      ticks_.clear();
      taken_ = 0;
    }
    items_.push_back(item);
    ticks_.push_back(tick);
  }

  std::span<Item> take(Ticks now) {
    const std::size_t first = taken_;
    while (taken_ < ticks_.size() && ticks_[taken_] == now) ++taken_;
    return {items_.data() + first, taken_ - first};
  }

 private:
  std::size_t taken_ = 0;
  std::vector<Ticks> ticks_;
  std::vector<Item> items_;
};

struct PendingDamage {
  ActorId source;
  bool hidden;
};

// What reaches one observer.
struct Inbox {
  Queue<std::uint32_t> sounds;  // Indices into the tick context's; these may be in earshot.
  Queue<PendingDamage> damage;
  Queue<Alert> alerts;
};

// One task's results and working memory. Its alignment keeps threads off each other's cache lines.
struct alignas(64) WorkerScratch {
  std::vector<Event> events;
  std::vector<AlertInFlight> alerts_posted;

  struct HeardFrom {
    ActorId source;
    Point at;
    Heard heard;
  };
  std::vector<PairStimulus> stimuli;  // By target.
  std::vector<HeardFrom> heard;
  std::vector<ActorId> touching;
  std::vector<Alert> alerts_sent;
  std::vector<std::uint8_t> marks;  // By actor id; all 0 between uses.

  NavScratch navigation;
  Route route;

  PairStimulus& stimulus_of(ActorId target) {
    if (stimuli.empty() || stimuli.back().target < target) {
      stimuli.emplace_back().target = target;
      return stimuli.back();
    }
    const auto position = position_of(stimuli, target);
    return position->target == target ? *position : *stimuli.insert(position, {.target = target});
  }
};

}  // namespace sightline::inline world
