// A body between an eye and what it looks at.
#pragma once

#include <optional>

#include "runtime/core/actor_id.hpp"
#include "runtime/senses/posed_body.hpp"

namespace sightline::inline senses {

struct Bystander {
  static constexpr Micrometres top_above_eye{100'000};

  Bystander(ActorId id, const PosedBody& body)
      : actor(id),
        feet(body.feet()),
        radius(body.shape->radius),
        height(body.shape->eye_height + top_above_eye) {}

  friend bool operator==(const Bystander&, const Bystander&) = default;

  // Where the line comes nearest to its axis, if it blocks the line there.
  std::optional<Point> blocks(Point eye, Point at) const;

  ActorId actor;
  Point feet;
  Micrometres radius;
  Micrometres height;
};

}  // namespace sightline::inline senses
