// Writes the seeded scenarios that every configuration replays, into a folder beside the library's
// `levels`.
#include <fmt/format.h>

#include <array>
#include <cstdio>

#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/reference/dice.hpp"
#include "harness/reference/random_scenario.hpp"
#include "runtime/core/point.hpp"

namespace sightline::generated {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t duration_ms = 6000;

// The ground on which a crowd walks, in micrometres.
struct Ground {
  Point corner;
  std::int64_t width = 0;
  std::int64_t depth = 0;
  Text level;  // The keys that name its files.
  bool has_navmesh = false;
};

Text coordinates(Point point, const Text& between) {
  return decimal_text(point.x, 6) + between + decimal_text(point.y, 6) + between +
         decimal_text(point.z, 6);
}

Text position(Point point) {
  return "[" + coordinates(point, ", ") + "]";
}

Point spot(const Ground& ground, Dice& dice) {
  return ground.corner + Point{dice.between(0, ground.width), 0, dice.between(0, ground.depth)};
}

Point step(std::int64_t reach, Dice& dice) {
  return {dice.between(-reach, reach), 0, dice.between(-reach, reach)};
}

// Leaning shards in no common plane, so that the float filters meet every slope.
Text shards_obj(const Ground& ground, Dice& dice) {
  Text text;
  for (std::int64_t left = ground.width / million * (ground.depth / million) / 4; left > 0;
       --left) {
    const Point foot = spot(ground, dice);
    const Point top{0, dice.between(200'000, 3 * million), 0};
    for (const Point corner :
         {foot, foot + step(million, dice), foot + top + step(million, dice)}) {
      text += "v " + coordinates(corner, " ") + "\n";
    }
    text += "f -3 -2 -1\n";
  }
  return text;
}

Text policy(const Ground& ground) {
  return fmt::format(R"(policy:
  archetypes:
    guard:
      sight:
        focus: {{range: 14, lose_range: 16, fov: 55.5, gain: 130, ignores: [glass]}}
        side: {{range: 6, fov: 170, gain: 45, interval: 0.15s, min_speed: 0.7, los: {}}}
      hearing: {{range: 9, amount: 35, muffle: 0.55, propagation: {}}}
      touch: true
      meter: {{suspicious: 20, decay: 33}}
      release: {{delay: 0.4s}}
      memory: {{suspicious: 1s, lost: 1.5s}}
      alerts: {{range: 7, expiry: 1.2s, delay: 0.2s, hops: 2}}
    warden:
      extends: guard
      sight:
        focus:
          vertical_fov: 41.3
          apex_behind: 0.37
          min_range: 1.5
          fov_by_distance: [{{distance: 3, factor: 1}}, {{distance: 13.7, factor: 0.61}}]
          gain_by_distance: [{{distance: 2, factor: 1.9}}, {{distance: 15, factor: 0.3}}]
          gain_by_angle: [{{angle: 5, factor: 1}}, {{angle: 28, factor: 0.45}}]
          gain_by_light: [{{light: 0.1, factor: 0}}, {{light: 0.93, factor: 1}}]
          by_stance: {{crouch: {{factor: 0.7}}}}
        side:
          when: [suspicious, lost]
          point: 2
          gain_by_speed: [{{speed: 0.7, factor: 0.5}}, {{speed: 3.1, factor: 2}}]
      hearing:
        rings: [{{range: 9, amount: 35, scatter: 1.3}}, {{range: 15, amount: 50, kinds: [shot]}}]
      alerts: {{from: suspicious, windup: 0.3s, muffle: 0.6, channel: radio}}
      listens: [radio, default]
)",
                     ground.has_navmesh ? "navmesh" : "collision",
                     ground.has_navmesh ? "navmesh" : "direct");
}

Text door(const Ground& ground, Dice& dice) {
  const Point low = spot(ground, dice);
  const std::int64_t shuts = dice.between(0, duration_ms / 2);
  return mapping({{"min", position(low)},
                  {"max", position(low + Point{100'000, 2'200'000, 2 * million})},
                  {"layer", dice.pick({"wood", "wood", "glass"})},
                  {"muffle", "0.73"},
                  {"present", list({list({thousandths(shuts), thousandths(shuts + 2000)})})}});
}

Text volume(const Text& kind, const Ground& ground, Dice& dice) {
  const Point low = spot(ground, dice);
  return mapping({{"kind", kind},
                  {"min", position(low)},
                  {"max", position(low + Point{4'300'000, 1'900'000, 3'700'000})},
                  {kind == "light" ? "light" : "reveal", dice.pick({"0.05", "0.05", "0.4"})}});
}

// Walks, and turns and tilts its head as it goes.
Entries walker(const Ground& ground, Dice& dice) {
  Point at = spot(ground, dice);
  std::int64_t facing = dice.between(0, 359'999);
  std::vector<Text> path;
  for (std::int64_t time = 0; time < duration_ms + 1500; time += dice.between(700, 1500)) {
    path.push_back(mapping({{"t", thousandths(time)},
                            {"at", position(at)},
                            {"facing", thousandths(facing)},
                            {"pitch", thousandths(dice.between(-15'000, 15'000))},
                            {"head", thousandths(dice.between(-30'000, 30'000))}}));
    at = at + step(2 * million, dice);
    facing += dice.between(-70'000, 70'000);
  }
  return {{"path", list(path)}};
}

Text crowd(const Ground& ground, std::int64_t guards, Dice& dice) {
  Entries doors;
  Entries volumes;
  Text actors;
  std::vector<Text> noises;
  std::vector<Text> damage;
  std::vector<Text> script;
  for (std::int64_t index = 0; index < guards; ++index) {
    const Text number = std::to_string(index);
    const Text guard = "guard" + number;
    const Text thief = "thief" + number;
    const Text time = thousandths(dice.between(0, duration_ms));
    const Entries watcher{{"archetype", index % 2 == 0 ? "guard" : "warden"},
                          {"disabled", index % 5 == 0 ? "[[1.3, 1.6], [3, 3.4], [4.5, 5]]" : ""}};
    const Entries sneak{
        {"body", "{points: [1.6, [0.1, 0.9, 0.25]], stances: {crouch: {eye: 0.8}}}"},
        {"kind", index % 16 == 6 ? "object" : ""},
        {"present", index % 7 == 5 ? "[[0.5, 2.5], [3.5, never]]" : ""}};
    actors += "  " + guard + ": " + mapping(watcher + walker(ground, dice)) + "\n";
    actors += "  " + thief + ": " + mapping(sneak + walker(ground, dice)) + "\n";
    const Entries when{{"t", time}};
    if (index % 2 == 0) {
      noises.push_back(mapping(when + Entries{{"source", thief}, {"every", "1"}}));
      const Text kind =
          std::array{"light", "hiding", "smoke", "hiding"}[static_cast<std::size_t>(index / 2 % 4)];
      volumes.emplace_back(kind + number, volume(kind, ground, dice));
    }
    if (index % 4 == 1) doors.emplace_back("door" + number, door(ground, dice));
    if (index % 4 == 3) {
      const Text hidden = index % 8 == 3 ? "" : "true";
      damage.push_back(
          mapping(when + Entries{{"source", thief}, {"victim", guard}, {"hidden", hidden}}));
      noises.push_back(
          mapping(when + Entries{{"at", position(spot(ground, dice))}, {"kind", "shot"}}));
    }
    const Entries change = index % 3 == 0    ? Entries{{"actor", guard}, {"forget", "all"}}
                           : index % 10 == 1 ? Entries{{"actor", thief}, {"team", "npc"}}
                                             : Entries{{"actor", thief}, {"stance", "crouch"}};
    script.push_back(mapping(when + change));
  }
  return fmt::format(
      "{}duration: {}\nlevel: {{{}, boxes: {}, volumes: {}}}\nactors:\n{}noises: {}\ndamage: "
      "{}\nscript: {}\n",
      policy(ground), thousandths(duration_ms), ground.level, mapping(doors), mapping(volumes),
      actors, list(noises), list(damage), list(script));
}

void write_crowds(const fs::path& folder, std::uint64_t seed) {
  Dice dice(seed, 0);
  const auto write = [&](const Text& name, const char* extension, const Text& text) {
    write_file(folder / fmt::format("{}{}.{}", name, seed, extension), text);
  };
  for (const auto& [name, corner] :
       {std::pair("near", Point{-25 * million, 0, -25 * million}),
        std::pair("far", Point{99'900'000'001, -41'000'000'300, -99'950'000'007})}) {
    const Ground ground{corner, 50 * million, 50 * million,
                        fmt::format("mesh: {}{}.obj", name, seed)};
    write(name, "obj", shards_obj(ground, dice));
    write(name, "yaml", crowd(ground, 50, dice));
  }
  const Ground keep{
      {},
      26 * million,
      16 * million,
      "mesh: ../levels/keep.obj, navmesh: ../levels/keep.navmesh, check_navmesh: false",
      true};
  write("keep", "yaml", crowd(keep, 32, dice));

  // These have random policies, and measurements that tie with their limits.
  for (const Kind kind : {Kind::lattice, Kind::creep, Kind::keep, Kind::relay, Kind::stroll}) {
    for (const std::uint64_t half : {0U, 1U}) {
      write(fmt::format("kind{}_{}_", static_cast<int>(kind), half), "yaml",
            random_scenario(kind, 2 * seed + half));
    }
  }
}

}  // namespace
}  // namespace sightline::generated

int main(int count, char** words) {
  try {
    if (count != 3) throw std::invalid_argument("expected FOLDER SEEDS");
    for (std::uint64_t seed = std::stoull(words[2]); seed > 0; --seed) {
      sightline::generated::write_crowds(words[1], seed);
    }
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "write_crowds: %s\n", error.what());
    return 2;
  }
}
