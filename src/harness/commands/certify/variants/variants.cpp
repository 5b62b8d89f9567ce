#include "harness/commands/certify/variants/variants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>

#include "harness/commands/certify/generator/scenario_edits.hpp"
#include "harness/commands/certify/generator/scene_level.hpp"
#include "harness/commands/certify/variants/combining.hpp"
#include "harness/commands/certify/variants/selection.hpp"
#include "harness/commands/certify/variants/space_changes.hpp"
#include "harness/commands/certify/variants/time_changes.hpp"
#include "harness/commands/certify/variants/tolerance.hpp"

namespace sightline::inline cmd_certify {
namespace {

// Every quadrant, both places where an angle may wrap, and some that are not within one turn.
constexpr std::array<Millidegrees, 7> headings{
    {{137'300}, {180'000}, {251'000}, {350'000}, {-100'500}, {90'000}, {412'000}}};
constexpr std::array<Micrometres, 3> storeys{{{4'200'000}, {-7'500'000}, {31'000'000}}};
constexpr Point near_origin{13'700'000, 0, -21'300'000};

std::size_t count_observers(const Scenario& scene) {
  return static_cast<std::size_t>(std::ranges::count_if(
      scene.actors, [](const Actor& actor) { return actor.spec.archetype.has_value(); }));
}

// Long enough for an archetype to forget, unless that takes very long.
Nanoseconds time_to_calm(const Archetype& archetype) {
  const auto limited = [](Nanoseconds span) { return std::min(span, seconds(30)); };
  return limited(archetype.release.delay) +
         limited(std::max(archetype.memory.lost, archetype.memory.suspicious)) +
         limited(archetype.alerts ? archetype.alerts->expiry : Nanoseconds{}) + seconds(2);
}

// Steep, but within every cone.
Millidegrees slope_in_view(const Archetype& archetype) {
  Millidegrees slope{35'000};
  for (const SightPolicy& sight : archetype.sights) {
    slope = std::min(slope, {half_of(std::min(sight.fov, sight.vertical_fov)).count * 3 / 5});
  }
  return slope;
}

// So that scenes can share their actors.
Scenario with_plain_names(Scenario scene) {
  int targets = 0;
  for (Actor& actor : scene.actors) {
    std::string& name = actor.spec.name;
    if (!actor.spec.archetype) name = fmt::format("target_{}", ++targets);
    if (actor.spec.archetype && name != "npc") name = "friend";
  }
  sort_actors(scene);
  return scene;
}

class VariantMaker {
 public:
  VariantMaker(const Archetype& archetype, const VariantOptions& options, LevelCache& levels,
               std::vector<Unexercised>& left_out)
      : archetype_(archetype), options_(options), levels_(levels), left_out_(left_out) {}

  std::vector<Scenario> make(std::span<const Scenario> scenes) {
    const TickRate rate = scenes.front().tick_rate();
    // No round number, which a policy's own delays might equal.
    const Ticks hold = rate.ticks_up(milliseconds(2'370)) + options_.margin * 4;
    const Ticks rest = rate.ticks_up(time_to_calm(archetype_)) + options_.margin * 4;
    // A navmesh has its limits.
    const std::int64_t far = std::ranges::any_of(scenes, needs_navmesh) ? 400 : 1100;
    const auto is_walled = [](const Scenario& scene) { return !scene.recipe->boxes.empty(); };
    const std::vector<Scenario> few = representatives(scenes, levels_);

    add("moved", "turned, and far from the origin", {scenes.begin(), scenes.end()},
        {-far * million, 0, far * million * 2 / 3});
    add("indoors", "in a room on another storey", each(scenes, indoors), near_origin, true);
    add_slopes(scenes, few);
    add("walked", "after the observers have walked and turned to their places",
        each(scenes, [&](const Scenario& scene) { return after_walking(scene, hold); }));
    add("doors", "with doors that open and shut",
        each(scenes, [&](const Scenario& scene) { return behind_doors(scene, hold); }));
    add("repeated", "twice, with the same actors",
        each(scenes, [&](const Scenario& scene) { return in_sequence(scene, scene, rest); }));
    std::vector<Scenario> sheets;
    for (const Scenario& scene : scenes) {
      if (!is_walled(scene)) continue;
      sheets.push_back(with_sheets_for_walls(scene, Side::front));
      sheets.emplace_back(with_sheets_for_walls(scene, Side::back)).file += "_from_behind";
    }
    add("sheets", "with walls that have one face", sheets);
    add_crowds(few);
    add_long_runs(scenes, rest);
    add_moving_walls(scenes, hold);
    return std::move(variants_);
  }

 private:
  static std::vector<Scenario> each(std::span<const Scenario> scenes,
                                    const std::function<Scenario(const Scenario&)>& change) {
    std::vector<Scenario> changed;
    for (const Scenario& scene : scenes) changed.push_back(change(scene));
    return changed;
  }

  Scenario paced(const Scenario& scene) const {
    return paced_for(scene, options_.margin, levels_).front();
  }

  void keep(Scenario scenario, const std::string& topic, const std::string& how,
            Micrometres floor = {}) {
    scenario.file = topic;
    scenario.description = "Boundary scenes " + how;
    if (std::optional<Scenario> whole = completed(std::move(scenario), floor)) {
      variants_.push_back(std::move(*whole));
    } else {
      left_out_.push_back({archetype_.name, topic, std::string(reach_limit), true});
    }
  }

  // Turns each scene its own way, and plays them side by side.
  void add(const std::string& topic, const std::string& how, std::vector<Scenario> scenes,
           Point place = near_origin, bool changes_storey = false) {
    std::size_t turn = ++changes_;
    for (Scenario& scene : scenes) scene = turned(paced(scene), headings[++turn % headings.size()]);
    std::size_t number = 0;
    for (std::vector<Scenario>& batch : in_batches(scenes)) {
      // A navmesh is one floor for all.
      const bool shares_floor = needs_navmesh(batch.front());
      if (changes_storey && shares_floor) place.y = storeys[number % storeys.size()].count;
      for (Scenario& scene : batch) {
        if (!changes_storey || shares_floor) break;
        scene = moved(std::move(scene), raised({}, storeys[++turn % storeys.size()]));
      }
      const auto next_topic = [&] { return fmt::format("{}_{}", topic, ++number); };
      if (Scenario all = moved(side_by_side(batch), place); completed(all)) {
        keep(std::move(all), next_topic(), how, {place.y});
      } else {
        for (const Scenario& scene : batch) keep(scene, next_topic(), how + ": " + scene.file);
      }
      place.y = 0;
    }
  }

  void add_slopes(std::span<const Scenario> scenes, std::span<const Scenario> few) {
    const Micrometres eye = archetype_.body.eye;
    const Millidegrees slope = slope_in_view(archetype_);
    // Up and down in turn, but for scenes on a floor.
    std::int64_t sign = 1;
    const auto tilt = [&](const Scenario& scene, Millidegrees angle) {
      sign = needs_navmesh(scene) ? 1 : -sign;
      return sloped(scene, angle * sign, eye);
    };
    add("sloped", "on a slope",
        each(scenes, [&](const auto& scene) { return tilt(scene, slope); }));

    constexpr Millidegrees steep{55'000};
    std::vector<Scenario> pitched;
    for (const Scenario& scene : scenes) {
      const ActorId npc = *scene.find_actor("npc");
      if (archetype_.sights.empty() || count_observers(scene) > 1 || !scene.noises.empty() ||
          !scene.damage.empty() || scene.actors[npc].motion.pitch.front().value.count != 0)
        continue;
      pitched.emplace_back(tilt(scene, steep)).actors[npc].motion.pitch.front().value =
          steep * sign;
    }
    add("pitched", "on a steep slope, along which the observer looks", pitched);

    std::vector<Scenario> parted;
    for (const Scenario& scene : few) {
      parted.push_back(with_floor_at(sloped(scene, slope, eye), eye + Micrometres{300'000}));
      parted.emplace_back(with_floor_at(sloped(scene, -slope, eye), {-50'000})).file += "_below";
    }
    add("storeys", "on a slope that a floor cuts", parted);
  }

  // With one target, so that no outcome hangs on the order in which an edge passes several.
  void add_moving_walls(std::span<const Scenario> scenes, Ticks hold) {
    std::vector<Scenario> walled;
    std::vector<Scenario> opened;
    for (const Scenario& scene : scenes) {
      if (scene.recipe->boxes.size() == 1 && scene.actors.size() == 2 && scene.doors.empty() &&
          scene.volumes.empty() && scene.noises.empty()) {
        walled.push_back(with_moving_wall(scene, hold));
        opened.push_back(with_npc_door(scene, hold));
      }
    }
    add("moving", "with walls that swing aside and rise", walled);
    add("opened", "with walls that the observers open", opened);
  }

  void add_crowds(std::span<const Scenario> few) {
    // Past the 64 and 128 at which a game's tables and masks may end.
    constexpr std::size_t observers = 70;
    constexpr std::size_t targets = 135;
    std::size_t number = 0;
    for (const Scenario& scene : few) {
      const Scenario one = moved(scene, near_origin);
      keep(paced(crowded(one, Copied::observers, observers)),
           fmt::format("many_observers_{}", ++number), "with many observers: " + scene.file);
      keep(paced(crowded(one, Copied::targets, targets)), fmt::format("many_targets_{}", number),
           "with many targets: " + scene.file);
    }
  }

  // The wait is dear, so the scenes follow each other and share a few actors.
  void add_long_runs(std::span<const Scenario> scenes, Ticks rest) {
    constexpr std::size_t most_runs = 2;
    std::vector<Scenario> small;
    for (const Scenario& scene : scenes) {
      const std::size_t observers = count_observers(scene);
      if (observers <= 2 && scene.actors.size() - observers <= 3 && scene.recipe->boxes.empty() &&
          scene.volumes.empty()) {
        small.push_back(with_plain_names(paced(scene)));
      }
    }
    const std::vector<std::vector<Scenario>> groups = by_features(small);
    for (std::size_t run = 0; run < std::min(groups.size(), most_runs); ++run) {
      Scenario whole = delayed(groups[run].front(), options_.long_run);
      for (const Scenario& next : std::span(groups[run]).subspan(1)) {
        whole = in_sequence(std::move(whole), next, rest);
      }
      keep(moved(std::move(whole), near_origin), fmt::format("late_{}", run + 1),
           "one after another, late in a long run");
    }
  }

  const Archetype& archetype_;
  VariantOptions options_;
  LevelCache& levels_;
  std::vector<Unexercised>& left_out_;
  std::vector<Scenario> variants_;
  std::size_t changes_ = 0;
};

}  // namespace

std::vector<Scenario> variants_of(std::span<const Scenario> scenes, const Archetype& archetype,
                                  const VariantOptions& options, LevelCache& levels,
                                  std::vector<Unexercised>& left_out) {
  std::vector<Scenario> brief;
  std::ranges::copy_if(scenes, std::back_inserter(brief), [](const Scenario& scene) {
    return scene.last_tick() <= ScenarioGenerator::longest_wait;
  });
  if (brief.empty()) return {};
  return VariantMaker(archetype, options, levels, left_out).make(brief);
}

}  // namespace sightline::inline cmd_certify
