// The reference model as a healthy game may compute it: with measurements that are a little off,
// and, under a tolerance, with a clock of its own.
#pragma once

#include "harness/reference/reference.hpp"

namespace sightline::inline cmd_certify {

// Perturbations 2n and 2n + 1 err in opposite ways, so that an edge is crossed by one of the two.
struct Perturbation {
  std::uint64_t number = 0;
  std::uint64_t count = 0;
  Nanoseconds tolerance;

  // From -most to most, and the same for the same key.
  std::int64_t draw(std::uint64_t key, std::int64_t most) const;
  // -1 or 1.
  std::int64_t sign(std::uint64_t key) const;
};

// With its positions and limits, and the times of its stimuli and delays, moved a little.
Scenario perturbed(Scenario scenario, const Perturbation& perturbation);

class PerturbedReference final : public Reference {
 public:
  // The scenario is what `perturbed` gave.
  PerturbedReference(const Scenario& scenario, const Perturbation& perturbation)
      : Reference(scenario), perturbation_(perturbation) {}

  // Reads the poses a little early or late.
  void step_out_of_phase();

 private:
  bool is_within(Use use, Millimetres length, Micrometres limit) override;
  Millimetres depth_in(const Volume& volume, Point from, Point to) override;
  bool in_cone(Millidegrees angle, Nanodegrees fov) override;
  void take_evidence(Pair& pair) override;
  void fill_meter(Pair& pair) override;

  Perturbation perturbation_;
};

}  // namespace sightline::inline cmd_certify
