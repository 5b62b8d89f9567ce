#pragma once

#include "runtime/senses/posed_body.hpp"
#include "runtime/senses/scene_query.hpp"

namespace sightline::inline senses {

inline bool touches(const PosedBody& a, const PosedBody& b, const SceneQuery& scene_query) {
  return within(a.feet(), b.feet(), a.shape->radius + b.shape->radius) &&
         !scene_query.blocked(a.eye(), b.eye(), SceneQuery::every_layer);
}

}  // namespace sightline::inline senses
