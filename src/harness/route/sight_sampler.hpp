// Samples sights for a probe that moves, and skips the samples that cannot see it. No verdict
// depends on what is skipped.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "harness/coverage/target_probe.hpp"

namespace sightline::inline route {

class SightSampler {
 public:
  explicit SightSampler(TargetProbe& probe)
      : probe_(probe), sleeps_(probe.recording().observers().size()) {}

  // The gain, if it sees. The arguments are those of TargetProbe::sample.
  std::optional<Millipoints> sample(std::size_t observer, std::size_t sight, Ticks tick,
                                    State awareness, bool was_seen);

 private:
  // For so long, and so near this pose, the cone or the level hides the probe from one sight.
  struct Sleep {
    ProbePose pose;
    double travel = 0;
    Ticks from;
    Ticks until;

    bool covers(const ProbePose& other, Ticks tick) const;
  };

  bool is_too_faint(const ObserverFrame& frame, const SightPolicy& sight) const;

  TargetProbe& probe_;
  std::vector<std::vector<Sleep>> sleeps_;  // By observer and sight.
};

}  // namespace sightline::inline route
