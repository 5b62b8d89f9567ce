#include <algorithm>
#include <utility>
#include <vector>

#include "harness/coverage/ground_cells.hpp"

namespace sightline::inline coverage {
namespace {

constexpr Micrometres knee_height{300'000};

class FlatGround {
 public:
  FlatGround(GroundGrid& ground, const Level& level, PassableObjects doors)
      : ground_(ground), collision_(level.collision.get()), doors_(doors) {}

  void fill(std::int64_t height, Micrometres headroom) {
    for (std::int64_t row = 0; row < ground_.rows; ++row) {
      for (std::int64_t column = 0; column < ground_.columns; ++column) {
        const Point feet = raised(ground_.middle(column, row), {height});
        if (in_bounds(feet) && !is_taken(feet, headroom))
          ground_.cells.push_back({column, row, feet});
      }
    }
    link();
  }

  void keep_reachable(const std::vector<Point>& starts) {
    is_reached_.resize(ground_.cells.size());
    bool gets_out = false;
    for (const Point start : starts) {
      const std::int64_t column = ground_.column_of(start);
      const std::int64_t row = ground_.row_of(start);
      gets_out = gets_out || !ground_.has(column, row);
      for (std::int64_t near = 0; near < 9; ++near) {
        for (const GroundCell& cell : ground_.cells_at(column + near % 3 - 1, row + near / 3 - 1)) {
          if (is_walk({start.x, cell.feet.y, start.z}, cell.feet)) flood(ground_.id_of(cell));
        }
      }
    }
    // The ground goes on beyond the grid, so one who reaches its border can get to all of that.
    std::vector<CellId> border;
    for (const GroundCell& cell : ground_.cells) {
      if (ground_.has(cell.column - 1, cell.row - 1) && ground_.has(cell.column + 1, cell.row + 1))
        continue;
      border.push_back(ground_.id_of(cell));
      gets_out = gets_out || is_reached_[border.back()] != 0;
    }
    for (const CellId cell : gets_out ? border : std::vector<CellId>{}) flood(cell);

    std::vector<GroundCell> kept;
    for (const GroundCell& cell : ground_.cells) {
      if (is_reached_[ground_.id_of(cell)] != 0) kept.push_back({cell.column, cell.row, cell.feet});
    }
    if (kept.empty() || kept.size() == ground_.cells.size()) return;
    ground_.cells = std::move(kept);
    link();
  }

 private:
  // Whether a box stands there: seen from a body's height, its top is in the way of the ground or
  // of the sky, with no underside between.
  bool is_taken(Point feet, Micrometres headroom) const {
    if (collision_ == nullptr) return false;
    const Point sky{feet.x, max_coordinate.count, feet.z};
    const auto above = collision_->first_hit(raised(feet, knee_height), sky, doors_);
    if (!above) return false;
    if (above->at.y < raised(feet, headroom).y) return true;
    // From inside a box the first face is its top, which has no other face of the box beyond it.
    const auto beyond = collision_->first_hit(raised(above->at, {1}), sky, doors_);
    return !beyond || beyond->object != above->object;
  }

  bool is_walk(Point from, Point to) const {
    return collision_ == nullptr ||
           !collision_->blocked(raised(from, knee_height), raised(to, knee_height), doors_);
  }

  void link() {
    link_cells(ground_, [&](CellId from, CellId to) {
      return is_walk(ground_.cells[from].feet, ground_.cells[to].feet);
    });
  }

  void flood(CellId start) {
    for (std::vector<CellId> open{start}; !open.empty();) {
      const CellId cell = open.back();
      open.pop_back();
      if (cell == no_cell || std::exchange(is_reached_[cell], 1) != 0) continue;
      const auto& neighbours = ground_.cells[cell].neighbours;
      open.insert(open.end(), neighbours.begin(), neighbours.end());
    }
  }

  GroundGrid& ground_;
  const Collision* collision_;
  PassableObjects doors_;
  std::vector<std::uint8_t> is_reached_;
};

}  // namespace

void add_flat_cells(GroundGrid& ground, const Level& level, PassableObjects doors,
                    const GroundOptions& options) {
  FlatGround flat(ground, level, doors);
  flat.fill(options.starts.front().y, options.headroom);
  if (!options.keeps_unreachable) flat.keep_reachable(options.starts);
}

}  // namespace sightline::inline coverage
