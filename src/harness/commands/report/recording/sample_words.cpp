#include "harness/commands/report/recording/sample_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "runtime/core/text.hpp"

namespace sightline::inline cmd_report {
namespace {

std::string degrees_text(Millidegrees angle) {
  return thousandths_text(angle.count) + "°";
}

std::string level_angle_text(const SightQuery& query, const PointResult& result) {
  const bool is_round = query.sight.policy->vertical_fov == round_cone;
  return degrees_text(result.position.angle) + (is_round ? "" : " aside");
}

// From the line of view, which may be pitched.
std::string vertical_angle_text(const SightQuery& query, const PointResult& result) {
  const Point offset = result.at - apex_of(query);
  const Millidegrees from_zenith = angle_between({0, unit_one, 0}, offset);
  const bool is_up = 90'000 - from_zenith.count > query.view.pitch().count;
  return degrees_text(result.position.vertical_angle) + (is_up ? " up" : " down");
}

}  // namespace

std::string measures_text(const SightQuery& query, const PointResult& result, Space space) {
  std::vector<std::string> parts{length_text(to_micrometres(result.position.distance), space),
                                 level_angle_text(query, result)};
  if (result.position.vertical_angle.count != 0)
    parts.push_back(vertical_angle_text(query, result));
  if (!result.failure && (query.sight.is_graded || result.clarity != factor_one) &&
      result.gain != instant)
    parts.push_back(fmt::format("gain {}/s", decimal_text(result.gain.count, 3)));
  return join_words(parts);
}

std::string miss_text(const SightQuery& query, const PointResult& result, Space space) {
  const SightPolicy& sight = *query.sight.policy;
  const ConePosition& position = result.position;
  if (result.failure == Why::range || result.failure == Why::too_near) {
    const Micrometres limit = result.failure == Why::range ? position.range : sight.min_range;
    return length_text(to_micrometres(position.range_distance), space) + ", limit " +
           length_text(limit, space);
  }
  if (result.failure != Why::angle) return "";
  if (position.angle > position.half_angle)
    return level_angle_text(query, result) + ", limit " + degrees_text(position.half_angle);
  return vertical_angle_text(query, result) + ", limit " +
         degrees_text({sight.vertical_fov.count / (2 * million)});
}

std::int64_t miss_size(const SightQuery& query, const PointResult& result) {
  const ConePosition& position = result.position;
  if (result.failure == Why::range)
    return position.range_distance.count - position.range.count / thousand;
  if (result.failure != Why::angle) return 0;
  return std::max(
      position.angle.count - position.half_angle.count,
      position.vertical_angle.count - query.sight.policy->vertical_fov.count / (2 * million));
}

}  // namespace sightline::inline cmd_report
