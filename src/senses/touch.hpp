#pragma once

#include "senses/figure.hpp"
#include "senses/surroundings.hpp"

namespace sightline {

inline bool touches(const Figure& a, const Figure& b, const Surroundings& surroundings) {
  return within(a.pose.feet, b.pose.feet, a.radius + b.radius) &&
         !surroundings.blocked(a.eye(), b.eye(), Surroundings::every_layer);
}

}  // namespace sightline
