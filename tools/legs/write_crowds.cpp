// Writes the seeded scenarios that every leg replays, into a folder beside the library's `levels`.
#include <fmt/core.h>

#include <cstdio>

#include "core/point.hpp"
#include "equivalence/dice.hpp"
#include "equivalence/random_scenario.hpp"
#include "formats/files.hpp"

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
                  {"present", list({list({thousandths(shuts), thousandths(shuts + 2000)})})}});
}

// Walks, and turns and tilts its head as it goes.
Text walker(bool is_guard, const Ground& ground, Dice& dice) {
  Point at = spot(ground, dice);
  std::int64_t facing = dice.between(0, 359'999);
  std::vector<Text> path;
  for (std::int64_t time = 0; time < duration_ms + 1500; time += dice.between(700, 1500)) {
    path.push_back(mapping({{"t", thousandths(time)},
                            {"at", position(at)},
                            {"facing", thousandths(facing)},
                            {"pitch", thousandths(dice.between(-15'000, 15'000))}}));
    at = at + step(2 * million, dice);
    facing += dice.between(-70'000, 70'000);
  }
  return mapping({{"archetype", is_guard ? "guard" : ""},
                  {"body", is_guard ? "" : "{points: [1.6, [0.1, 0.9, 0.25]]}"},
                  {"path", list(path)}});
}

Text crowd(const Ground& ground, std::int64_t guards, Dice& dice) {
  Entries doors;
  Text actors;
  std::vector<Text> noises;
  std::vector<Text> damage;
  for (std::int64_t index = 0; index < guards; ++index) {
    const Text guard = "guard" + std::to_string(index);
    const Text thief = "thief" + std::to_string(index);
    actors += "  " + guard + ": " + walker(true, ground, dice) + "\n";
    actors += "  " + thief + ": " + walker(false, ground, dice) + "\n";
    const Text time = thousandths(dice.between(0, duration_ms));
    if (index % 2 == 0) noises.push_back(mapping({{"t", time}, {"source", thief}, {"every", "1"}}));
    if (index % 4 == 1) doors.emplace_back("door" + std::to_string(index), door(ground, dice));
    if (index % 8 == 3) {
      damage.push_back(mapping({{"t", time}, {"source", thief}, {"victim", guard}}));
    }
  }
  return fmt::format(
      "{}duration: {}\nlevel: {{{}, boxes: {}}}\nactors:\n{}noises: {}\ndamage: {}\n",
      policy(ground), thousandths(duration_ms), ground.level, mapping(doors), actors, list(noises),
      list(damage));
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
  const Ground keep{{},
                    26 * million,
                    16 * million,
                    "mesh: ../levels/keep.obj, navmesh: ../levels/keep.navmesh",
                    true};
  write("keep", "yaml", crowd(keep, 16, dice));

  // These have random policies, and measurements that tie with their limits.
  for (const Kind kind : {Kind::lattice, Kind::creep, Kind::keep, Kind::relay, Kind::stroll}) {
    write(fmt::format("kind{}_", static_cast<int>(kind)), "yaml", random_scenario(kind, seed));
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
