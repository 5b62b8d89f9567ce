#include "town.hpp"

#include <fmt/format.h>

#include <array>
#include <iterator>
#include <vector>

#include "runtime/core/random.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline {
namespace {

// Within a block, lengths are millimetres from the crossing at its least corner.
using Outline = std::vector<Point>;

struct Lot {
  std::int64_t west, north, east, south;
};

Outline rectangle(Lot lot, std::int64_t y) {
  return {{lot.west, y, lot.north},
          {lot.west, y, lot.south},
          {lot.east, y, lot.south},
          {lot.east, y, lot.north}};
}

Outline square(std::int64_t x, std::int64_t y, std::int64_t z, std::int64_t half) {
  return rectangle({x - half, z - half, x + half, z + half}, y);
}

class TownWriter {
 public:
  void add_block(std::int64_t column, std::int64_t row, TownStyle style) {
    origin_ = {column * pitch, 0, row * pitch};
    fmt::format_to(std::back_inserter(text_), "o block_{}_{}\n", column, row);
    add_cap(add_vertices(rectangle({0, 0, pitch, pitch}, 0)), 4, true);
    if (style == TownStyle::panels) return add_hall();
    add_prism(rectangle({2100, 2100, 17'900, 17'900}, 0), kerb, true);
    const std::int64_t x = random_.between(8000, 12'000);
    const std::int64_t z = random_.between(8000, 12'000);
    const std::int64_t alley = random_.one_in(3) ? 700 : 0;
    const auto near = [&] { return random_.between(3000, 3800); };
    add_house({near(), near(), x - alley, z}, false, false);
    add_house({x + alley, near(), pitch - near(), z}, true, false);
    add_house({near(), z, x - alley, pitch - near()}, false, true);
    add_house({x + alley, z, pitch - near(), pitch - near()}, true, true);
    for (int i = 0; i < 2; ++i) add_lamp(on_pavement());
    for (int i = 0; i < 3; ++i) add_crate(on_pavement());
    add_tree(on_pavement());
  }

  const std::string& text() const { return text_; }

 private:
  static constexpr std::int64_t pitch = block_pitch.count / thousand;
  static constexpr std::int64_t kerb = 120;

  std::int64_t add_vertices(const Outline& outline) {
    for (const Point corner : outline) {
      const Point at = origin_ + corner;
      fmt::format_to(std::back_inserter(text_), "v {} {} {}\n", static_cast<double>(at.x) / 1000,
                     static_cast<double>(at.y) / 1000, static_cast<double>(at.z) / 1000);
    }
    vertex_count_ += std::ssize(outline);
    return vertex_count_ - std::ssize(outline) + 1;
  }

  void add_face(std::int64_t a, std::int64_t b, std::int64_t c) {
    fmt::format_to(std::back_inserter(text_), "f {} {} {}\n", a, b, c);
  }

  void add_cap(std::int64_t first, std::int64_t count, bool up) {
    for (std::int64_t i = 2; i < count; ++i) {
      add_face(first, first + i - (up ? 1 : 0), first + i - (up ? 0 : 1));
    }
  }

  void add_prism(Outline outline, std::int64_t height, bool with_base) {
    const std::int64_t count = std::ssize(outline);
    const std::int64_t base = add_vertices(outline);
    for (Point& corner : outline) corner.y += height;
    const std::int64_t top = add_vertices(outline);
    for (std::int64_t i = 0; i < count; ++i) {
      add_face(base + i, base + (i + 1) % count, top + (i + 1) % count);
      add_face(base + i, top + (i + 1) % count, top + i);
    }
    add_cap(top, count, true);
    if (with_base) add_cap(base, count, false);
  }

  Outline ring(Point centre, std::int64_t radius, std::int64_t corners) {
    const Nanodegrees start = degrees(random_.between(0, 359));
    Outline outline;
    for (std::int64_t i = 0; i < corners; ++i) {
      outline.push_back(centre + turn(rotation(start - degrees(360 * i / corners)), {radius}, {}));
    }
    return outline;
  }

  Point on_pavement() {
    const std::int64_t along = random_.between(3000, 17'000);
    const std::int64_t across = random_.one_in(2) ? 2550 : pitch - 2550;
    return random_.one_in(2) ? Point{along, kerb, across} : Point{across, kerb, along};
  }

  // Walls, a gabled roof, a chimney, a door and four sills, on the two sides that face a street.
  void add_house(Lot lot, bool faces_east, bool faces_south) {
    const std::int64_t eaves = random_.between(4000, 11'000);
    const std::int64_t x = (lot.west + lot.east) / 2;
    const std::int64_t z = (lot.north + lot.south) / 2;
    add_prism(rectangle(lot, kerb), eaves - kerb, true);
    const std::int64_t roof = add_vertices(rectangle(lot, eaves));
    add_vertices({{x, eaves + 2000, lot.north}, {x, eaves + 2000, lot.south}});
    constexpr std::array<std::array<int, 3>, 6> slopes{
        {{0, 1, 5}, {0, 5, 4}, {2, 3, 4}, {2, 4, 5}, {1, 2, 5}, {3, 0, 4}}};
    for (const auto& [a, b, c] : slopes) add_face(roof + a, roof + b, roof + c);
    add_prism(square(x + 900, eaves, z, 300), 2600, true);
    const std::int64_t side = faces_east ? lot.east : lot.west;
    const std::int64_t front = faces_south ? lot.south : lot.north;
    add_prism(rectangle({x - 500, front - 80, x + 500, front + 80}, kerb), 2100, true);
    for (const std::int64_t y : {1000, 3200}) {
      add_prism(rectangle({side - 150, z - 700, side + 150, z + 700}, y), 100, true);
      add_prism(rectangle({x + 800, front - 150, x + 1900, front + 150}, y), 100, true);
    }
  }

  // It stands a little askew, so that its panels' corners are rounded out of their walls' planes.
  void add_hall() {
    constexpr std::int64_t across = 15;
    constexpr std::int64_t up = 4;
    const auto near = [&] { return random_.between(2500, 4000); };
    const Outline base{{near(), 0, near()},
                       {near(), 0, pitch - near()},
                       {pitch - near(), 0, pitch - near()},
                       {pitch - near(), 0, near()}};
    const std::int64_t panel_height = random_.between(750, 1250);
    for (std::size_t wall = 0; wall < base.size(); ++wall) {
      const Point run = base[(wall + 1) % base.size()] - base[wall];
      Outline corners;
      for (std::int64_t i = 0; i < (across + 1) * (up + 1); ++i) {
        const std::int64_t along = i % (across + 1);
        corners.push_back(base[wall] + Point{run.x * along / across,
                                             i / (across + 1) * panel_height,
                                             run.z * along / across});
      }
      const std::int64_t first = add_vertices(corners);
      for (std::int64_t panel = 0; panel < across * up; ++panel) {
        const std::int64_t corner = first + panel + panel / across;
        add_face(corner, corner + 1, corner + across + 2);
        add_face(corner, corner + across + 2, corner + across + 1);
      }
    }
    Outline eaves = base;
    for (Point& corner : eaves) corner.y = up * panel_height;
    add_prism(eaves, 300, true);
    add_cap(add_vertices(ring({pitch / 2, 7000, pitch / 2}, 2000, 8)), 8, true);
  }

  void add_lamp(Point foot) {
    add_prism(ring(foot, 80, 6), 3500, false);
    add_prism(square(foot.x, foot.y + 3500, foot.z, 200), 400, true);
  }

  void add_crate(Point foot) {
    const Outline outline = ring(foot, 450, 4);
    add_prism(outline, random_.between(600, 2000), true);
  }

  void add_tree(Point foot) {
    constexpr std::int64_t corners = 9;
    add_prism(ring(foot, 180, 6), 2600, false);
    const std::int64_t rim = add_vertices(ring(raised(foot, {3400}), 1200, corners));
    const std::int64_t tips = add_vertices({raised(foot, {2300}), raised(foot, {5500})});
    for (std::int64_t i = 0; i < corners; ++i) {
      add_face(rim + (i + 1) % corners, rim + i, tips);
      add_face(rim + i, rim + (i + 1) % corners, tips + 1);
    }
  }

  Random random_{1};
  Point origin_;
  std::int64_t vertex_count_ = 0;
  std::string text_;
};

}  // namespace

std::string town_obj(TownSize size, TownStyle style) {
  TownWriter writer;
  for (std::int64_t row = 0; row < size.rows; ++row) {
    for (std::int64_t column = 0; column < size.columns; ++column)
      writer.add_block(column, row, style);
  }
  return writer.text();
}

}  // namespace sightline
