// A bake that loses no way which one body fits through, at a cost that stays in bounds.
#pragma once

#include "harness/coverage/grid_xz.hpp"
#include "harness/level/bake/bake_settings.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline coverage {

// Cuts upright boxes, such as a vast floor, down to a little more than the region.
void crop_boxes(Mesh& mesh, const RegionXZ& region);

BakeSettings bake_settings_for(const Body& walker, const Mesh& mesh);

}  // namespace sightline::inline coverage
