// Others than the target: bodies that block a sight, and disabled ones that are clues.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/scenes/scene_families.hpp"
#include "runtime/senses/bystander.hpp"

namespace sightline::inline cmd_certify {
namespace {

// One for each attitude that the observer has to any.
std::vector<std::pair<Attitude, std::string>> teams_by_attitude(
    const ScenarioGenerator& generator) {
  std::vector<std::pair<Attitude, std::string>> found;
  for (const std::string& team : generator.teams()) {
    const Attitude attitude = generator.policy().attitude(generator.archetype().team, team);
    const auto is_alike = [&](const auto& known) { return known.first == attitude; };
    if (std::ranges::none_of(found, is_alike)) found.emplace_back(attitude, team);
  }
  return found;
}

// A body stands on the line, and then to either side of each of its edges in turn. `kind` gives it
// an archetype's body, and may be null.
SceneBuilder bystander_scene(const ScenarioGenerator& generator, const Placement& view,
                             const std::string& topic, const std::string& team,
                             const Archetype* kind) {
  SceneBuilder scene = generator.new_scene(
      topic, fmt::format("Sight {}, and a body of the team {} in its way", view.sight->name, team),
      view);
  const ActorId target = generator.add_target(scene, "behind");
  const ActorId other = scene.add_actor("bystander", team, generator.away(), kind);
  Body& body = scene.spec(other).body;
  if (kind == nullptr) body.radius = std::min(body.radius, Micrometres{view.distance.count / 4});
  const std::int64_t edge = whole_millimetres(body.radius).count;
  const std::int64_t eye = generator.archetype().body.eye.count;
  const std::int64_t level = eye - body.eye.count;
  const std::int64_t top = level - Bystander::top_above_eye.count;
  const std::vector<std::pair<std::int64_t, std::int64_t>> heights_and_sides{
      {level, 0},          {level, edge + thousand},  {level, edge - thousand}, {top - thousand, 0},
      {top + thousand, 0}, {level, -edge - thousand}, {level, thousand - edge}, {eye + thousand, 0},
      {eye - thousand, 0}};
  Ticks tick = generator.late_start(view);
  for (const auto& [height, side] : heights_and_sides) {
    const Point feet{view.distance.count / 3, height, side};
    scene.motion(other).position.push_back({scene.time_of(tick), feet, true});
    tick += generator.interval(view) * 2;
  }
  scene.last_tick = tick;
  generator.show(scene, target, view, generator.late_start(view), never_ticks);
  return scene;
}

}  // namespace

void add_bystander_scenes(ScenarioGenerator& generator, const Placement& view) {
  if (view.sight->blocked_by.empty()) return;
  for (const auto& [attitude, team] : teams_by_attitude(generator)) {
    const std::string topic = sight_topic(view, fmt::format("{}_body", word(attitude)));
    generator.keep(bystander_scene(generator, view, topic, team, nullptr),
                   {sight_key(view, "blocked_by")});
  }
}

// The first sight of the policy that a body blocks tells the radius of this archetype's.
void add_girth_scene(ScenarioGenerator& generator) {
  for (const Archetype& archetype : generator.policy().archetypes) {
    if (std::ranges::all_of(archetype.sights,
                            [](const SightPolicy& one) { return one.blocked_by.empty(); }))
      continue;
    const ScenarioGenerator watcher(generator.policy(), archetype);
    for (const Placement& view : watcher.views()) {
      for (const auto& [attitude, team] : teams_by_attitude(watcher)) {
        if (view.sight == nullptr || !view.sight->is_blocked_by(attitude)) continue;
        generator.keep_best(
            bystander_scene(watcher, view, "body_width", team, &generator.archetype()),
            {{"body", "radius"}});
        return;
      }
    }
  }
}

// One of each attitude is in view throughout, and disabled for long enough to be detected, were it
// no clue.
void add_disabled_scenes(ScenarioGenerator& generator) {
  const Archetype& archetype = generator.archetype();
  if (archetype.notices_disabled.empty()) return;
  const Placement& view = generator.views().front();
  const Ticks falls = generator.late_start(view) + generator.interval(view);
  const Ticks wait = generator.tick_of(State::detected, view).value_or(generator.ticks(seconds(5)));
  // It gets up just after a sample, whose verdict is then held.
  const Ticks rises = falls +
                      generator.interval(view) * (wait.count / generator.interval(view).count + 2) +
                      one_tick;
  SceneBuilder scene = generator.new_scene(
      "disabled", "Actors of each attitude go down in view, and get up again", view);
  const Ticks memory = generator.wait(generator.ticks(archetype.memory.suspicious));
  scene.last_tick = rises + std::min(memory, ScenarioGenerator::longest_wait) +
                    generator.interval(view) + one_tick;
  for (const auto& [attitude, team] : teams_by_attitude(generator)) {
    if (lists(archetype.detects, attitude)) continue;
    const ActorId fallen = generator.add_target(scene, std::string(word(attitude)));
    scene.spec(fallen).team = team;
    scene.scenario.actors[fallen].disabled = {{scene.time_of(falls), scene.time_of(rises)}};
    generator.show(scene, fallen, view, view.sight != nullptr ? generator.start(view) : falls,
                   never_ticks);
  }
  generator.keep(std::move(scene), {{"notices_disabled"}});
}

}  // namespace sightline::inline cmd_certify
