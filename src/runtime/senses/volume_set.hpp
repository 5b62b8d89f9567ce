// The volumes that are present, indexed so that a query pays only for those near it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/navigation/box_tree.hpp"
#include "runtime/senses/volume.hpp"

namespace sightline::inline senses {

struct Concealment {
  const Volume* by = nullptr;   // A hiding place before any smoke; null if nothing conceals.
  double slack = 0;             // As for a line: micrometres, for each end.
  Billionths clarity{billion};  // What thin smoke leaves, if nothing conceals.
};

class VolumeSet {
 public:
  // Adds to `changed` the boxes of the smoke and hiding places that came or went.
  void replace(std::span<const Volume> volumes, std::vector<Aabb>& changed);

  // By kind, then by factor.
  const std::vector<Volume>& all() const { return volumes_; }
  std::span<const Volume> of_kind(VolumeKind kind) const;

  // The light on an actor that stands there, whose own is `otherwise`.
  Billionths light_at(Point feet, Billionths otherwise) const;
  bool conceals() const { return conceals_; }
  Concealment concealment(Point eye, Point at, const std::vector<std::string>& ignores) const;
  // The hiding place, if any, that keeps an observer from touching a target. Both are eyes.
  const Volume* shelter(Point observer, Point target) const;

 private:
  std::vector<Volume> volumes_;
  BoxTree lights_;      // Which come first among the volumes ...
  BoxTree concealers_;  // ... and then these.
  std::size_t light_count_ = 0;
  bool conceals_ = false;
};

}  // namespace sightline::inline senses
