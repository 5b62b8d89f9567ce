#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <tuple>

#include "game.hpp"

namespace sightline::faulty {
namespace {

struct HalfAngle : Game {
  using Game::Game;
  bool in_cone(Millidegrees angle, Nanodegrees fov) override {
    return Game::in_cone(angle, fov * 2);
  }
};
const Register<HalfAngle> half_angle("half-angle", "takes `fov` for the half angle");

struct CosineAsAngle : Game {
  using Game::Game;
  bool in_cone(Millidegrees angle, Nanodegrees fov) override {
    return std::cos(static_cast<double>(angle.count) * std::numbers::pi / 180e3) >=
           static_cast<double>(fov.count) * std::numbers::pi / 360e9;
  }
};
const Register<CosineAsAngle> cosine_as_angle("cosine-as-angle",
                                              "compares a cosine with the half angle in radians");

struct FlatCone : Game {
  using Game::Game;
  Angles measure_angles(const Pair& pair, const Sight& /*sight*/, Point point) override {
    const Point offset = point - eye(pair.observer);
    return {angle_between(actors[pair.observer].level_view, {offset.x, 0, offset.z})};
  }
};
const Register<FlatCone> flat_cone("flat-cone", "ignores height in the cone");

struct RayFromFeet : Game {
  using Game::Game;
  std::optional<Why> line_of_sight(const Pair& pair, const Sight& sight, Point point) override {
    Point& origin = actors[pair.observer].eye;
    const Point true_eye = std::exchange(origin, feet(pair.observer));
    const std::optional<Why> failure = Game::line_of_sight(pair, sight, point);
    origin = true_eye;
    return failure;
  }
};
const Register<RayFromFeet> ray_from_feet("ray-from-feet", "casts its rays from the feet");

struct NoLoseCone : Game {
  using Game::Game;
  bool is_widened(const Pair& /*pair*/, const Sight& /*sight*/) override { return false; }
};
const Register<NoLoseCone> no_lose_cone("no-lose-cone", "ignores `lose_range` and `lose_fov`");

struct SpawnEye : Game {
  using Game::Game;
  void place_body(ActorId actor) override {
    Game::place_body(actor);
    actors[actor].eye = first_eyes.try_emplace(actor, eye(actor)).first->second;
  }
  std::map<ActorId, Point> first_eyes;
};
const Register<SpawnEye> spawn_eye("spawn-eye", "sees from where it started, for ever");

struct BoxedSlopes : Game {
  using Game::Game;
  bool triangle_blocks(const Triangle& triangle, Point from, Point to) override {
    Volume box;
    for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
      std::tie(box.min.*axis, box.max.*axis) =
          std::minmax({triangle[0].*axis, triangle[1].*axis, triangle[2].*axis});
      if (box.min.*axis == box.max.*axis) return Game::triangle_blocks(triangle, from, to);
    }
    return touches(box, from, to);
  }
};
const Register<BoxedSlopes> boxed_slopes("boxed-slopes",
                                         "takes a slanted triangle for the box round it");

}  // namespace
}  // namespace sightline::faulty
