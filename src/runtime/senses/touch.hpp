#pragma once

#include "runtime/senses/posed_body.hpp"
#include "runtime/senses/scene_query.hpp"

namespace sightline::inline senses {

inline bool touches(const PosedBody& observer, const PosedBody& target,
                    const SceneQuery& scene_query) {
  return within(observer.feet(), target.feet(), observer.shape->radius + target.shape->radius) &&
         !scene_query.blocked(observer.eye(), target.eye(), SceneQuery::every_layer) &&
         scene_query.volume_set().shelter(observer.eye(), target.eye()) == nullptr;
}

}  // namespace sightline::inline senses
