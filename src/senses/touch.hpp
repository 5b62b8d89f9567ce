#pragma once

#include "senses/figure.hpp"
#include "senses/surroundings.hpp"

namespace sightline {

inline bool touches(const Figure& a, const Figure& b, const Surroundings& surroundings) {
  return within(a.feet(), b.feet(), a.shape->radius + b.shape->radius) &&
         !surroundings.blocked(a.eye(), b.eye(), Surroundings::every_layer);
}

}  // namespace sightline
