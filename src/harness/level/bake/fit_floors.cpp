#include <algorithm>

#include "harness/level/bake/fit_scene.hpp"

namespace sightline::inline level {
namespace {

constexpr std::int64_t floor_sample_spacing = 1'000'000;
constexpr std::int64_t most_floor_rows = 24;
constexpr std::int64_t least_hole_radius = 500'000;  // A bake bridges cracks and cuts corners.

class FloorSurvey {
 public:
  explicit FloorSurvey(const FitScene& scene)
      : scene_(scene), bounds_(box_round(scene.baked.mesh().vertices)) {}

  void add(const NavTriangle& triangle) {
    const NavBox box = box_round(triangle);
    const std::int64_t size = std::max(box.max.x - box.min.x, box.max.z - box.min.z);
    const std::int64_t rows = std::min(size / floor_sample_spacing + 1, most_floor_rows);
    for (std::int64_t row = 0; row < rows; ++row) {
      const Point left = part_way(triangle[0], triangle[1], 3 * row + 2, Int128{3} * rows);
      const Point right = part_way(triangle[0], triangle[2], 3 * row + 2, Int128{3} * rows);
      for (std::int64_t column = 0; column <= row; ++column)
        add_sample(part_way(left, right, 2 * column + 1, 2 * row + 2), size);
    }
  }

  // A level of walls alone has no floor to lose.
  std::optional<Misfit> misfit() const { return 2 * covered_ > samples_ ? hole_ : std::nullopt; }

 private:
  bool has_surface(Point at, std::int64_t reach) const {
    return scene_.level.blocked(raised(at, {reach}), raised(at, {-reach}));
  }

  // A navmesh without detail cuts through hills and spans valleys.
  bool is_near_hill(Point at, std::int64_t reach) const {
    const auto height = [&](Point offset) {
      return floor_height(scene_.level, at + offset, reach, reach);
    };
    const auto [here, east, south] = std::array{height({}), height({least_hole_radius, 0, 0}),
                                                height({0, 0, least_hole_radius})};
    return here && (here != east || here != south);
  }

  void add_sample(Point at, std::int64_t triangle_size) {
    const std::int64_t reach =
        metres(1).count + scene_.settings.agent_max_climb.count + triangle_size / 10;
    const Point level_with_bounds{at.x, bounds_.min.y, at.z};
    const bool is_in_bounds = bounds_.meets({level_with_bounds, level_with_bounds});
    const bool has_floor = has_surface(at, reach);
    if (is_in_bounds) {
      ++samples_;
      if (has_floor || has_surface(level_with_bounds, bounds_.max.y - bounds_.min.y + 1))
        ++covered_;
    }
    // A level may be a part of what a game's navmesh covers.
    if (has_floor || hole_ || (!is_in_bounds && !scene_.is_own)) return;
    const std::int64_t radius = std::max(least_hole_radius, 2 * scene_.settings.cell_size.count);
    for (const Point offset :
         {Point{radius, 0, 0}, {-radius, 0, 0}, {0, 0, radius}, {0, 0, -radius}}) {
      if (has_surface(at + offset, reach)) return;
    }
    if (!is_near_hill(at, reach + triangle_size / 2))
      hole_ = Misfit{"it leads where there is no floor", at};
  }

  const FitScene& scene_;
  const NavBox bounds_;
  std::int64_t samples_ = 0;
  std::int64_t covered_ = 0;  // Those with a surface at any height.
  std::optional<Misfit> hole_;
};

}  // namespace

std::optional<Misfit> find_missing_floor(const FitScene& scene) {
  FloorSurvey survey(scene);
  for (std::uint32_t polygon = 0; polygon < scene.navmesh.polygon_count(); ++polygon) {
    for (const NavTriangle& triangle : scene.navmesh.surface(polygon)) survey.add(triangle);
  }
  return survey.misfit();
}

}  // namespace sightline::inline level
