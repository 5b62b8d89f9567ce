#include "harness/trace/played/cover.hpp"

#include <algorithm>
#include <vector>

namespace sightline::inline trace {
namespace {

// A game's eye and capsule may be this much higher or wider than we were told.
constexpr Micrometres body_margin{200'000};
constexpr Micrometres above_floor{100'000};

Point middle_of(const PlayedBody& body) {
  return raised(body.pose.feet, {body.height.count / 2});
}

// From the stated eye down to the knee, as a game may cast from the middle of its capsule.
std::vector<Point> likely_eyes(const Blockers& level, const PlayedBody& body) {
  const Point stated = body.eye_point();
  std::vector<Point> eyes{stated};
  for (const Micrometres height : {body.eye + body_margin, Micrometres{body.eye.count * 3 / 5},
                                   Micrometres{body.eye.count * 3 / 10}}) {
    const Point eye = raised(body.pose.feet, height);
    if (!level.blocked(stated, eye)) eyes.push_back(eye);
  }
  return eyes;
}

// Whether `test` holds of every point of a grid that faces the observer. A point that lies beyond
// a wall or a ceiling from the body's middle is no part of the body.
template <class Test>
bool all_over_body(const Blockers& level, const PlayedBody& observer, const PlayedBody& target,
                   std::int64_t rows, std::int64_t columns_a_side, const Test& test) {
  const Point way = target.pose.feet - observer.pose.feet;
  const std::int64_t length = square_root(squared_length({way.x, 0, way.z}));
  const std::int64_t half_width = (target.radius + body_margin).count;
  const std::int64_t tall = (target.height + body_margin - above_floor).count;
  const Point middle = middle_of(target);
  for (std::int64_t row = rows; row >= 0; --row) {
    const Point centre = raised(target.pose.feet, above_floor + Micrometres{tall * row / rows});
    for (std::int64_t column = -columns_a_side; column <= columns_a_side; ++column) {
      const std::int64_t aside = half_width * column / columns_a_side;
      const auto share = [&](std::int64_t part) {
        return static_cast<std::int64_t>(Int128{part} * aside / Int128{length});
      };
      const Point point =
          centre + (length == 0 ? Point{aside, 0, 0} : Point{share(-way.z), 0, share(way.x)});
      if (!test(point) && !level.blocked(middle, point)) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<std::uint32_t> hides_all(const Blockers& level, const PlayedBody& observer,
                                       const PlayedBody& target) {
  if (level.collision == nullptr) return std::nullopt;
  const Point stated = observer.eye_point();
  const LineProbe centre = level.probe(stated, middle_of(target));
  if (!centre.blocked) return std::nullopt;
  // Deep in cover, the one line answers for all the others.
  const Micrometres reach = Micrometres{target.height.count / 2} + target.radius + body_margin * 2;
  const bool is_deep = centre.slack > std::max(reach, observer.eye);
  for (const Point eye : is_deep ? std::vector<Point>{} : likely_eyes(level, observer)) {
    const auto is_hidden = [&](Point point) { return level.blocked(eye, point); };
    if (!all_over_body(level, observer, target, 12, 4, is_hidden)) return std::nullopt;
  }
  const auto hit = level.first_hit(stated, middle_of(target));
  return hit ? std::optional(hit->object) : std::nullopt;
}

int blocked_lines(const Blockers& level, const PlayedBody& observer, const PlayedBody& target) {
  if (level.collision == nullptr) return 0;
  int count = 0;
  for (const Point eye : likely_eyes(level, observer)) {
    all_over_body(level, observer, target, 4, 1, [&](Point point) {
      if (level.blocked(eye, point) && !level.blocked(middle_of(target), point)) {
        ++count;
      }
      return true;
    });
  }
  return count;
}

bool hides_none(const Blockers& level, const PlayedBody& observer, const PlayedBody& target) {
  return blocked_lines(level, observer, target) == 0;
}

bool is_out_of_sight(const PlayedScene& scene, ActorId observer, ActorId target, Nanoseconds time) {
  const std::optional<PlayedBody> from = scene.body(observer, time);
  const std::optional<PlayedBody> to = scene.body(target, time);
  return !from || !to || hides_all(scene.blockers(observer, time), *from, *to).has_value();
}

}  // namespace sightline::inline trace
