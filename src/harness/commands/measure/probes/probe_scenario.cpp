#include "harness/commands/measure/probes/probe_scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "harness/level/level_reader.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_measure {
namespace {

Micrometres as_length(double length) {
  return {std::llround(length * 1000) * thousand};
}

Millidegrees as_angle(double angle) {
  return {std::llround(angle * 1000)};
}

Point turned_by(Millidegrees angle, Point offset) {
  const Point level = turn(rotation(to_nanodegrees(angle)), {offset.x}, {offset.z});
  const auto rounded = [](std::int64_t part) { return divide_nearest(part, thousand) * thousand; };
  return {rounded(level.x), rounded(offset.y), rounded(level.z)};
}

template <class Value>
void jump_to(std::vector<Keyframe<Value>>& channel, Nanoseconds time, Value value) {
  if (time <= channel.back().time) {
    channel.back().value = value;
  } else if (value != channel.back().value) {
    channel.push_back({time, value, true});
  }
}

class ProbeBuilder {
 public:
  ProbeBuilder(const Probe& probe, const Subject& subject)
      : probe_(probe),
        scenario_(scenario_without_policy({subject.archetype})),
        facing_(facing_from_yaw({}, subject.space) + as_angle(probe.facing)),
        origin_(turned_by(facing_, as_offset(probe.place))) {
    scenario_.file = "measure " + subject.archetype;
    scenario_.space = subject.space;
    scenario_.seed = probe.seed;
    scenario_.golden.reset();
  }

  Scenario build() {
    add_guard_and_target();
    add_other_guards();
    std::ranges::sort(scenario_.actors, {}, [](const Actor& actor) { return actor.spec.name; });
    for (RepeatedNoise& noise : scenario_.noises)
      noise.first.source = *scenario_.find_actor(probe_target);
    for (const ProbeInterruption& one : probe_.interruptions) {
      Interruption& added = scenario_.interruptions.emplace_back(
          Interruption{.time = at(one.time), .kind = one.kind, .length = as_time(one.length)});
      if (one.kind == Interruption::Kind::respawn)
        added.actor = *scenario_.find_actor(one.of_target ? probe_target : "guard");
    }
    add_walls();
    return std::move(scenario_);
  }

 private:
  Nanoseconds at(double time) const {
    return time == endless ? never : as_time(std::max(0.0, probe_.lead_length() + time));
  }
  Point placed(Point offset) const { return origin_ + turned_by(facing_, offset); }
  Point placed(double ahead, double up, double right) const {
    return placed({as_length(ahead).count, as_length(up).count, as_length(right).count});
  }

  Actor guard_at(std::string name, Point feet, double turn) const {
    return {.spec = {std::move(name), 0, scenario_.policy->archetypes[0].team},
            .motion = {{{{}, feet}}, {{{}, facing_ + as_angle(turn)}}, {{}}}};
  }

  void add_guard_and_target() {
    std::vector<Stay> all = probe_.lead;
    all.insert(all.end(), probe_.stays.begin(), probe_.stays.end());
    const Spot first = all.front().spot;
    Actor guard = guard_at("guard", origin_, 0);
    Actor target = guard_at(std::string(probe_target), placed(as_offset(first)), 180);
    target.spec = {target.spec.name};
    if (const auto& arrival = probe_.arrival) {
      const Nanoseconds end = as_time(arrival->length);
      if (arrival->from.distance > 0)
        guard.motion.position = {{{}, placed(as_offset(arrival->from))}, {end, origin_}};
      if (arrival->turn != 0)
        guard.motion.facing = {{{}, facing_ - as_angle(arrival->turn)}, {end, facing_}};
    }
    double time = -probe_.lead_length();
    for (const Stay& stay : all) {
      if (probe_.mover == Mover::target) {
        jump_to(target.motion.position, at(time), placed(as_offset(stay.spot)));
      } else if (probe_.mover == Mover::guard_steps) {
        jump_to(guard.motion.position, at(time), placed(as_offset(first) - as_offset(stay.spot)));
      } else {
        jump_to(guard.motion.facing, at(time),
                facing_ + as_angle(first.bearing - stay.spot.bearing));
      }
      if (stay.noise) {
        scenario_.noises.push_back({{.time = at(time), .at = placed(as_offset(*stay.noise))},
                                    milliseconds(250),
                                    at(time + std::max(0.0, stay.length - 0.3))});
      }
      time += stay.length;
    }
    scenario_.duration = at(time);
    scenario_.actors = {std::move(guard), std::move(target)};
  }

