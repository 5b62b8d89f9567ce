// Dividing a set of boxes in two, for building a hierarchy.
#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <span>

namespace sightline::inline geometry {

// The fourth part of each corner is 0, and lets the compiler use one vector for it.
struct Bounds {
  static constexpr float far = 1e18F;  // Beyond every coordinate, and far from overflow.

  Eigen::Array4f low = Eigen::Array4f::Constant(far);
  Eigen::Array4f high = Eigen::Array4f::Constant(-far);

  // As a plain loop, which compilers turn into two vector operations.
  void extend(const Bounds& added) {
    Bounds both;
#pragma GCC unroll 1
    for (int i = 0; i < 4; ++i) {
      const float own_low = low[i];
      const float own_high = high[i];
      const float added_low = added.low[i];
      const float added_high = added.high[i];
      both.low[i] = own_low < added_low ? own_low : added_low;
      both.high[i] = own_high > added_high ? own_high : added_high;
    }
    *this = both;
  }

  float half_area() const {
    const Eigen::Array4f size = high - low;
    return size.x() * size.y() + size.y() * size.z() + size.z() * size.x();
  }
};

struct BoundedItem {
  Bounds bounds;
  std::uint32_t id = 0;
};

struct ItemGroup {
  std::span<BoundedItem> items;
  Bounds bounds;
};

ItemGroup group_of(std::span<BoundedItem> items);

// Both reorder the items, of which there must be two or more, and leave neither part empty.
std::array<ItemGroup, 2> split_in_half(const ItemGroup& group);
// By the surface area heuristic, for leaves that cost the same whether full or not.
std::array<ItemGroup, 2> split_by_area(const ItemGroup& group);

}  // namespace sightline::inline geometry
