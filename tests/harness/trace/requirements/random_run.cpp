#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/requirements/alert_routes.hpp"
#include "random_play.hpp"
#include "runtime/behavior/behavior.hpp"
#include "runtime/behavior/script.hpp"

namespace sightline {
namespace {

class RunDraw {
 public:
  RunDraw(Random& random, const std::shared_ptr<const Policy>& policy, const PromiseBounds& bounds)
      : random_(random), bounds_(bounds), run_{.policy = policy, .duration = seconds(80)} {}

  Scenario draw() {
    add_guards();
    add_thief("thief", 4);
    if (random_.one_in(3)) add_thief("thief2", 40);
    if (random_.one_in(3)) run_.actors[0].disabled = gaps(200);
    run_.volumes.push_back({{VolumeKind::smoke,
                             {million, -million, -9 * million},
                             {million + 1, 9 * million, 9 * million},
                             "smoke"},
                            gaps(random_.one_in(2) ? 12 : 60)});
    if (random_.one_in(3)) add_haze();
    if (random_.one_in(3)) add_fallen_guard();
    std::ranges::stable_sort(run_.cues, {}, &Cue::time);
    if (behavior_library(*run_.policy) != nullptr) add_swaps();
    return run_;
  }

 private:
  Nanoseconds ticks(std::int64_t most) { return milliseconds(100 * random_.between(1, most)); }
  std::uint32_t any_archetype() {
    return static_cast<std::uint32_t>(random_.between(0, std::ssize(run_.policy->archetypes) - 1));
  }
  // Brief spans, at most so many ticks apart.
  TimeSpans gaps(std::int64_t apart) {
    TimeSpans spans;
    for (Nanoseconds time = ticks(apart); time < run_.duration;
         time = spans.back().to + ticks(apart)) {
      spans.push_back({time, time + ticks(8)});
    }
    return spans;
  }
  Motion& add(const ActorSpec& spec, Point at) {
    run_.actors.push_back({spec, {{{{}, at}}, {{}}, {{}}}});
    return run_.actors.back().motion;
  }

  void add_haze() {
    PlacedVolume haze = run_.volumes.front();
    haze.volume.max.x += million;
    haze.volume.density = {random_.between(50, 99) * (billion / 100)};
    haze.present = gaps(3);
    run_.volumes.push_back(haze);
  }

  void add_fallen_guard() {
    add({"victim", any_archetype(), "npc"}, {3 * million, 0, -million});
    run_.actors.back().disabled = gaps(100);
  }

  // A chain along -X, each link as long as an alert can make it.
  void add_guards() {
    Point at;
    Micrometres walk;
    for (int index = 0; index < 4; ++index) {
      const std::uint32_t kind = any_archetype();
      const Archetype& archetype = run_.policy->archetypes[kind];
      auto& path =
          add({fmt::format("guard{}", index), kind, bounds_.any_team ? "npc" : archetype.team}, at)
              .position;
      const Point far = at - Point{walk.count};
      for (Nanoseconds time = ticks(4); walk.count > 0 && time < run_.duration; time += ticks(4)) {
        path.push_back({time, path.back().value == at ? far : at, true});
      }
      // It may have become another by the time that it sends.
      const AlertPolicy& alerts =
          *run_.policy->archetypes[random_.one_in(2) ? kind : any_archetype()].alerts;
      at = far - Point{alerts.range.count};
      const TickRate rate = run_.tick_rate();
      walk = distance_walked(bounds_.relay_speed, hop_time(alerts, rate), rate);
    }
  }

  // It comes back to a few places, so that cover often ends where it began.
  void add_thief(const std::string& name, std::int64_t pause) {
    const auto id = static_cast<ActorId>(run_.actors.size());
    const Body body{.points = {{.up = {1'700'000}}, {.up = {million}}},
                    .stances = {{"crouch", {million}}}};
    Motion& motion = add({name, {}, "player", body}, {metres(50).count});
    std::vector<Point> places(8);
    for (Point& place : places) {
      place.x = metres(random_.between(2, 10)).count;
      place.z = random_.one_in(2) ? 0 : metres(random_.between(0, 4)).count;
    }
    for (Nanoseconds time = ticks(3); time < run_.duration;
         time += ticks(random_.one_in(6) ? 35 : pause)) {
      const Point near = places[static_cast<std::size_t>(random_.between(0, 7))];
      const bool was_near = motion.position.back().value.x < metres(50).count;
      const bool leaves = random_.one_in(was_near ? 3 : 4);
      motion.position.push_back({time, leaves ? Point{metres(50).count} : near,
                                 leaves || !was_near || !random_.one_in(3)});
      add_stimuli(id, time);
    }
  }

  void add_stimuli(ActorId thief, Nanoseconds time) {
    for (std::int64_t noises = random_.between(-14, 4); noises > 0; --noises) {
      const Billionths loudness = random_.one_in(10) ? factor_one * 3 : bounds_.loudness;
      run_.noises.push_back(
          {.first = {time, thief, loudness}, .kind = random_.one_in(3) ? "step" : ""});
    }
    if (random_.one_in(20)) run_.damage.push_back({time, thief, 0, random_.one_in(2)});
    if (random_.one_in(40)) run_.cues.push_back({time, 0, Forget{thief}});
    if (random_.one_in(20))
      run_.cues.push_back({time, thief, SetStance{random_.one_in(3) ? 1U : 0U}});
    if (random_.one_in(20))
      run_.cues.push_back({time, thief, SetLight{{random_.one_in(3) ? 0 : billion}}});
  }

  void add_swaps() {
    const auto script = std::make_shared<BehaviorScript>();
    script->agents.assign(run_.actors.size(), {.scripted = true});
    for (Nanoseconds time = ticks(9); time < run_.duration; time += ticks(9)) {
      BehaviorCue& cue = script->cues.emplace_back(BehaviorCue{.time = time});
      (random_.one_in(2) ? cue.effects.add_world_tags : cue.effects.remove_world_tags) = {{"odd"}};
      if (!bounds_.any_archetype) continue;
      cue.actor = static_cast<ActorId>(random_.one_in(2) ? 0 : random_.between(1, 3));
      cue.effects.become = NameRef{.index = any_archetype()};
    }
    run_.behavior = script;
  }

  Random& random_;
  PromiseBounds bounds_;
  Scenario run_;
};

}  // namespace

Scenario random_run(Random& random, const std::shared_ptr<const Policy>& policy,
                    const PromiseBounds& bounds) {
  return RunDraw(random, policy, bounds).draw();
}

}  // namespace sightline