  // All look away from the scene.
  void add_other_guards() {
    for (std::size_t index = 0; index < probe_.allies.size(); ++index) {
      scenario_.actors.push_back(
          guard_at(ally_name(index), placed(0, 0, probe_.allies[index]), 90));
    }
    const Crowd& crowd = probe_.crowd;
    for (int index = 0; index < crowd.size; ++index) {
      const int row = index / 12;
      scenario_.actors.push_back(
          guard_at(fmt::format("{}{:03}", crowd.comes_first ? "distant" : "remote", index),
                   placed(3 * (index % 12), 0, crowd.distance + 3 * row), 90));
    }
  }

  Sheet sheet_of(const ProbeWall& wall, const std::string& name, bool is_reversed) const {
    // A box that is turned off the axes keeps its diagonal, which hides as much.
    Sheet sheet{.name = name,
                .corners = {placed(wall.ahead.from, wall.up.from, wall.right.from),
                            placed(wall.ahead.to, wall.up.from, wall.right.to),
                            placed(wall.ahead.to, wall.up.to, wall.right.to),
                            placed(wall.ahead.from, wall.up.to, wall.right.from)}};
    if (is_reversed) std::ranges::reverse(sheet.corners);
    return sheet;
  }

  void add_walls() {
    LevelRecipe recipe;
    std::vector<ProbeWall> walls = probe_.walls;
    std::ranges::sort(walls, {}, &ProbeWall::name);
    for (const ProbeWall& wall : walls) {
      if (wall.shape != ProbeWall::Shape::box) {
        recipe.sheets.push_back(sheet_of(wall, wall.name, wall.shape != ProbeWall::Shape::sheet));
      } else if (facing_.count % 90'000 != 0) {
        recipe.sheets.push_back(sheet_of(wall, wall.name + "_a", false));
        recipe.sheets.push_back(sheet_of(wall, wall.name + "_b", true));
      } else {
        add_box(wall, recipe);
      }
    }
    scenario_.recipe = std::make_shared<const LevelRecipe>(std::move(recipe));
  }

  void add_box(const ProbeWall& wall, LevelRecipe& recipe) {
    const Point a = placed(wall.ahead.from, wall.up.from, wall.right.from);
    const Point b = placed(wall.ahead.to, wall.up.to, wall.right.to);
    if (!wall.shut.empty()) {
      Door& door = scenario_.doors.emplace_back();
      door.object = static_cast<std::uint32_t>(recipe.boxes.size());
      for (const Interval shut : wall.shut) door.present.push_back({at(shut.from), at(shut.to)});
    }
    recipe.boxes.push_back({.name = wall.name,
                            .min = {std::min(a.x, b.x), a.y, std::min(a.z, b.z)},
                            .max = {std::max(a.x, b.x), b.y, std::max(a.z, b.z)},
                            .is_door = !wall.shut.empty()});
  }

  const Probe& probe_;
  Scenario scenario_;
  Millidegrees facing_;
  Point origin_;
};

}  // namespace

Scenario probe_scenario(const Probe& probe, const Subject& subject) {
  return ProbeBuilder(probe, subject).build();
}

std::string ally_name(std::size_t index) {
  return index == 0 ? "ally" : fmt::format("ally{:02}", index + 1);
}

std::string watched_name(const Probe& probe) {
  return probe.allies.empty() ? "guard" : ally_name(0);
}

Nanoseconds as_time(double seconds) {
  return milliseconds(std::llround(seconds * 1000));
}

Point as_offset(Spot spot) {
  const Point upright = turned_by(as_angle(spot.elevation), {as_length(spot.distance).count, 0, 0});
  return turned_by(as_angle(spot.bearing), {upright.x, upright.z, 0});
}

}  // namespace sightline::inline cmd_measure
