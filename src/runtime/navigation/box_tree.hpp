// Finds the boxes near a place, however far apart they lie.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/core/aabb.hpp"

namespace sightline::inline navigation {

using NavBox = Aabb;

class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(const std::vector<Aabb>& boxes);

  // Calls `visit` with the index of each box that meets `region`, in no promised order.
  template <class Visit>
  void for_each_meeting(const Aabb& region, Visit visit) const {
    for (std::size_t i = 0; i < nodes_.size();) {
      const Node& node = nodes_[i];
      const bool meets = node.box.meets(region);
      if (meets && node.size == 1) visit(node.index);
      i += meets ? 1 : node.size;
    }
  }

 private:
  struct Node {
    Aabb box;
    std::uint32_t size = 1;  // Of its subtree, which follows it.
    std::uint32_t index = 0;
  };
  using Leaves = std::vector<Node>::iterator;

  void append(Leaves first, Leaves last);

  std::vector<Node> nodes_;
};

}  // namespace sightline::inline navigation
