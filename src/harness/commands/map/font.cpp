#include "harness/commands/map/font.hpp"

#include <utf8.h>

#include <cmath>
#include <iterator>
#include <string>

#include "harness/platform/embedded_file.hpp"

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <stb_truetype.h>

namespace sightline {
std::span<const EmbeddedFile> font_files();
}

namespace sightline::inline cmd_map {
namespace {

const stbtt_fontinfo& map_font() {
  static const stbtt_fontinfo font = [] {
    stbtt_fontinfo info{};
    stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(font_files()[0].bytes.data()), 0);
    return info;
  }();
  return font;
}

float font_scale(double size) {
  return stbtt_ScaleForMappingEmToPixels(&map_font(), static_cast<float>(size));
}

// Calls visit(code point, left) for each letter, and returns the width of them all.
template <class Visit>
double set_letters(std::string_view text, double size, const Visit& visit) {
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  double left = 0;
  for (auto next = valid.begin(); next != valid.end();) {
    const auto letter = static_cast<int>(utf8::next(next, valid.end()));
    visit(letter, left);
    int advance = 0;
    stbtt_GetCodepointHMetrics(&map_font(), letter, &advance, nullptr);
    left += advance * static_cast<double>(font_scale(size));
  }
  return left;
}

}  // namespace

double text_width(std::string_view text, double size) {
  return set_letters(text, size, [](int /*letter*/, double /*left*/) {});
}

std::vector<LetterImage> letter_images(std::string_view text, double size, double left,
                                       int baseline) {
  const float scale = font_scale(size);
  std::vector<LetterImage> images;
  set_letters(text, size, [&](int letter, double offset) {
    const double whole = std::floor(left + offset);
    const auto shift = static_cast<float>(left + offset - whole);
    LetterImage& image = images.emplace_back();
    int right = 0;
    int bottom = 0;
    stbtt_GetCodepointBitmapBoxSubpixel(&map_font(), letter, scale, scale, shift, 0, &image.left,
                                        &image.top, &right, &bottom);
    image.width = right - image.left;
    image.height = bottom - image.top;
    image.cover.resize(static_cast<std::size_t>(image.width) * image.height);
    stbtt_MakeCodepointBitmapSubpixel(&map_font(), image.cover.data(), image.width, image.height,
                                      image.width, scale, scale, shift, 0, letter);
    image.left += static_cast<int>(whole);
    image.top += baseline;
  });
  return images;
}

}  // namespace sightline::inline cmd_map
