// A drawing as values, so that one layout serves SVG and PNG. Lengths are pixels, and y runs down.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace sightline::inline cmd_map {

struct Xy {
  double x = 0;
  double y = 0;
};

using Rgb = std::uint32_t;  // 0xRRGGBB.
using Polyline = std::vector<Xy>;

inline constexpr Rgb ink = 0x16161d;
inline constexpr Rgb pale_ink = 0x555b66;
inline constexpr Rgb paper = 0xffffff;

// A texture tells two paints apart where colour does not.
struct Paint {
  enum class Texture : std::uint8_t { none, stripes };
  static constexpr int texture_period = 8;

  Rgb colour = ink;
  Texture texture = Texture::none;
  Rgb texture_colour = ink;
};

struct Picture {
  struct Area {
    std::vector<Polyline> polygons;  // Each is convex.
    Paint paint;
    std::string title;  // What a viewer shows under the pointer.
  };
  struct Strokes {
    std::vector<Polyline> lines;
    double width = 1;
    Rgb colour = ink;
  };
  struct Text {
    Xy at;  // The left end of its baseline.
    std::string text;
    double size = 16;
    Rgb colour = ink;
    bool has_halo = false;  // For text on top of a drawing.
  };

  std::string title;
  int width = 0;
  int height = 0;
  std::vector<std::variant<Area, Strokes, Text>> marks;  // From the back.
};

inline Polyline rectangle(Xy corner, double width, double height) {
  return {corner,
          {corner.x + width, corner.y},
          {corner.x + width, corner.y + height},
          {corner.x, corner.y + height}};
}

std::string svg_bytes(const Picture& picture);

// A letter that its font lacks shows as a box.
std::string png_bytes(const Picture& picture);

}  // namespace sightline::inline cmd_map
