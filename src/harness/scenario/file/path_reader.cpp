#include "harness/scenario/file/path_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <string>

#include "harness/scenario/door_settings.hpp"
#include "harness/scenario/file/walk_ground.hpp"
#include "runtime/behavior/body/terrain.hpp"
#include "runtime/core/text.hpp"
#include "runtime/navigation/path_finder.hpp"

namespace sightline::inline scenario {
namespace {

constexpr Limits walking_speed{thousand, metres(1000).count};

struct Waypoint {
  Field field;
  Point at;
  MicrometresPerSecond speed;  // On the way to it.
  Nanoseconds wait;
  std::optional<Millidegrees> facing;
  std::optional<Field> stance;  // Taken on setting out for it, and kept.
};

Waypoint read_waypoint(const Field& field, MicrometresPerSecond speed, Micrometres pivot) {
  const Field at = field.is_map() ? field.require("at") : field;
  Waypoint stop{at, at.feet(pivot), speed};
  if (!field.is_map()) return stop;
  field.allow_keys({"at", "speed", "wait", "facing", "stance"});
  stop.stance = field.find("stance");
  if (const auto own = field.find("speed"))
    stop.speed = own->number<MicrometresPerSecond>(walking_speed);
  if (const auto wait = field.find("wait")) stop.wait = wait->number<Nanoseconds>(any_span);
  if (const auto facing = field.find("facing")) stop.facing = facing->facing();
  return stop;
}

Nanoseconds time_between(Point from, Point to, MicrometresPerSecond speed) {
  return {static_cast<std::int64_t>(
      divide_nearest<Int128>(Int128{length_between(from, to)} * billion, speed.count))};
}

struct WalkLeg {
  Point from;
  std::vector<Point> points;  // Those after the first.
  Micrometres lift;           // Of the navmesh, over the feet at the start.
};

class Walker {
 public:
  Walker(const Field& path, const WalkSetting& setting, Motion& motion)
      : path_(path), setting_(setting), motion_(motion), ground_(setting.scenario) {}

  Nanoseconds now() const { return motion_.position.back().time; }
  bool is_done() const { return is_out_of_time_ || now() > setting_.scenario.duration; }

  // By the shortest walk round these doors.
  WalkLeg route(Point from, const Waypoint& to, std::span<const DoorInTheWay> doors = {}) {
    const Navmesh* navmesh = setting_.scenario.level.navmesh.get();
    if (from == to.at) return {from};
    if (navmesh == nullptr) return {from, {to.at}};
    std::vector<const Obstacle*> walls;
    walls.reserve(doors.size());
    for (const DoorInTheWay& door : doors) walls.push_back(&door.obstacle);
    const PathRequest request{locate(from, path_), locate(to.at, to.field), walls};
    NavPath path;
    if (!finder_.find(*navmesh, request, path)) refuse(from, to, doors);
    spend(to_micrometres(path.length).count / WalkGround::stride);
    return {from, ground_.lay(from, path, to.at), {request.from.at.y - from.y}};
  }

  // Goes round each door that would be shut when it came there.
  void walk(const WalkLeg& shortest, const Waypoint& stop) {
    constexpr std::size_t most_detours = 64;
    std::vector<DoorInTheWay> doors;
    WalkLeg detour;
    const WalkLeg* leg = &shortest;
    while (const std::optional<DoorInTheWay> door = first_in_the_way(*leg, stop)) {
      doors.push_back(*door);
      if (doors.size() > most_detours) refuse(shortest.from, stop, doors);
      leg = &(detour = route(shortest.from, stop, doors));
    }
    follow(leg->points, stop);
  }

 private:
  std::optional<DoorInTheWay> first_in_the_way(const WalkLeg& leg, const Waypoint& stop) const {
    const Keyframe<Point> start{now(), raised(leg.from, leg.lift)};
    WalkPiece piece{start, start};
    for (const Point point : leg.points) {
      piece.from = piece.to;
      if (setting_.doors.empty() || piece.from.time > setting_.scenario.duration) break;
      piece.to.value = raised(point, leg.lift);
      piece.to.time += time_between(piece.from.value, piece.to.value, stop.speed);
      // No walk goes on past the longest scenario.
      if (piece.to.time > max_time)
        piece.to = {max_time, value_between(piece.from, piece.to, max_time)};
      if (piece.to.time == piece.from.time) continue;
      if (auto door = setting_.doors.first_in_the_way(piece, start.value, setting_.is_npc,
                                                      [&] { spend(1); }))
        return door;
    }
    return std::nullopt;
  }

