#pragma once

#include <cstdint>

#include "runtime/core/units.hpp"

namespace sightline::inline level {

// Recast's settings, in lengths and not in cells. The defaults suit a person.
struct BakeSettings {
  Micrometres cell_size{300'000};
  Micrometres cell_height{200'000};
  Micrometres agent_height = metres(2);
  Micrometres agent_radius{600'000};
  Micrometres agent_max_climb{900'000};
  Nanodegrees agent_max_slope = degrees(45);
  Micrometres region_min_size{2'400'000};  // The side of the smallest island that is kept.
  Micrometres region_merge_size = metres(6);
  Micrometres edge_max_length = metres(12);
  Micrometres edge_max_error{390'000};
  Micrometres detail_sample_distance{1'800'000};
  Micrometres detail_sample_max_error{200'000};
  Micrometres tile_size{19'200'000};

  friend auto operator<=>(const BakeSettings&, const BakeSettings&) = default;
};

}  // namespace sightline::inline level
