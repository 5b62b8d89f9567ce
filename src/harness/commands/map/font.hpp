// DejaVu Sans, which is built into the program, through stb_truetype.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace sightline::inline cmd_map {

// How much ink covers each pixel of a letter, row by row.
struct LetterImage {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> cover;
};

// `size` is the font's, in pixels.
double text_width(std::string_view text, double size);

// The text starts at `left`, on the baseline at `baseline`.
std::vector<LetterImage> letter_images(std::string_view text, double size, double left,
                                       int baseline);

}  // namespace sightline::inline cmd_map