  [[noreturn]] void refuse(Point from, const Waypoint& to,
                           std::span<const DoorInTheWay> doors) const {
    const Scenario& scenario = setting_.scenario;
    std::string text =
        fmt::format("no walk on the navmesh leads here from {}", point_text(from, path_.space()));
    std::set<std::uint32_t> named;
    bool may_open = false;
    for (const auto& [obstacle, tick] : doors) {
      if (!named.insert(obstacle.object).second) continue;
      const bool opens =
          !never_opens(*std::ranges::find(scenario.doors, obstacle.object, &Door::object));
      may_open = may_open || opens;
      text += fmt::format("{} {}'{}' is in the way at {}", named.size() == 1 ? ":" : ", and then",
                          opens ? "the door " : "",
                          scenario.level.collision->mesh().objects[obstacle.object].name,
                          time_text(milliseconds(scenario.tick_rate().nearest_millisecond(tick))));
    }
    if (may_open) {
      text += setting_.is_npc ? "; 'wait' until it is open, or give it 'npcs_open'"
                              : "; 'wait' until it is open, or change its 'present'";
    } else if (!doors.empty()) {
      text += fmt::format("; it is always there, so move it, or if it is a door, {}",
                          setting_.is_npc ? "give it 'npcs_open'" : "open it with 'present'");
    }
    to.field.fail(text);
  }

  void follow(const std::vector<Point>& points, const Waypoint& stop) {
    if (stop.stance && !is_out_of_time_) setting_.take_stance(now(), *stop.stance);
    for (const Point point : points) {
      const Point from = motion_.position.back().value;
      // A step of under a millimetre has no direction worth facing.
      if (!within(from, {point.x, from.y, point.z}, {})) face(bearing_to(from, point));
      move(point, time_between(from, point, stop.speed));
    }
    if (stop.facing) face(*stop.facing);
    move(stop.at, stop.wait);
  }

  NavLocation locate(Point at, const Field& blamed) const {
    const std::optional<NavLocation> location = setting_.scenario.level.navmesh->locate(at);
    if (!location)
      blamed.fail(
          fmt::format("{} is more than 1 m from the navmesh", point_text(at, path_.space())));
    return *location;
  }

  void spend(std::int64_t steps) const {
    setting_.keyframes_left -= steps;
    if (setting_.keyframes_left < 0) path_.fail("with their loops, the walks have too many steps");
  }

  void face(Millidegrees facing) {
    auto& channel = motion_.facing;
    if (is_out_of_time_) return;
    if (!channel.empty() && channel.back().time == now()) channel.pop_back();
    if (channel.empty() || channel.back().value != facing) channel.push_back({now(), facing, true});
  }

  void move(Point to, Nanoseconds taking) {
    if (taking.count == 0 || is_out_of_time_) return;
    spend(1);
    Keyframe<Point> arrival{now() + taking, to};
    is_out_of_time_ = arrival.time >= max_time;
    if (is_out_of_time_)
      arrival = {max_time, value_between(motion_.position.back(), arrival, max_time)};
    motion_.position.push_back(arrival);
  }

  const Field& path_;
  const WalkSetting& setting_;
  Motion& motion_;
  WalkGround ground_;
  PathFinder finder_;
  bool is_out_of_time_ = false;
};

}  // namespace

void read_walk(const Field& path, const WalkSetting& setting, Motion& motion) {
  path.allow_keys({"walk", "speed", "loop"});
  const auto speed = path.require("speed").number<MicrometresPerSecond>(walking_speed);
  std::vector<Waypoint> stops;
  for (const Field& item : path.require("walk").items())
    stops.push_back(read_waypoint(item, speed, setting.pivot));
  if (stops.empty()) path.require("walk").fail("name at least one waypoint");
  if (!setting.scenario.level.navmesh && setting.scenario.level.collision) {
    path.require("walk").fail("a walk among walls needs a navmesh; add 'navmesh: {}' to 'level'");
  }

  if (motion.position.empty()) motion.position.push_back({{}, stops.front().at});
  Walker walker(path, setting, motion);
  std::vector<WalkLeg> routes;
  for (std::size_t index = 0; index < stops.size(); ++index) {
    routes.push_back(walker.route(index == 0 ? motion.position.front().value : stops[index - 1].at,
                                  stops[index]));
    walker.walk(routes.back(), stops[index]);
  }
  const std::optional<Field> loop = path.find("loop");
  if (!loop || !loop->boolean()) return;
  routes.front() = walker.route(stops.back().at, stops.front());
  while (!walker.is_done()) {
    const Nanoseconds start = walker.now();
    for (std::size_t index = 0; index < stops.size(); ++index)
      walker.walk(routes[index], stops[index]);
    if (walker.now() == start) loop->fail("a round takes no time; add a waypoint or a wait");
  }
}

}  // namespace sightline::inline scenario
