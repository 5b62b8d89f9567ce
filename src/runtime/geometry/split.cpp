#include "runtime/geometry/split.hpp"

#include <algorithm>
#include <limits>

#include "runtime/geometry/bvh.hpp"

namespace sightline::inline geometry {
namespace {

constexpr int bin_count = 8;
// Items are binned by their centre on each axis, and by their size: that parts a wall from the
// trim that sits on it, or a whole floor from all that stands there.
constexpr int key_count = 4;
// A large group is judged by an even sample of at least this many items.
constexpr std::size_t sample_size = 64;

class Binning {
 public:
  explicit Binning(const Bounds& bounds)
      : start_(bounds.low * 2),
        scale_((bin_count - 0.01F) / ((bounds.high - bounds.low) * 2).max(1)),
        size_scale_((bin_count - 0.01F) / std::max(size_of(bounds), 1.0F)) {}

  int bin(const Bounds& item, int key) const {
    return static_cast<int>(key < 3 ? (item.low[key] + item.high[key] - start_[key]) * scale_[key]
                                    : size_of(item) * size_scale_);
  }

 private:
  static float size_of(const Bounds& box) { return (box.high - box.low).head<3>().sum(); }

  Eigen::Array4f start_;
  Eigen::Array4f scale_;
  float size_scale_;
};

struct Bin {
  Bounds bounds;
  std::size_t count = 0;

  void add(const Bin& other) {
    bounds.extend(other.bounds);
    count += other.count;
  }

  float cost() const {
    const std::size_t leaves = (count + Bvh::width - 1) / Bvh::width;
    return bounds.half_area() * static_cast<float>(static_cast<std::int32_t>(leaves));
  }
};

struct Cut {
  float cost = std::numeric_limits<float>::max();
  int key = 0;
  int bin = 0;  // The first bin of the second part; 0 while there is no cut.
};

void improve(Cut& best, int key, const std::array<Bin, bin_count>& bins) {
  std::array<Bin, bin_count> from = bins;
  for (int bin = bin_count - 2; bin > 0; --bin) from[bin].add(from[bin + 1]);
  Bin before;
  for (int bin = 1; bin < bin_count && from[bin].count > 0; ++bin) {
    before.add(bins[bin - 1]);
    if (before.count == 0) continue;
    const float cost = before.cost() + from[bin].cost();
    if (cost < best.cost) best = {cost, key, bin};
  }
}

std::array<ItemGroup, 2> parts(std::span<BoundedItem> items, std::size_t first_count) {
  return {group_of(items.first(first_count)), group_of(items.subspan(first_count))};
}

}  // namespace

ItemGroup group_of(std::span<BoundedItem> items) {
  Bounds bounds;
  for (const BoundedItem& item : items) bounds.extend(item.bounds);
  return {items, bounds};
}

std::array<ItemGroup, 2> split_in_half(const ItemGroup& group) {
  Eigen::Index axis = 0;
  (group.bounds.high - group.bounds.low).maxCoeff(&axis);
  const auto items = group.items;
  std::nth_element(items.begin(), items.begin() + std::ssize(items) / 2, items.end(),
                   [axis](const BoundedItem& a, const BoundedItem& b) {
                     return a.bounds.low[axis] < b.bounds.low[axis];
                   });
  return parts(items, items.size() / 2);
}

std::array<ItemGroup, 2> split_by_area(const ItemGroup& group) {
  const auto items = group.items;
  const Binning binning(group.bounds);
  std::array<std::array<Bin, bin_count>, key_count> bins;
  const std::size_t stride = std::clamp<std::size_t>(items.size() / sample_size, 1, 13);
  for (std::size_t i = 0; i < items.size(); i += stride) {
    const Bounds& item = items[i].bounds;
    for (int key = 0; key < key_count; ++key) bins[key][binning.bin(item, key)].add({item, stride});
  }
  Cut cut;
  for (int key = 0; key < key_count; ++key) improve(cut, key, bins[key]);
  if (cut.bin == 0) return split_in_half(group);
  // Unlike std::partition, this has no branch to mispredict.
  std::size_t first_count = 0;
  for (BoundedItem& item : items) {
    const bool first = binning.bin(item.bounds, cut.key) < cut.bin;
    std::swap(item, items[first_count]);
    first_count += first ? 1 : 0;
  }
  return parts(items, first_count);
}

}  // namespace sightline::inline geometry
