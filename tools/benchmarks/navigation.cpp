// Navmesh queries beside Detour's own, on the same tiles and the same points.
// Usage: navigation [LEVEL.obj...]; a generated town is always measured.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>

#include "../../tests/support/detour.hpp"
#include "../../tests/support/navmesh_points.hpp"
#include "harness/level/bake/bake.hpp"
#include "harness/level/meshes/obj.hpp"
#include "harness/platform/files.hpp"
#include "loader/navmesh/mset.hpp"

namespace sightline {
namespace {

double seconds_for(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct End {
  Point feet;
  NavLocation ours;
  Detour::Location theirs;
};
using Pairs = std::vector<std::pair<End, End>>;

// Runs the two sides in turn and prints the best time of each.
template <class Ours, class Theirs>
void compare(const char* work, const Pairs& pairs, Ours ours, Theirs theirs) {
  std::array best{1e9, 1e9};
  std::array<std::size_t, 2> successes{};
  const auto run = [&](std::size_t side, auto query) {
    successes[side] = 0;
    best[side] = std::min(best[side], seconds_for([&] {
                            for (const auto& [a, b] : pairs) successes[side] += query(a, b) ? 1 : 0;
                          }));
  };
  for (int round = 0; round < 5; ++round) {
    run(0, ours);
    run(1, theirs);
  }
  const double scale = 1e6 / static_cast<double>(pairs.size());
  fmt::print("  {:<12}{:9.3f} us, Detour {:9.3f} us: {:5.2f} times its time ({} and {} of {})\n",
             work, best[0] * scale, best[1] * scale, best[0] / best[1], successes[0], successes[1],
             pairs.size());
}

// Only pairs with a walk between them: Detour searches a whole island to find that there is none.
Pairs connected_pairs(const Navmesh& navmesh, const Detour& detour, Micrometres most_apart) {
  Random random(1);
  NavScratch scratch;
  Pairs pairs;
  for (int tries = 0; tries < 2'000'000 && pairs.size() < 1000; ++tries) {
    const Point a = any_point_on(navmesh, random);
    const Point b = any_point_on(navmesh, random);
    if (!within(a, b, most_apart)) continue;
    const std::array ours{navmesh.locate(a), navmesh.locate(b)};
    const std::array theirs{detour.locate(a), detour.locate(b)};
    if (ours[0] && ours[1] && theirs[0] && theirs[1] &&
        navmesh.path_length(*ours[0], *ours[1], max_coordinate, scratch)) {
      pairs.emplace_back(End{a, *ours[0], *theirs[0]}, End{b, *ours[1], *theirs[1]});
    }
  }
  return pairs;
}

void measure(const std::string& name, const Mesh& level) {
  std::string bytes;
  Navmesh navmesh;
  const double bake = seconds_for([&] { bytes = bake_navmesh(level, {}); });
  const double load = seconds_for([&] { navmesh = read_mset(bytes, name); });
  fmt::print("{}: {} triangles, {} polygons, baked in {:.0f} ms, loaded in {:.2f} ms\n", name,
             level.faces.size(), navmesh.polygon_count(), bake * 1e3, load * 1e3);

  Detour detour(bytes);
  NavScratch scratch;
  const Pairs near = connected_pairs(navmesh, detour, metres(30));
  const Pairs any = connected_pairs(navmesh, detour, max_coordinate * 4);
  compare(
      "locate", any, [&](const End& a, const End&) { return navmesh.locate(a.feet); },
      [&](const End& a, const End&) { return detour.locate(a.feet); });
  for (const Pairs* pairs : {&near, &any}) {
    compare(
        pairs == &near ? "near lines" : "any lines", *pairs,
        [&](const End& a, const End& b) { return navmesh.line_is_clear(a.ours, b.ours, scratch); },
        [&](const End& a, const End& b) { return detour.line_is_clear(a.theirs, b.theirs); });
    compare(
        pairs == &near ? "near walks" : "any walks", *pairs,
        [&](const End& a, const End& b) {
          return navmesh.path_length(a.ours, b.ours, max_coordinate, scratch);
        },
        [&](const End& a, const End& b) { return detour.path_length(a.theirs, b.theirs); });
  }
}

// Blocks of 20 m, each with a building of its own size.
Mesh town_of_boxes(std::int64_t blocks_across) {
  constexpr std::int64_t block = metres(20).count;
  Random random(2);
  Mesh town;
  add_box(town, {}, {0, -million, 0}, {blocks_across * block, 0, blocks_across * block});
  const auto setback = [&] { return random.between(2 * million, 5 * million); };
  for (std::int64_t x = 0; x < blocks_across * block; x += block) {
    for (std::int64_t z = 0; z < blocks_across * block; z += block) {
      const Point min{x + setback(), 0, z + setback()};
      add_box(town, {}, min, {x + block - setback(), 8 * million, z + block - setback()});
    }
  }
  return town;
}

}  // namespace
}  // namespace sightline

int main(int argc, char** argv) try {
  using namespace sightline;
  for (int i = 1; i < argc; ++i) {
    measure(argv[i], read_obj(read_file(path_from_utf8(argv[i]), 1024 * mebibyte), argv[i]));
  }
  measure("town of 400 boxes", town_of_boxes(20));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
