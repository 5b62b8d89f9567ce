// Random policies, and runs that come to their limits. At ten ticks a second and with short spans,
// a brief run meets the corners.
#pragma once

#include <memory>

#include "harness/scenario/scenario.hpp"
#include "harness/trace/requirements/requirements.hpp"
#include "runtime/core/random.hpp"

namespace sightline {

// One to three archetypes. They become each other by what they know, or on the world's tags.
std::string random_policy_text(Random& random);
PromiseBounds random_bounds(Random& random);
// Mostly within the bounds.
Scenario random_run(Random& random, const std::shared_ptr<const Policy>& policy,
                    const PromiseBounds& bounds);

}  // namespace sightline
