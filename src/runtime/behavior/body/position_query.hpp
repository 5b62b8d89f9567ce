// Picks a place to stand: generates points of the navmesh, filters them and takes the cheapest.
#pragma once

#include <optional>

#include "runtime/behavior/body/terrain.hpp"
#include "runtime/core/random.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline behavior {

enum class QueryCentre : std::uint8_t { self, target };
constexpr auto words_of(QueryCentre) {
  return std::array<std::string_view, 2>{"self", "target"};
}

enum class QuerySight : std::uint8_t { any, hidden_from_target, sees_target, hidden_from_self };
constexpr auto words_of(QuerySight) {
  return std::array<std::string_view, 4>{"any", "hidden_from_target", "sees_target",
                                         "hidden_from_self"};
}

struct PositionQuery {
  QueryCentre around = QueryCentre::self;
  Micrometres radius = metres(10);
  Micrometres spacing = metres(1);
  Micrometres min_distance;
  Nanodegrees min_angle;
  QuerySight sight = QuerySight::any;
  Micrometres min_walk;
  Micrometres max_walk = metres(30);
  Billionths walk_cost{billion};
  Billionths distance_cost;
  Micrometres chance;
};

void visit_keys(Is<PositionQuery> auto& query, auto&& visit) {
  constexpr Limits weight{-thousand * billion, thousand * billion};
  visit(Key{"around", "The centre of the points."}, query.around);
  visit(Key{"radius", "How far from it they lie at most.", {0, metres(50).count}}, query.radius);
  visit(Key{"spacing", "Of their grid.", {million / 4, metres(50).count}}, query.spacing);
  visit(Key{"min_distance", "The least distance from the target.", body_reach}, query.min_distance);
  visit(Key{"min_angle", "The least angle off the target's facing.", half_circle}, query.min_angle);
  visit(Key{"sight", "What collision must hide or show, from eye to eye."}, query.sight);
  visit(Key{"min_walk", "The shortest walk to the point.", body_reach}, query.min_walk);
  visit(Key{"max_walk", "The longest.", body_reach}, query.max_walk);
  visit(Key{"walk_cost", "The cost of a metre of that walk.", {0, weight.max}}, query.walk_cost);
  visit(Key{"distance_cost", "The cost of a metre from the target; below 0, far is good.", weight},
        query.distance_cost);
  visit(Key{"chance", "Each point costs up to so much more, by seeded chance.", body_reach},
        query.chance);
}

// The queries that exist without being written.
enum class QueryPreset : std::uint8_t { cover, flank, search, retreat };
constexpr auto words_of(QueryPreset) {
  return std::array<std::string_view, 4>{"cover", "flank", "search", "retreat"};
}
PositionQuery preset_query(QueryPreset preset);

// What the asker believes.
struct QueryOrder {
  Point feet;
  Point target;
  std::optional<Millidegrees> target_facing;  // Without it, the target is taken to face the asker.
  Micrometres eye;                            // Above the feet, for both.
};

// Nothing if no point passes. It draws one number from `random`.
std::optional<Point> find_position(const PositionQuery& query, const QueryOrder& order,
                                   Terrain& terrain, Random& random);

}  // namespace sightline::inline behavior
