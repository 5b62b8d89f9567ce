#include "harness/coverage/storeys.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "harness/coverage/floors.hpp"
#include "harness/coverage/grid_xz.hpp"
#include "harness/level/floor_finder.hpp"

namespace sightline::inline coverage {
namespace {

constexpr std::size_t most_storeys = 12;
constexpr Micrometres least_height{1'500'000};

// Between two floors that lie above each other.
struct FloorGap {
  std::int64_t below;
  std::int64_t above;

  bool holds(std::int64_t cut) const { return below < cut && cut <= above; }
};

std::vector<Triangle> flat_faces(const Scenario& scenario) {
  std::vector<Triangle> faces;
  if (!scenario.level.collision) return faces;
  const Mesh& mesh = scenario.level.collision->mesh();
  const std::vector<std::uint8_t> doors = doors_as_passable(scenario);
  for (const Face& face : mesh.faces) {
    if (!doors.empty() && doors[face.object] != 0) continue;
    const Triangle triangle = triangle_of(mesh, face);
    if (is_floor_face(triangle, mesh.objects[face.object].two_sided)) faces.push_back(triangle);
  }
  return faces;
}

// The height that parts the most gaps, and midway in them, so that no floor is split by its own
// unevenness.
std::int64_t best_cut(const std::vector<FloorGap>& gaps) {
  std::map<std::int64_t, std::int64_t> changes;
  for (const FloorGap& gap : gaps) {
    ++changes[gap.below];
    --changes[gap.above];
  }
  std::int64_t open = 0;
  std::int64_t most = 0;
  std::int64_t cut = 0;
  for (auto change = changes.begin(); change != changes.end(); ++change) {
    open += change->second;
    if (open <= most) continue;
    most = open;
    cut = change->first + (std::next(change)->first - change->first + 1) / 2;
  }
  return cut;
}

std::vector<Storey> cut_between(const std::vector<Point>& floors, Micrometres cell) {
  constexpr std::int64_t least_area = 4 * million * million;
  std::vector<FloorGap> gaps;
  for (std::size_t index = 1; index < floors.size(); ++index) {
    const Point rise = floors[index] - floors[index - 1];
    if (rise.x == 0 && rise.z == 0 && rise.y >= least_height.count)
      gaps.push_back({floors[index - 1].y, floors[index].y});
  }
  std::vector<Storey> storeys(1);
  while (!gaps.empty() && storeys.size() < most_storeys) {
    const std::int64_t cut = best_cut(gaps);
    const auto parted = std::erase_if(gaps, [&](const FloorGap& gap) { return gap.holds(cut); });
    if (Int128{static_cast<std::int64_t>(parted)} * cell.count * cell.count < least_area) break;
    storeys.push_back({cut});
  }
  std::sort(storeys.begin(), storeys.end(),
            [](const Storey& a, const Storey& b) { return a.from < b.from; });
  return storeys;
}

// A level need have no floor under its actors. Where they stand is then the lowest storey's, which
// is parted from a floor that lies above one of them. The tops of its walls are not its floor.
void add_implied_floor(const Scenario& scenario, const std::vector<Point>& standing,
                       std::vector<Point>& floors, std::vector<Storey>& storeys) {
  const std::vector<std::uint8_t> doors = doors_as_passable(scenario);
  const Collision* collision = scenario.level.collision.get();
  std::int64_t highest = INT64_MIN;
  std::int64_t ceiling = INT64_MAX;
  for (const Point feet : standing) {
    if (collision == nullptr) break;
    const Point knee = raised(feet, floor_tolerance);
    if (collision->blocked(knee, {feet.x, -max_coordinate.count, feet.z}, doors)) continue;
    highest = std::max(highest, feet.y);
    const auto above = collision->first_hit(knee, {feet.x, max_coordinate.count, feet.z}, doors);
    if (above) ceiling = std::min(ceiling, above->at.y);
  }
  if (collision != nullptr && highest == INT64_MIN) return;
  if (ceiling != INT64_MAX && ceiling - highest >= least_height.count &&
      storey_of(storeys, {0, ceiling, 0}) == 0) {
    storeys.insert(storeys.begin() + 1, {highest + (ceiling - highest) / 2});
  }
  std::erase_if(floors, [&](Point at) { return storey_of(storeys, at) == 0; });
  floors.insert(floors.end(), standing.begin(), standing.end());
}

// Drops those without a floor, but for the last that is left.
void measure_storeys(const std::vector<Point>& floors, std::vector<Storey>& storeys) {
  constexpr std::int64_t tenth = million / 10;
  std::vector<std::map<std::int64_t, std::int64_t>> tallies(storeys.size());
  for (const Point at : floors) ++tallies[storey_of(storeys, at)][divide_nearest(at.y, tenth)];
  std::vector<Storey> kept;
  for (std::size_t index = 0; index < storeys.size(); ++index) {
    const auto& tally = tallies[index];
    if (tally.empty()) continue;
    const auto commonest =
        std::max_element(tally.begin(), tally.end(),
                         [](const auto& a, const auto& b) { return a.second < b.second; });
    kept.push_back({kept.empty() ? INT64_MIN : storeys[index].from,
                    {tally.begin()->first * tenth},
                    {tally.rbegin()->first * tenth},
                    {commonest->first * tenth}});
  }
  storeys = kept.empty() ? std::vector<Storey>(1) : std::move(kept);
}

}  // namespace

std::vector<Storey> find_storeys(const Scenario& scenario) {
  constexpr std::int64_t cells_across = 200;
  constexpr std::int64_t least_cell = 500'000;
  const Level& level = scenario.level;
  const std::vector<Point> standing = standing_places(scenario);
  const std::vector<Triangle> faces =
      level.navmesh ? surface_of(*level.navmesh, reachable_polygons(*level.navmesh, standing))
                    : flat_faces(scenario);
  std::vector<Storey> storeys(1);
  std::vector<Point> floors;
  if (!faces.empty()) {
    const RegionXZ region = region_of(faces);
    const Micrometres cell = round_cell(std::max(least_cell, region.longer_side() / cells_across));
    floors = points_on(faces, GridXZ::covering(region, cell));
    floors.erase(std::unique(floors.begin(), floors.end()), floors.end());
    if (level.navmesh) {
      const std::vector<std::uint8_t> doors = doors_as_passable(scenario);
      for (Point& at : floors) at = floor_near(level, at, doors).value_or(at);
    }
    storeys = cut_between(floors, cell);
  }
  if (!level.navmesh) add_implied_floor(scenario, standing, floors, storeys);
  measure_storeys(floors, storeys);
  return storeys;
}

std::size_t storey_of(std::span<const Storey> storeys, Point feet) {
  const auto above = std::partition_point(storeys.begin(), storeys.end(),
                                          [&](const Storey& one) { return one.from <= feet.y; });
  return static_cast<std::size_t>(above - storeys.begin()) - 1;
}

}  // namespace sightline::inline coverage
