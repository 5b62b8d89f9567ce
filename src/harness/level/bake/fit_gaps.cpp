#include <algorithm>

#include "harness/level/bake/fit_scene.hpp"

namespace sightline::inline level {
namespace {

constexpr std::int64_t widest_gap = 8'000'000;
constexpr std::int64_t border_sample_spacing = 400'000;
constexpr std::int64_t most_border_samples = 64;
constexpr std::int64_t ankle_height = 100'000;
constexpr std::int64_t headroom_slack = 500'000;
constexpr std::int64_t tile_side_slack = 30'000;
// A navmesh does not state its steepest slope, so only ground up to 1 in 4 must be on it.
constexpr std::int64_t gentle_run = 4;

bool lies_on_tile_side(const std::set<std::int64_t>& sides, std::int64_t one, std::int64_t other) {
  const auto side = sides.lower_bound(std::max(one, other) - tile_side_slack);
  return side != sides.end() && *side <= std::min(one, other) + tile_side_slack;
}

// Twice the area in the XZ plane; positive for a polygon that faces up.
Int128 upward_area(std::span<const Point> corners) {
  Int128 area = 0;
  for (std::size_t last = 2; last < corners.size(); ++last)
    area = area + xz_area(corners[0], corners[last - 1], corners[last]);
  return area;
}

// Looks for a strip of open ground that leads out from a border, and that any bake would cover.
class GapSearch {
 public:
  explicit GapSearch(const FitScene& scene)
      : scene_(scene),
        cell_(scene.settings.cell_size.count),
        radius_(divide_up(scene.settings.agent_radius.count, cell_) * cell_),
        step_(std::clamp<std::int64_t>(cell_, std::max<std::int64_t>(radius_ / 10, 50'000),
                                       std::max<std::int64_t>(radius_, 250'000))),
        half_width_(radius_ + 2 * cell_) {}

  std::optional<Misfit> beyond_border(Point from, Point to) {
    // A game may ship only some of its tiles.
    if (!scene_.is_own && (lies_on_tile_side(scene_.tile_sides_x, from.x, to.x) ||
                           lies_on_tile_side(scene_.tile_sides_z, from.z, to.z)))
      return std::nullopt;
    const PointXZ along = in_xz(to - from);
    const std::int64_t length = square_root(xz_dot(along, along));
    if (length < cell_ / 2) return std::nullopt;
    const FitFrame out = FitFrame::towards({-along.z, along.x});
    const std::int64_t count = std::min(length / border_sample_spacing + 1, most_border_samples);
    for (std::int64_t sample = 0; sample < count; ++sample) {
      const std::vector<Point> line =
          open_line(part_way(from, to, 2 * sample + 1, Int128{2} * count), out);
      if (!line.empty() && is_open_round(line, out))
        return Misfit{"it keeps off open floor, as if a wall stood there", line[line.size() / 2]};
    }
    return std::nullopt;
  }

 private:
  std::optional<Point> next_floor(Point floor, FitFrame frame, std::int64_t ahead,
                                  std::int64_t aside) const {
    const Point at = frame.from(floor, ahead, aside);
    const auto height = floor_height(scene_.baked, at, step_ / gentle_run, step_ / gentle_run);
    return height ? std::optional(Point{at.x, *height, at.z}) : std::nullopt;
  }

  // The floor from a border to the navmesh beyond; empty if anything interrupts it.
  std::vector<Point> open_line(Point border, FitFrame out) const {
    const auto height = floor_height(scene_.baked, border, headroom_slack, metres(1).count);
    if (!height) return {};
    std::vector<Point> line{{border.x, *height, border.z}};
    for (std::int64_t length = step_; length <= widest_gap + 2 * radius_; length += step_) {
      const auto next = next_floor(line.back(), out, step_, 0);
      if (!next ||
          scene_.level.blocked(raised(line.back(), {ankle_height}), raised(*next, {ankle_height})))
        return {};
      line.push_back(*next);
      // What stood in a gap kept the navmesh away on both sides. A narrower one is a bake's crack.
      if (scene_.navmesh.floor_at(*next, metres(1)))
        return length > std::max(radius_, 2 * cell_) ? line : std::vector<Point>{};
      if (scene_.is_own && length > 2 * half_width_) return line;
    }
    return {};
  }

  bool is_open_round(const std::vector<Point>& line, FitFrame out) {
    NavBox floor = box_round(line);
    for (const Point middle : line) {
      for (const std::int64_t aside : {step_, -step_}) {
        std::optional<Point> at = middle;
        for (std::int64_t reached = 0; reached < half_width_; reached += step_) {
          at = next_floor(*at, out, 0, aside);
          if (!at) return false;
          floor.include(*at);
        }
      }
    }
    const std::array<Point, 4> strip{
        out.from(line.front(), 0, -half_width_), out.from(line.front(), 0, half_width_),
        out.from(line.back(), 0, half_width_), out.from(line.back(), 0, -half_width_)};
    return is_bare_floor(strip, floor);
  }

  // By triangles, since lines would miss a thin post, and take an underside for a floor.
  bool is_bare_floor(const std::array<Point, 4>& strip, const NavBox& floor) {
    const Mesh& mesh = scene_.level.mesh();
    if (!faces_) {
      std::vector<NavBox> boxes;
      boxes.reserve(mesh.faces.size());
      for (const Face& face : mesh.faces) boxes.push_back(box_round(triangle_of(mesh, face)));
      faces_.emplace(boxes);
    }
    NavBox room = floor;
    room.min.y -= thousand;
    room.max.y += scene_.settings.agent_height.count + headroom_slack;
    bool is_found = false;
    Int128 walkable = 0;
    faces_->for_each_meeting(room, [&](std::uint32_t index) {
      if (is_found) return;
      const Triangle corners = triangle_of(mesh, mesh.faces[index]);
      std::vector<Point> part(corners.begin(), corners.end());
      for (std::size_t side = 0; side < 4; ++side)
        keep_left_of(part, in_xz(strip[side]), in_xz(strip[(side + 1) % 4]));
      if (part.empty()) return;
      const NavBox box = box_round(part);
      const bool is_steep = is_steeper(coarse_normal(corners), 1, gentle_run);
      is_found = box.min.y < room.max.y &&
                 box.max.y > (is_steep ? floor.min.y : floor.max.y) + ankle_height;
      const Int128 area = upward_area(part);
      const bool is_two_sided = mesh.objects[mesh.faces[index].object].two_sided;
      if (box.min.y < room.max.y)
        walkable = walkable + std::max(area, is_two_sided ? -area : Int128{0});
    });
    return !is_found && walkable * 100 >= upward_area(strip) * 99;
  }

  const FitScene& scene_;
  const std::int64_t cell_;
  const std::int64_t radius_;
  const std::int64_t step_;
  const std::int64_t half_width_;
  std::optional<BoxTree> faces_;  // Few borders get as far as needing it.
};

}  // namespace

std::optional<Misfit> find_needless_gap(const FitScene& scene) {
  GapSearch search(scene);
  for (std::uint32_t polygon = 0; polygon < scene.navmesh.polygon_count(); ++polygon) {
    const std::span<const NavEdge> edges = scene.navmesh.edges(polygon);
    for (std::size_t index = 0; index < edges.size(); ++index) {
      if (edges[index].neighbour != no_index) continue;
      if (auto misfit =
              search.beyond_border(edges[index].start, edges[(index + 1) % edges.size()].start))
        return misfit;
    }
  }
  return std::nullopt;
}

}  // namespace sightline::inline level
