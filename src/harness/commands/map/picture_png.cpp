// stb gives the letters and the file format. Filling convex polygons is all that is left to do
// here.
#include <algorithm>
#include <array>
#include <cmath>

#include "harness/commands/map/font.hpp"
#include "harness/commands/map/picture.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace sightline::inline cmd_map {
namespace {

constexpr int channels = 3;

Rgb colour_at(const Paint& paint, int x, int y) {
  constexpr int period = Paint::texture_period;
  const bool is_marked = paint.texture == Paint::Texture::stripes && (x + y) % period < 2;
  return is_marked ? paint.texture_colour : paint.colour;
}

// Where a level line enters and leaves a convex polygon.
std::pair<double, double> span_at(const Polyline& polygon, double y) {
  std::pair span{1e9, -1e9};
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const Xy from = polygon[index];
    const Xy to = polygon[(index + 1) % polygon.size()];
    if ((from.y <= y) == (to.y <= y)) continue;
    const double x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
    span = {std::min(span.first, x), std::max(span.second, x)};
  }
  return span;
}

class Canvas {
 public:
  Canvas(int width, int height)
      : width_(width),
        height_(height),
        pixels_(static_cast<std::size_t>(width) * height * channels, 0xff) {}

  void operator()(const Picture::Area& area) {
    for (const Polyline& polygon : area.polygons) fill(polygon, area.paint);
  }

  void operator()(const Picture::Strokes& strokes) {
    for (const Polyline& line : strokes.lines) {
      for (std::size_t index = 1; index < line.size(); ++index) {
        const auto [x, y] = line[index - 1];
        const auto [to_x, to_y] = line[index];
        const double length = std::sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y));
        if (length == 0) continue;
        const double dx = (to_y - y) / length * strokes.width / 2;
        const double dy = (x - to_x) / length * strokes.width / 2;
        fill({{x + dx, y + dy}, {to_x + dx, to_y + dy}, {to_x - dx, to_y - dy}, {x - dx, y - dy}},
             {strokes.colour});
      }
    }
  }

  void operator()(const Picture::Text& text) {
    const std::vector<LetterImage> letters =
        letter_images(text.text, text.size, text.at.x, static_cast<int>(std::lround(text.at.y)));
    for (int near = 0; text.has_halo && near < 25; ++near) {
      const int right = near % 5 - 2;
      const int down = near / 5 - 2;
      if (right * right + down * down > 5) continue;
      for (const LetterImage& letter : letters) stamp(letter, right, down, paper);
    }
    for (const LetterImage& letter : letters) stamp(letter, 0, 0, text.colour);
  }

  std::string png() const {
    std::string bytes;
    const auto append = [](void* out, void* data, int size) {
      static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_png_to_func(append, &bytes, width_, height_, channels, pixels_.data(), 0) == 0) {
      throw std::bad_alloc();
    }
    return bytes;
  }

 private:
  void stamp(const LetterImage& letter, int right, int down, Rgb colour) {
    for (int index = 0; index < std::ssize(letter.cover); ++index) {
      const int x = letter.left + right + index % letter.width;
      const int y = letter.top + down + index / letter.width;
      if (x >= 0 && x < width_ && y >= 0 && y < height_)
        blend(x, y, colour, letter.cover[index] / 255.0);
    }
  }

  void fill(const Polyline& polygon, const Paint& paint) {
    const auto [top, bottom] =
        std::minmax_element(polygon.begin(), polygon.end(), [](Xy a, Xy b) { return a.y < b.y; });
    for (int y = pixel_of(top->y, height_); y < height_ && y < bottom->y; ++y) {
      // A pixel's share is exact across, and sampled on four lines down.
      std::array<std::pair<double, double>, 4> spans;
      std::pair widest{1e9, -1e9};
      for (std::size_t line = 0; line < spans.size(); ++line) {
        spans[line] = span_at(polygon, y + (static_cast<double>(line) + 0.5) / spans.size());
        widest = {std::min(widest.first, spans[line].first),
                  std::max(widest.second, spans[line].second)};
      }
      for (int x = pixel_of(widest.first, width_); x < width_ && x < widest.second; ++x) {
        double share = 0;
        for (const auto& [left, right] : spans) {
          share += std::max(0.0, std::min<double>(right, x + 1) - std::max<double>(left, x));
        }
        blend(x, y, colour_at(paint, x, y), share / spans.size());
      }
    }
  }

  static int pixel_of(double coordinate, int size) {
    return static_cast<int>(std::clamp<double>(coordinate, 0, size));
  }

  void blend(int x, int y, Rgb colour, double share) {
    std::uint8_t* pixel = &pixels_[(static_cast<std::size_t>(y) * width_ + x) * channels];
    for (int channel = 0; channel < channels; ++channel) {
      const double wanted = colour >> (16 - 8 * channel) & 0xff;
      pixel[channel] = static_cast<std::uint8_t>(
          std::lround(pixel[channel] + (wanted - pixel[channel]) * share));
    }
  }

  int width_;
  int height_;
  std::vector<std::uint8_t> pixels_;
};

}  // namespace

std::string png_bytes(const Picture& picture) {
  Canvas canvas(picture.width, picture.height);
  for (const auto& mark : picture.marks) std::visit(canvas, mark);
  return canvas.png();
}

}  // namespace sightline::inline cmd_map
