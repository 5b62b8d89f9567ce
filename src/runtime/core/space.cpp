#include "runtime/core/space.hpp"

#include "runtime/core/decimal.hpp"

namespace sightline::inline core {
namespace {

constexpr Millidegrees quarter_turn{90 * thousand};

Millidegrees facing_at_no_yaw(Space space) {
  if (space == Space::unity) return quarter_turn;
  return space == Space::godot || space == Space::blender ? -quarter_turn : Millidegrees{};
}

// Metres and centimetres go to the millimetre.
std::string bare_length_text(std::int64_t micrometres, Space space, int pixel_decimals) {
  const std::int64_t millimetres = nearest_millimetre({micrometres}).count;
  if (length_unit(space) == "m") return thousandths_text(millimetres);
  const std::int64_t step = pixel_decimals == 1 ? 100'000 : 10'000;
  const std::string text =
      counts_pixels(space)
          ? decimal_text(divide_nearest(in_units({micrometres}, space), step), pixel_decimals)
          : decimal_text(millimetres, 1);
  return text.find('.') == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::string word(Space space) {
  if (!counts_pixels(space)) return std::string(engine_spaces[space.axes]);
  return std::to_string(space.units_per_metre) +
         (space.axes == Space::pixels ? "px/m" : "px/m y-up");
}

std::optional<Space> space_from_word(std::string_view text) {
  for (std::size_t index = 0; index < engine_spaces.size(); ++index) {
    if (text == engine_spaces[index]) return static_cast<Space::Axes>(index);
  }
  const std::optional<Decimal> scale = read_decimal(text, 0);
  if (!scale || !scale->exact || scale->scaled < 1 || scale->scaled > most_pixels_per_metre)
    return std::nullopt;
  text.remove_prefix(scale->length);
  if (text.starts_with(' ')) text.remove_prefix(1);
  if (text != "px/m" && text != "px/m y-up") return std::nullopt;
  return Space(text == "px/m" ? Space::pixels : Space::pixels_y_up,
               static_cast<std::int32_t>(scale->scaled));
}

Point from_space(Point written, Space space) {
  switch (space.axes) {
    case Space::unreal:
    case Space::pixels:
      return {written.x, written.z, written.y};
    case Space::unity:
      return {-written.x, written.y, written.z};
    case Space::blender:
    case Space::pixels_y_up:
      return {written.x, written.z, -written.y};
    default:
      return written;
  }
}

Point to_space(Point point, Space space) {
  // The others are mirrors, which undo themselves.
  const bool is_turned = space == Space::blender || space.axes == Space::pixels_y_up;
  return is_turned ? Point{point.x, -point.z, point.y} : from_space(point, space);
}

Millidegrees facing_from_yaw(Millidegrees yaw, Space space) {
  return facing_at_no_yaw(space) + convert_turn(yaw, space);
}

Millidegrees yaw_from_facing(Millidegrees facing, Space space) {
  return convert_turn(facing - facing_at_no_yaw(space), space);
}

std::string point_text(Point point, Space space) {
  const Point written = to_space(point, space);
  const auto text = [&](std::int64_t part) { return bare_length_text(part, space, 1); };
  const bool is_flat = counts_pixels(space) && written.z == 0;
  return '[' + text(written.x) + ", " + text(written.y) + (is_flat ? "" : ", " + text(written.z)) +
         ']';
}

std::string length_text(Micrometres length, Space space) {
  return bare_length_text(length.count, space, 2).append(" ").append(length_unit(space));
}

std::string speed_text(MicrometresPerSecond speed, Space space) {
  return length_text({speed.count}, space) + "/s";
}

}  // namespace sightline::inline core
