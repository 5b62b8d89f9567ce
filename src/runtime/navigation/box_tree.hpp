// Finds the polygons near a point, however far apart a navmesh's islands lie.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/core/point.hpp"

namespace sightline::inline navigation {

struct NavBox {
  Point min;
  Point max;

  void include(Point point);
  bool meets(const NavBox& other) const {
    return min.x <= other.max.x && max.x >= other.min.x && min.z <= other.max.z &&
           max.z >= other.min.z && min.y <= other.max.y && max.y >= other.min.y;
  }
};

class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(const std::vector<NavBox>& boxes);

  // Calls `visit` with the index of each box that meets `region`, in no promised order.
  template <class Visit>
  void for_each_meeting(const NavBox& region, Visit visit) const {
    for (std::size_t i = 0; i < nodes_.size();) {
      const Node& node = nodes_[i];
      const bool meets = node.box.meets(region);
      if (meets && node.size == 1) visit(node.index);
      i += meets ? 1 : node.size;
    }
  }

 private:
  struct Node {
    NavBox box;
    std::uint32_t size = 1;  // Of its subtree, which follows it.
    std::uint32_t index = 0;
  };
  using Leaves = std::vector<Node>::iterator;

  void append(Leaves first, Leaves last);

  std::vector<Node> nodes_;
};

}  // namespace sightline::inline navigation
