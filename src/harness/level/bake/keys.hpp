// The keys of `navmesh: {}`, described once.
#pragma once

#include <algorithm>
#include <string>

#include "harness/level/bake/bake_settings.hpp"
#include "runtime/core/key.hpp"

namespace sightline::inline level {

void visit_keys(Is<BakeSettings> auto& settings, auto&& visit) {
  constexpr Limits cell{10'000, metres(10).count};
  constexpr Limits agent{0, metres(100).count};
  constexpr Limits stretch{0, metres(10'000).count};
  visit(Key{"cell_size", "Width of a voxel.", cell}, settings.cell_size);
  visit(Key{"cell_height", "Height of a voxel.", cell}, settings.cell_height);
  visit(Key{"agent_height", "Least headroom.", agent.above_zero()}, settings.agent_height);
  visit(Key{"agent_radius", "Distance kept from walls and edges.", agent}, settings.agent_radius);
  visit(Key{"agent_max_climb", "Highest step.", agent}, settings.agent_max_climb);
  visit(Key{"agent_max_slope", "Steepest slope.", {1, degrees(89).count}},
        settings.agent_max_slope);
  visit(Key{"region_min_size", "Side of the smallest island that is kept.", stretch},
        settings.region_min_size);
  visit(Key{"region_merge_size", "Regions with a shorter side are merged.", stretch},
        settings.region_merge_size);
  visit(Key{"edge_max_length", "Longest border edge; 0 for any.", stretch},
        settings.edge_max_length);
  visit(Key{"edge_max_error", "How far a border may stray from the voxels.", agent},
        settings.edge_max_error);
  visit(Key{"detail_sample_distance", "Distance between height samples; 0 for none.", agent},
        settings.detail_sample_distance);
  visit(Key{"detail_sample_max_error", "How far heights may stray from the voxels.", agent},
        settings.detail_sample_max_error);
  visit(Key{"tile_size", "Side of a tile.", stretch.above_zero()}, settings.tile_size);
}

inline std::string bake_flag(const Key& key) {
  std::string flag = "--" + std::string(key.name);
  std::replace(flag.begin(), flag.end(), '_', '-');
  return flag;
}

}  // namespace sightline::inline level
