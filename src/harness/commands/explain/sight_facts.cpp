#include "harness/commands/explain/sight_facts.hpp"

#include <fmt/format.h>

namespace sightline::inline cmd_explain {
namespace {

// A failed test, and by how much in its own thousandths.
using Misses = std::vector<std::pair<std::string, std::int64_t>>;

Misses shape_misses(const ExplainContext& explanation, const SightPolicy& sight,
                    const ConePosition& position) {
  Misses misses;
  const Millimetres beyond = position.range_distance - last_within(position.range);
  if (beyond.count > 0)
    misses.emplace_back(explanation.length(beyond) + " beyond its range", beyond.count);
  const auto add_angle = [&](Millidegrees excess, std::string_view where) {
    if (excess.count <= 0) return;
    misses.emplace_back(fmt::format("{} degrees {}", thousandths_text(excess.count), where),
                        excess.count);
  };
  add_angle(position.angle - position.half_angle, "outside its cone");
  if (sight.vertical_fov != round_cone) {
    add_angle(position.vertical_angle - Millidegrees{sight.vertical_fov.count / (2 * million)},
              "outside its vertical angle");
  }
  return misses;
}

std::string faint_text(const GainFactors& factors) {
  std::vector<std::string_view> causes;
  for (const auto& [factor, name] : {std::pair(factors.distance, "distance"),
                                     {factors.angle, "angle"},
                                     {factors.light, "light"},
                                     {factors.speed, "speed"},
                                     {factors.stance, "stance"}}) {
    if (factor.count == 0) causes.emplace_back(name);
  }
  return causes.empty() ? "too faint for any gain"
                        : "with no gain at this " + join_words(causes, " or ");
}

// Empty for the tests of the cone and the line, which are measured whichever fails first.
std::string other_miss(const SightQuery& query, Why why, const PointResult& point) {
  if (point.concealer != nullptr) {
    return fmt::format("{} '{}'", why == Why::hidden ? "hidden in" : "behind",
                       point.concealer->name);
  }
  switch (why) {
    case Why::range:
    case Why::angle:
    case Why::occluded:
    case Why::off_navmesh:
      return "";
    case Why::still:
      return "slower than its min_speed";
    case Why::inactive:
      return fmt::format("at rest while the observer is {}", word(query.alertness));
    case Why::too_near:
      return "nearer than its min_range";
    case Why::faint:
      return faint_text(point.factors);
    default:
      return std::string(word(why));
  }
}

}  // namespace

SightFacts facts_of_sample(const ExplainContext& explanation, const SightQuery& query,
                           const SightVerdict& verdict, const PointResult& point,
                           const std::string& line) {
  SightFacts facts{.name = query.sight.policy->name,
                   .sees = verdict.sees,
                   .distance = point.position.distance,
                   .angle = point.position.angle};
  if (verdict.sees) {
    facts.cause = explanation.length(point.position.distance) + " away";
    facts.miss = {0, -point.gain.count};
    return facts;
  }
  Misses misses = shape_misses(explanation, *query.sight.policy, point.position);
  if (std::string other = other_miss(query, verdict.why, point); !other.empty())
    misses.emplace(misses.begin(), std::move(other), 0);
  if (!line.empty()) misses.emplace_back(line, 0);
  if (misses.empty()) misses.emplace_back(word(verdict.why), 0);
  Lines texts;
  for (const auto& [text, excess] : misses) texts.push_back(text);
  facts.why = verdict.why;
  facts.cause = join_words(texts, " and ");
  facts.miss = {misses.size(), misses.front().second};
  return facts;
}

}  // namespace sightline::inline cmd_explain
