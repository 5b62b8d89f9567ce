// Writes the benchmarks' inputs. The same arguments give the same bytes.
#include <fmt/format.h>

#include <array>
#include <exception>
#include <map>
#include <vector>

#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "runtime/core/decimal.hpp"
#include "runtime/core/random.hpp"
#include "town.hpp"

namespace sightline {
namespace {

namespace fs = std::filesystem;

// In milliseconds, millimetres and degrees.
struct Step {
  std::int64_t time, x, z, facing;
};

// A walk at 1.5 m/s along one lane of the streets, with a choice of ways at every crossing.
// With `looks_ahead`, the facing follows each turn within half a second.
std::vector<Step> walk(TownSize town, std::int64_t duration, bool looks_ahead, Random random) {
  constexpr std::int64_t pitch = block_pitch.count / thousand;
  constexpr std::int64_t lane = lane_half_width.count / thousand;
  constexpr std::array<std::int64_t, 4> east{1, 0, -1, 0};
  constexpr std::array<std::int64_t, 4> south{0, 1, 0, -1};
  std::int64_t column = random.between(0, town.columns);
  std::int64_t row = random.between(0, town.rows);
  const std::int64_t lane_x = random.between(-lane, lane);
  const std::int64_t lane_z = random.between(-lane, lane);
  std::int64_t quarters = random.between(0, 3);
  std::vector<Step> steps;
  const auto add = [&](std::int64_t time, std::int64_t past_crossing) {
    steps.push_back({time, column * pitch + lane_x + east[quarters & 3] * past_crossing,
                     row * pitch + lane_z + south[quarters & 3] * past_crossing, quarters * 90});
  };
  const auto stays_in_town = [&](std::int64_t way) {
    const std::int64_t next_column = column + east[way & 3];
    const std::int64_t next_row = row + south[way & 3];
    return next_column >= 0 && next_column <= town.columns && next_row >= 0 &&
           next_row <= town.rows;
  };
  while (!stays_in_town(quarters)) ++quarters;
  std::int64_t walked = -random.between(0, pitch - 1000);
  add(0, -walked);
  while (steps.back().time < duration * thousand) {
    column += east[quarters & 3];
    row += south[quarters & 3];
    walked += pitch;
    add(walked * 2 / 3, 0);
    std::int64_t turn = random.between(-1, 1);
    while (!stays_in_town(quarters + turn)) turn = random.between(-1, 1);
    quarters += turn;
    if (turn != 0 && looks_ahead) add(walked * 2 / 3 + 500, 750);
  }
  return steps;
}

std::string actor_yaml(const std::string& name, bool guard, const std::vector<Step>& steps) {
  const auto pose = [&](Step step) {
    return fmt::format("at: [{}, {}]{}", decimal_text(step.x, 3), decimal_text(step.z, 3),
                       guard ? fmt::format(", facing: {}", step.facing) : "");
  };
  std::string text =
      fmt::format("  {}: {{{}{}, path: [", name, guard ? "archetype: guard, " : "", pose(steps[0]));
  for (std::size_t i = 1; i < steps.size(); ++i) {
    text += fmt::format("{}{{t: {}, {}}}", i > 1 ? ", " : "", decimal_text(steps[i].time, 3),
                        pose(steps[i]));
  }
  return text + "]}\n";
}

struct Crowd {
  std::string yaml = "actors:\n";
  std::string walks;  // For the peer: a line for each actor, guards first.
};

Crowd crowd(TownSize town, std::int64_t guards, std::int64_t duration, Random random) {
  Crowd result;
  result.walks = fmt::format("{} {}\n", guards, duration);
  for (std::int64_t actor = 0; actor < 2 * guards; ++actor) {
    const bool guard = actor < guards;
    const std::vector<Step> steps = walk(town, duration, guard, Random(random.next()));
    const std::string name = fmt::format("{}{}", guard ? "guard" : "target", actor % guards);
    result.yaml += actor_yaml(name, guard, steps);
    result.walks += std::to_string(steps.size());
    for (const Step step : steps) {
      result.walks += fmt::format(" {} {} {} {}", step.time, step.x, step.z, step.facing);
    }
    result.walks += '\n';
  }
  return result;
}

std::string scenario_head(std::int64_t duration, std::string_view level, std::string_view senses) {
  return fmt::format(R"(description: Guards and targets walk the streets of a generated town.
policy:
  tick_rate: 20
  archetypes:
    guard:
      sight: {{main: {{range: 30, fov: 110, gain: 50}}}}
      meter: {{suspicious: 25, decay: 20}}
{}duration: {}s
level: {{{}}}
)",
                     senses, duration, level);
}

// Parts of scenarios, which tools/bench puts together.
template <TownStyle Style>
void write_crowd(const fs::path& folder, TownSize town, std::int64_t guards,
                 std::int64_t duration) {
  const Crowd actors = crowd(town, guards, duration, Random(2));
  write_file(folder / "town.obj", town_obj(town, Style));
  write_file(folder / "walks.txt", actors.walks);
  // A scenario without a golden must expect something.
  write_file(folder / "actors.part",
             fmt::format("duration: {}s\ngolden: none\n"
                         "expect: [{{observer: guard0, target: target0, t: 0s, never: lost}}]\n{}",
                         duration, actors.yaml));

  std::string smoke = "  volumes:\n";
  std::string doors = "  boxes:\n";
  std::string gates = doors;
  for (const StreetSpot spot : street_spots(town)) {
    smoke +=
        fmt::format("    smoke_{0}_{1}: {{kind: smoke, min: [{0}, 0, {2}], max: [{3}, 3, {4}]}}\n",
                    spot.x, spot.z, spot.z - 2, spot.x + 4, spot.z + 2);
    std::string spans;
    for (std::int64_t tick = spot.first_shut; tick < duration * 20; tick += 2 * ticks_shut) {
      spans += fmt::format("[{}ms, {}ms], ", tick * 50, (tick + ticks_shut) * 50);
    }
    doors += fmt::format(
        "    door_{0}_{1}: {{min: [{0}, 0, {2}], max: [{0}.2, 3, {3}], present: [{4}]}}\n", spot.x,
        spot.z, spot.z - 3, spot.z + 3, spans);
    // It never stops: a turn takes 8 s.
    gates += fmt::format(
        "    gate_{0}_{1}: {{min: [{0}, 0, {2}], max: [{0}.2, 3, {3}], path: [{{t: {4}s, turn: "
        "{5}}}]}}\n",
        spot.x, spot.z, spot.z - 3, spot.z + 3, duration, duration * 45);
  }
  write_file(folder / "smoke.part", smoke);
  write_file(folder / "doors.part", doors);
  write_file(folder / "gates.part", gates);

  constexpr std::string_view far_box = "min: [7000, 0, 0], max: [7001, 3, 3]";
  std::string flicker;
  for (std::int64_t tick = 0; tick < duration * 20; tick += 2) {
    flicker += fmt::format("[{}ms, {}ms], ", tick * 50, tick * 50 + 50);
  }
  write_file(folder / "far_smoke.part",
             fmt::format("  volumes: {{far: {{kind: smoke, {}}}}}\n", far_box));
  write_file(folder / "far_door.part",
             fmt::format("  boxes: {{far: {{{}, present: [{}]}}}}\n", far_box, flicker));
}

void write_suite(const fs::path& folder, TownSize town, std::int64_t count, std::int64_t duration) {
  write_file(folder / "town.obj", town_obj(town));
  for (std::int64_t index = 0; index < count; ++index) {
    write_file(folder / "scenarios" / fmt::format("walk{:04}.yaml", index),
               scenario_head(duration, "mesh: ../town.obj, navmesh: {}",
                             "      hearing: {range: 30, amount: 20, propagation: navmesh}\n") +
                   "noises: [{t: 1s, every: 5s, source: target0, loudness: 1}]\n" +
                   crowd(town, 3, duration, Random(index)).yaml);
  }
}

constexpr std::string_view watch_policy = R"(policy:
  tick_rate: 20
  behavior:
    graphs:
      watch:
        start: patrol
        transitions:
          - {when: {state: detected}, to: chase}
          - {when: {state: lost}, to: search}
          - {when: {state: suspicious}, to: search}
          - {when: {none: [{aware: suspicious}]}, to: patrol}
        modes:
          patrol: {tasks: {do: patrol, speed: 1.5}}
          chase: {tasks: engage}
          search: {tasks: search, transitions: [{after: failed, when: {in_mode_for: 1s}, to: search}]}
  archetypes:
    guard:
      sight: {main: {range: 30, fov: 110, gain: 50}}
      hearing: {range: 15, amount: 30}
      meter: {suspicious: 25, decay: 20}
      memory: {suspicious: 15s, lost: 20s}
      behavior: {graph: watch}
)";

