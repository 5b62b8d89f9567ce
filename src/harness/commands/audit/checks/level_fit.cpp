// Whether a log can have been played on a level: its actors stand on the floor and go round walls.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "harness/commands/audit/checks/checks.hpp"
#include "harness/level/extent.hpp"
#include "runtime/core/text.hpp"
#include "runtime/geometry/triangle.hpp"

namespace sightline::inline cmd_audit {
namespace {

constexpr std::size_t most_fitted_steps = 20'000;

// A level of walls alone says nothing of where actors may stand. The top of a block is no floor.
bool has_floor(const Mesh& mesh, const Extent& bounds) {
  const Point size = bounds.size();
  if (std::min(size.x, size.z) < metres(3).count) return false;
  Int128 low_and_up = 0;
  Int128 low_less_high = 0;
  for (const Face& face : mesh.faces) {
    const Triangle corners = triangle_of(mesh, face);
    const Int128 twice_area = scaled_height(corners, raised(corners[0], {1}));
    const bool is_low = corners[0].y - bounds.min.y <= std::max(size.y * 3 / 4, million) &&
                        (size.y <= million / 2 || corners[0].y < bounds.max.y);
    if (is_low && twice_area > 0) low_and_up += twice_area;
    low_less_high += (twice_area > 0) == is_low ? twice_area : -twice_area;
  }
  return std::max(low_and_up, low_less_high) * 2 >= Int128{size.x} * size.z;
}

struct Fit {
  std::int64_t actors = 0;
  std::int64_t steps = 0;
  std::int64_t astray = 0;  // Off the floor, or without one far from the level.
  std::int64_t crossings = 0;
  std::optional<LineHit> first_crossing;
  Extent bounds;

  bool is_astray() const { return astray * 2 > steps; }
  bool is_cramped() const { return actors > 1 && bounds.longest() < 600'000; }
};

class FitCheck {
 public:
  explicit FitCheck(const PlaytestScene& scene)
      : playtest_(scene.playtest()),
        collision_(*scene.level().level.collision),
        passable_(scene.without_doors().passable) {
    const Mesh& mesh = collision_.mesh();
    level_ = extent_of(mesh);
    has_floor_ = has_floor(mesh, level_);
    const auto is_huge = [&](const Face& face) {
      Extent own;
      for (const Point corner : triangle_of(mesh, face)) own.add(corner);
      return own.longest() > metres(10).count;
    };
    looks_scaled_up_ = level_.size().y > metres(100).count &&
                       std::ranges::count_if(mesh.faces, is_huge) * 2 > std::ssize(mesh.faces);
  }

  // As if the log had been written in that space.
  Fit fit(Space reading) const {
    const auto counts = [](const PlaytestActor& actor) {
      return actor.observes || actor.is_target;
    };
    std::size_t rows = 0;
    for (const PlaytestActor& actor : playtest_.actors)
      rows += counts(actor) ? actor.poses.size() : 0;
    Fit fit;
    for (const PlaytestActor& actor : playtest_.actors) {
      fit.actors += counts(actor) && !actor.poses.empty() ? 1 : 0;
      for (std::size_t row = 0; counts(actor) && row < actor.poses.size();
           row += 1 + rows / most_fitted_steps) {
        if (actor.poses[row].is_present)
          add_step({&actor.poses[row], &actor.poses[std::min(row + 1, actor.poses.size() - 1)]},
                   reading, fit);
      }
    }
    return fit;
  }

  // As when a mesh in centimetres is taken for metres.
  bool dwarfs(const Fit& fit) const {
    return looks_scaled_up_ && fit.bounds.longest() * 20 < level_.longest();
  }
  bool knows_floor() const { return has_floor_; }
  const Extent& level() const { return level_; }

 private:
  Point read(Point feet, Space reading) const {
    const std::int64_t times = playtest_.space.units_per_metre;
    const std::int64_t per = reading.units_per_metre;
    const auto scaled = [&](std::int64_t part) {
      return std::clamp(part * times / per, -max_coordinate.count, max_coordinate.count);
    };
    const Point written = to_space(feet, playtest_.space);
    return from_space({scaled(written.x), scaled(written.y), scaled(written.z)}, reading);
  }

  bool is_astray(Point feet) const {
    if (has_floor_) return !collision_.blocked(raised(feet, {700'000}), raised(feet, {-1'500'000}));
    const Point nearest{std::clamp(feet.x, level_.min.x, level_.max.x),
                        std::clamp(feet.y, level_.min.y, level_.max.y),
                        std::clamp(feet.z, level_.min.z, level_.max.z)};
    return !within(feet, nearest, metres(60)) || std::abs(feet.y - nearest.y) > metres(2).count;
  }

  void add_step(PoseStep step, Space reading, Fit& fit) const {
    const Point from = read(step.before->feet, reading);
    const Point to = read(step.after->feet, reading);
    ++fit.steps;
    fit.bounds.add(from);
    fit.astray += is_astray(from) ? 1 : 0;
    if (from == to || step.is_jump() || !within(from, to, metres(1))) return;
    const auto hit =
        collision_.first_hit(raised(from, metres(1)), raised(to, metres(1)), passable_);
    if (hit && fit.crossings++ == 0) fit.first_crossing = hit;
  }

  const Playtest& playtest_;
  const Collision& collision_;
  std::vector<std::uint8_t> passable_;
  Extent level_;
  bool has_floor_ = false;
  bool looks_scaled_up_ = false;
};

std::string fit_bounds_text(const Extent& bounds, Space space) {
  Extent written;
  written.add(to_space(bounds.min, space));
  written.add(to_space(bounds.max, space));
  return point_text(from_space(written.min, space), space) + " to " +
         point_text(from_space(written.max, space), space);
}

}  // namespace

std::string level_misfit(const PlaytestScene& scene) {
  const Space space = scene.playtest().space;
  const FitCheck check(scene);
  const Fit own = check.fit(space);
  if (own.steps == 0) return "";
  const bool is_plain = own.is_astray() || own.is_cramped() || check.dwarfs(own);
  if (!is_plain && own.crossings < 3) return "";

  std::vector<std::string> better;
  for (std::size_t index = 0; index < engine_spaces.size(); ++index) {
    const Fit other = check.fit(static_cast<Space::Axes>(index));
    const bool stands =
        is_plain ? other.astray * 10 <= other.steps : other.astray <= own.astray + own.steps / 50;
    if (stands && !other.is_cramped() && !check.dwarfs(other) &&
        (is_plain || other.crossings * 5 <= own.crossings))
      better.emplace_back(engine_spaces[index]);
  }
  const std::string advice =
      better.empty() ? "" : "; they would fit in the space " + join_words(better, " or ");
  if (is_plain) {
    const std::string_view fault = own.is_cramped()      ? "they all lie within 60 cm"
                                   : !own.is_astray()    ? "the level is far too large for them"
                                   : check.knows_floor() ? "most have no floor under them"
                                                         : "most are far from it";
    return fmt::format("{} (in the space {} they span {}, and the level {}){}", fault, word(space),
                       fit_bounds_text(own.bounds, space), fit_bounds_text(check.level(), space),
                       advice);
  }
  if (better.empty()) return "";
  return fmt::format("in the space {} actors walk through it {} times, as through '{}' at {}{}",
                     word(space), own.crossings,
                     scene.level().mesh().objects[own.first_crossing->object].name,
                     point_text(own.first_crossing->at, space), advice);
}

}  // namespace sightline::inline cmd_audit
