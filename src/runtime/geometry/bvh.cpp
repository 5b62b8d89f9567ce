#include "runtime/geometry/bvh.hpp"

#include <algorithm>

#include "runtime/geometry/huge_pages.hpp"
#include "runtime/geometry/patch.hpp"
#include "runtime/geometry/split.hpp"

namespace sightline::inline geometry {
namespace {

// From this depth on groups are halved, three times a node, which ends any mesh by max_depth.
constexpr std::size_t even_depth = Bvh::max_depth - 11;
// For fewer faces, waking other threads costs more than it saves.
constexpr std::size_t least_shared_faces = 10'000;

Point centre_of(const std::vector<Point>& vertices) {
  if (vertices.empty()) return {};
  Point low = vertices[0];
  Point high = low;
  for (const Point at : vertices) {
    low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
  }
  return {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
}

// The children of one node, in the order in which lines try them.
struct Children {
  std::array<ItemGroup, Bvh::width> groups;
  std::size_t count = 0;

  Children(const ItemGroup& all, std::size_t depth) {
    if (!all.items.empty()) groups[count++] = all;
    const bool even = depth >= even_depth;
    const auto urgency = [even](const ItemGroup& group) -> double {
      if (group.items.size() <= Bvh::width) return -1;
      return even ? static_cast<double>(group.items.size()) : group.bounds.half_area();
    };
    while (count < Bvh::width) {
      ItemGroup& next = *std::max_element(
          groups.begin(), groups.end(), [&](auto& a, auto& b) { return urgency(a) < urgency(b); });
      if (urgency(next) < 0) break;
      const auto [first, second] = even ? split_in_half(next) : split_by_area(next);
      next = first;
      groups[count++] = second;
    }
    // Few, large patches are the likeliest to block a line at little cost.
    const auto promise = [](const ItemGroup& group) {
      return group.bounds.half_area() / static_cast<float>(group.items.size());
    };
    std::partial_sort(groups.begin(), groups.begin() + count, groups.begin() + count,
                      [&](auto& a, auto& b) { return promise(a) > promise(b); });
  }

  Bvh::Node node() const {
    Bvh::Node result{};
    for (std::size_t child = 0; child < Bvh::width; ++child) {
      for (int axis = 0; axis < 3; ++axis) {
        result.bounds[axis][child] = groups[child].bounds.low[axis];
        result.bounds[axis + 3][child] = groups[child].bounds.high[axis];
      }
    }
    return result;
  }
};

// All below one child of the root, numbered from 0 until it is put in its place.
struct Branch {
  std::vector<Bvh::Node> nodes;
  std::vector<std::span<BoundedItem>> leaves;
  std::uint32_t top = 0;
  std::uint32_t first_node = 0;
  std::uint32_t first_leaf = 0;

  std::uint32_t add(const ItemGroup& group, std::size_t depth) {
    if (group.items.size() <= Bvh::width) {
      leaves.push_back(group.items);
      return static_cast<std::uint32_t>(leaves.size() - 1) | Bvh::leaf_bit;
    }
    const Children children(group, depth);
    const auto index = static_cast<std::uint32_t>(nodes.size());
    nodes.push_back(children.node());
    for (std::size_t child = 0; child < children.count; ++child) {
      const std::uint32_t added = add(children.groups[child], depth + 1);
      nodes[index].children[child] = added;
    }
    return index;
  }

  std::uint32_t placed(std::uint32_t child) const {
    return child + ((child & Bvh::leaf_bit) != 0 ? first_leaf : first_node);
  }
};

class Builder {
 public:
  Builder(const Mesh& mesh, Workers& workers) : mesh_(mesh), workers_(workers) {}

  Bvh build() {
    bvh_.origin = centre_of(mesh_.vertices);
    std::vector<BoundedItem> items = find_items();
    const Children children(group_of(items), 0);
    std::array<Branch, Bvh::width> branches;
    workers_.run(children.count + 1, [&](std::size_t task) {
      if (task == 0) {
        occluders_ = find_occluders(mesh_, patches_, bvh_.origin);
      } else {
        branches[task - 1].top = branches[task - 1].add(children.groups[task - 1], 1);
      }
    });
    bvh_.occluders = std::move(occluders_.all);

    Bvh::Node root = children.node();
    std::size_t node_count = 1;
    std::size_t leaf_count = 0;
    for (std::size_t child = 0; child < children.count; ++child) {
      Branch& branch = branches[child];
      branch.first_node = static_cast<std::uint32_t>(node_count);
      branch.first_leaf = static_cast<std::uint32_t>(leaf_count);
      root.children[child] = branch.placed(branch.top);
      node_count += branch.nodes.size();
      leaf_count += branch.leaves.size();
    }
    bvh_.nodes.resize(node_count);
    bvh_.nodes[0] = root;
    // NOLINTNEXTLINE(modernize-make-unique): that would clear, and so touch, every page.
    bvh_.leaves.reset(new Bvh::Leaf[leaf_count]);
    prefer_huge_pages(bvh_.leaves.get(), leaf_count * sizeof(Bvh::Leaf));
    bvh_.sources.resize(leaf_count);
    workers_.run(children.count, [&](std::size_t child) { place(branches[child]); });
    return std::move(bvh_);
  }

 private:
  Eigen::Array4f corner(std::uint32_t vertex) const {
    const Point at = mesh_.vertices[vertex] - bvh_.origin;
    return {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z), 0};
  }

  std::vector<BoundedItem> find_items() {
    patches_ = find_patches(mesh_);
    std::vector<BoundedItem> items;
    items.reserve(patches_.size());
    for (const Patch& patch : patches_) {
      Bounds bounds;
      for (const std::uint32_t vertex : patch.outline) {
        const Eigen::Array4f at = corner(vertex);
        bounds.extend({at, at});
      }
      items.push_back({bounds, static_cast<std::uint32_t>(items.size())});
    }
    return items;
  }

  void place(const Branch& branch) {
    for (std::size_t i = 0; i < branch.nodes.size(); ++i) {
      Bvh::Node& node = bvh_.nodes[branch.first_node + i] = branch.nodes[i];
      for (std::uint32_t& child : node.children) child = branch.placed(child);
    }
    for (std::size_t i = 0; i < branch.leaves.size(); ++i) {
      fill_leaf(branch.first_leaf + i, branch.leaves[i]);
    }
  }

  void fill_leaf(std::size_t index, std::span<const BoundedItem> items) {
    Bvh::Leaf& leaf = bvh_.leaves[index];
    for (std::size_t lane = 0; lane < Bvh::width; ++lane) {
      const BoundedItem& item = items[std::min(lane, items.size() - 1)];
      const Patch& patch = patches_[item.id];
      for (std::size_t i = 0; i < patch.outline.size(); ++i) {
        const Eigen::Array4f at = corner(patch.outline[i]);
        for (int axis = 0; axis < 3; ++axis) leaf.corners[i][axis][lane] = at[axis];
      }
      for (int axis = 0; axis < 3; ++axis) leaf.normal[axis][lane] = patch.normal[axis];
      const float span = (item.bounds.high - item.bounds.low).sum() + 1;
      leaf.span[lane] = patch.first_face == patch.last_face ? -span : span;
      bvh_.sources[index][lane] = {patch.first_face, patch.last_face, occluders_.of_patch[item.id]};
    }
  }

  const Mesh& mesh_;
  Workers& workers_;
  std::vector<Patch> patches_;
  Occluders occluders_;
  Bvh bvh_;
};

}  // namespace

Bvh build_bvh(const Mesh& mesh, Workers& workers) {
  Workers alone;
  return Builder(mesh, mesh.faces.size() < least_shared_faces ? alone : workers).build();
}

}  // namespace sightline::inline geometry
