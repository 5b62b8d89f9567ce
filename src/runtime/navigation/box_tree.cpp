#include "runtime/navigation/box_tree.hpp"

#include <algorithm>

namespace sightline::inline navigation {

BoxTree::BoxTree(const std::vector<Aabb>& boxes) {
  std::vector<Node> leaves;
  leaves.reserve(boxes.size());
  for (std::uint32_t i = 0; i < boxes.size(); ++i) leaves.push_back({boxes[i], 1, i});
  nodes_.reserve(2 * boxes.size());
  if (!leaves.empty()) append(leaves.begin(), leaves.end());
}

void BoxTree::append(Leaves first, Leaves last) {
  Node node = *first;
  for (auto leaf = first; leaf != last; ++leaf) {
    node.box.include(leaf->box.min);
    node.box.include(leaf->box.max);
  }
  node.size = static_cast<std::uint32_t>(2 * (last - first) - 1);
  nodes_.push_back(node);
  if (node.size == 1) return;

  const Point extent = node.box.max - node.box.min;
  auto axis = extent.x >= extent.z ? &Point::x : &Point::z;
  if (extent.y > extent.*axis) axis = &Point::y;
  const auto middle = first + (last - first) / 2;
  std::nth_element(first, middle, last, [axis](const Node& a, const Node& b) {
    return a.box.min.*axis + a.box.max.*axis < b.box.min.*axis + b.box.max.*axis;
  });
  append(first, middle);
  append(middle, last);
}

}  // namespace sightline::inline navigation
