#include "runtime/core/space.hpp"

#include "runtime/core/decimal.hpp"

namespace sightline::inline core {
namespace {

constexpr Millidegrees quarter_turn{90 * thousand};

Millidegrees facing_at_no_yaw(Space space) {
  if (space == Space::unity) return quarter_turn;
  return space == Space::godot || space == Space::blender ? -quarter_turn : Millidegrees{};
}

std::string bare_length_text(std::int64_t micrometres, Space space) {
  const std::int64_t millimetres = nearest_millimetre({micrometres}).count;
  if (!counts_centimetres(space)) return thousandths_text(millimetres);
  return decimal_text(millimetres, 1) + (millimetres % 10 == 0 ? ".0" : "");
}

}  // namespace

Point from_space(Point written, Space space) {
  switch (space) {
    case Space::unreal:
      return {written.x, written.z, written.y};
    case Space::unity:
      return {-written.x, written.y, written.z};
    case Space::blender:
      return {written.x, written.z, -written.y};
    default:
      return written;
  }
}

Point to_space(Point point, Space space) {
  // The others are mirrors, which undo themselves.
  return space == Space::blender ? Point{point.x, -point.z, point.y} : from_space(point, space);
}

Millidegrees facing_from_yaw(Millidegrees yaw, Space space) {
  return facing_at_no_yaw(space) + convert_turn(yaw, space);
}

Millidegrees yaw_from_facing(Millidegrees facing, Space space) {
  return convert_turn(facing - facing_at_no_yaw(space), space);
}

std::string point_text(Point point, Space space) {
  const Point written = to_space(point, space);
  return '[' + bare_length_text(written.x, space) + ", " + bare_length_text(written.y, space) +
         ", " + bare_length_text(written.z, space) + ']';
}

std::string length_text(Micrometres length, Space space) {
  return bare_length_text(length.count, space) + (counts_centimetres(space) ? " cm" : " m");
}

std::string speed_text(MicrometresPerSecond speed, Space space) {
  return length_text({speed.count}, space) + "/s";
}

}  // namespace sightline::inline core