// Each guard rounds one block. Whatever their number, they meet the same intruders, one for every
// four blocks, who keep jumping to another street and so leave a search behind.
void write_watch(const fs::path& folder, TownSize town, std::int64_t guards,
                 std::int64_t duration) {
  constexpr std::int64_t pitch = block_pitch.count / thousand;
  constexpr std::int64_t lane = lane_half_width.count / thousand / 2;
  constexpr std::int64_t stay = 10;
  Random random(3);
  const auto at = [](std::int64_t x, std::int64_t z) {
    return fmt::format("[{}, {}]", decimal_text(x, 3), decimal_text(z, 3));
  };
  std::string actors = "actors:\n";
  std::string noises = "noises:\n";
  for (std::int64_t intruder = 0; intruder <= town.columns * town.rows / 4; ++intruder) {
    actors += fmt::format("  intruder{}:\n    path:\n", intruder);
    for (std::int64_t time = 0; time < duration; time += stay) {
      const std::int64_t x = random.between(0, town.columns - 1) * pitch + lane;
      const std::int64_t z = random.between(0, town.rows - 1) * pitch + lane;
      actors += fmt::format("      - {{t: {}, at: {}, jump: true}}\n      - {{t: {}, at: {}}}\n",
                            time, at(x, z), time + stay - 1, at(x + (stay - 1) * 1500, z));
    }
    noises += fmt::format("  - {{t: {}, every: 5s, source: intruder{}}}\n",
                          decimal_text(random.between(0, 999), 3), intruder);
  }
  for (std::int64_t guard = 0; guard < guards; ++guard) {
    const std::int64_t inset = random.between(lane, lane * 3 / 2);
    const std::int64_t west = random.between(0, town.columns - 1) * pitch + inset;
    const std::int64_t north = random.between(0, town.rows - 1) * pitch + inset;
    const std::int64_t east = west + pitch - 2 * inset;
    const std::int64_t south = north + pitch - 2 * inset;
    actors += fmt::format(
        "  guard{}: {{archetype: guard, at: {}, behavior: {{patrol: [{}, {}, {}, {}]}}}}\n", guard,
        at(random.between(west, east), north), at(east, north), at(east, south), at(west, south),
        at(west, north));
  }
  write_file(folder / "town.obj", town_obj(town));
  write_file(
      folder / fmt::format("watch{}.yaml", guards),
      fmt::format("description: Guards patrol a generated town, and search it for intruders.\n"
                  "{}duration: {}s\nlevel: {{mesh: town.obj, navmesh: town.navmesh}}\n{}{}",
                  watch_policy, duration, noises, actors));
}

int generate(const std::vector<std::string>& words) {
  const std::map<std::string, decltype(&write_watch)> writers{
      {"houses", write_crowd<TownStyle::houses>},
      {"panels", write_crowd<TownStyle::panels>},
      {"watch", write_watch},
      {"suite", write_suite}};
  if (words.size() != 6 || !writers.contains(words[0])) {
    fmt::print(stderr,
               "usage: generate houses|panels|watch FOLDER COLUMNS ROWS GUARDS SECONDS\n"
               "       generate suite FOLDER COLUMNS ROWS SCENARIOS SECONDS\n");
    return 2;
  }
  const auto number = [&](std::size_t index) {
    const auto value = read_decimal(words[index], 0);
    if (value && value->length == words[index].size() && value->scaled > 0) return value->scaled;
    throw std::invalid_argument("'" + words[index] + "' is not a number above 0");
  };
  writers.at(words[0])(words[1], {number(2), number(3)}, number(4), number(5));
  return 0;
}

}  // namespace
}  // namespace sightline

int main(int argc, char** argv) {
  try {
    return sightline::generate({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "generate: %s\n", error.what());
    return 2;
  }
}
