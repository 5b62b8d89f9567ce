#include "harness/reference/plain_hearing.hpp"

#include <algorithm>
#include <string_view>

#include "runtime/core/random.hpp"

namespace sightline::plain {
namespace {

struct Route {
  Millimetres length;
  std::vector<Point> points;
};

std::optional<Route> walked_route(const Navmesh& navmesh, Point from, Point to) {
  const auto start = navmesh.locate(from);
  const auto end = navmesh.locate(to);
  if (!start || !end) return std::nullopt;
  NavScratch scratch;
  const auto length = navmesh.walk_length(*start, *end, max_coordinate, scratch);
  if (!length) return std::nullopt;
  Route route{*length, {}};
  navmesh.walk_points(*start, *end, max_coordinate, scratch, route.points);
  for (Point& point : route.points) point.y += million;
  return route;
}

std::int64_t left_after_doors(std::int64_t left, const std::vector<const Volume*>& doors,
                              const std::vector<Point>& route) {
  std::vector<std::int64_t> muffles;
  for (const Volume* door : doors) {
    bool is_met = meets(*door, route.front(), route.front());
    for (std::size_t next = 1; next < route.size(); ++next) {
      is_met = is_met || meets(*door, route[next - 1], route[next]);
    }
    if (is_met) muffles.push_back(door->factor.count);
  }
  std::ranges::sort(muffles);
  for (const std::int64_t muffle : muffles) left = left * muffle / billion;
  return left;
}

bool applies(const Ring& ring, const HearingPolicy& hearing, State alertness,
             const std::string& kind) {
  const auto lists_it = [&](const Ring& any) { return std::ranges::count(any.kinds, kind) > 0; };
  return std::ranges::count(ring.when, alertness) > 0 &&
         (ring.kinds.empty() ? std::ranges::none_of(hearing.rings, lists_it) : lists_it(ring));
}

std::uint64_t hash_of_name(std::string_view name) {
  std::uint64_t hash = 14'695'981'039'346'656'037U;
  for (const char byte : name)
    hash = (hash ^ static_cast<unsigned char>(byte)) * 1'099'511'628'211U;
  return hash;
}

Point displaced(Point at, std::int64_t scatter, std::initializer_list<std::uint64_t> keys) {
  std::uint64_t state = 0;
  for (const std::uint64_t key : keys) state = Random(state ^ key).next();
  for (Random random(state);;) {
    const Point shift{random.between(-scatter, scatter), 0, random.between(-scatter, scatter)};
    if (squared_length(shift) > Int128{scatter} * scatter) continue;
    const std::int64_t limit = max_coordinate.count;
    return {std::clamp(at.x + shift.x, -limit, limit), at.y,
            std::clamp(at.z + shift.z, -limit, limit)};
  }
}

}  // namespace

std::optional<Hearing> hear(const TickContext& stage, ActorId listener, State alertness,
                            const RepeatedNoise& noise) {
  const Scenario& scenario = stage.scenario();
  const std::optional<HearingPolicy>& hearing = scenario.archetype_of(listener).hearing;
  if (!hearing) return std::nullopt;
  const ActorId source = noise.first.source;
  const Point at = noise.first.at.value_or(stage.feet(source));
  const Point mouth = noise.first.at.value_or(stage.eye(source));
  const std::optional<Route> route =
      hearing->propagation == Propagation::direct
          ? Route{distance(stage.feet(listener), at), {stage.eye(listener), mouth}}
          : walked_route(*scenario.level.navmesh, stage.feet(listener), at);
  if (!route) return std::nullopt;
  const bool muffled = stage.blocked(stage.eye(listener), mouth, hearing->ignores);
  const Int128 factor =
      Int128{noise.first.loudness.count} *
      left_after_doors(muffled ? hearing->muffle.count : billion,
                       stage.volumes(VolumeKind::door, hearing->ignores), route->points);

  const Ring* smallest = nullptr;
  for (const Ring& ring : hearing->rings) {
    if (applies(ring, *hearing, alertness, noise.kind) &&
        Int128{to_micrometres(route->length).count} * billion * billion <=
            factor * ring.range.count &&
        (smallest == nullptr || ring.range < smallest->range)) {
      smallest = &ring;
    }
  }
  if (smallest == nullptr) return std::nullopt;
  const Point place =
      displaced(at, smallest->scatter.count,
                {scenario.seed, static_cast<std::uint64_t>(stage.tick().count),
                 hash_of_name(scenario.name_of(listener)), hash_of_name(scenario.name_of(source))});
  return Hearing{smallest, {place, route->length}};
}

}  // namespace sightline::plain
