#include "runtime/senses/volume_set.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>
#include <utility>

#include "runtime/core/float_filter.hpp"
#include "runtime/senses/slack.hpp"

namespace sightline::inline senses {
namespace {

bool ranks_before(const Volume& a, const Volume& b) {
  const auto rank = [](const Volume& volume) {
    return std::tie(volume.kind, volume.factor, volume.min, volume.max, volume.reveal, volume.layer,
                    volume.name, volume.density, volume.see_out, volume.stops_touch);
  };
  return rank(a) < rank(b);
}

void add_concealing_boxes(std::span<const Volume> volumes, std::vector<Aabb>& boxes) {
  for (const Volume& volume : volumes) {
    if (volume.kind != VolumeKind::smoke && volume.kind != VolumeKind::hiding) continue;
    boxes.push_back({volume.min, volume.max});
  }
}

// How far the ends may move before the volume covers the line or, below 0, before it ceases to.
double gap_to_cover(const Volume& volume, Point eye, Point at) {
  const Aabb box{volume.min, volume.max};
  // Both ends may move straight towards the distance at which it reveals.
  const double reveal_gap = (static_cast<double>(first_beyond(volume.reveal).count) -
                             std::sqrt(approx_squared_length(at - eye))) /
                            2;
  const double gap = std::max(box.gap_to(volume.kind == VolumeKind::hiding ? at : eye, at),
                              reveal_gap - std::clamp(reveal_gap, -1.0, 1.0));
  return volume.see_out ? std::max(gap, -box.gap_to(eye, eye)) : gap;
}

}  // namespace

void VolumeSet::replace(std::span<const Volume> volumes, std::vector<Aabb>& changed) {
  std::vector<Volume> sorted(volumes.begin(), volumes.end());
  std::sort(sorted.begin(), sorted.end(), ranks_before);
  std::vector<Volume> differing;
  std::set_symmetric_difference(volumes_.begin(), volumes_.end(), sorted.begin(), sorted.end(),
                                std::back_inserter(differing), ranks_before);
  if (differing.empty()) return;
  add_concealing_boxes(differing, changed);
  volumes_ = std::move(sorted);

  std::vector<Aabb> boxes;
  for (const Volume& light : of_kind(VolumeKind::light)) boxes.push_back({light.min, light.max});
  lights_ = BoxTree(boxes);
  light_count_ = boxes.size();
  boxes.clear();
  add_concealing_boxes(volumes_, boxes);
  concealers_ = BoxTree(boxes);
  conceals_ = !boxes.empty();
}

std::span<const Volume> VolumeSet::of_kind(VolumeKind kind) const {
  const auto first = std::partition_point(volumes_.begin(), volumes_.end(),
                                          [&](const Volume& volume) { return volume.kind < kind; });
  return {first, std::partition_point(first, volumes_.end(),
                                      [&](const Volume& volume) { return volume.kind == kind; })};
}

Billionths VolumeSet::light_at(Point feet, Billionths otherwise) const {
  Billionths brightest{-1};
  lights_.for_each_meeting({feet, feet}, [&](std::uint32_t light) {
    brightest = std::max(brightest, volumes_[light].factor);
  });
  return brightest.count < 0 ? otherwise : brightest;
}

Concealment VolumeSet::concealment(Point eye, Point at,
                                   const std::vector<std::string>& ignores) const {
  constexpr Point padding{most_line_slack.count, most_line_slack.count, most_line_slack.count};
  constexpr auto most = static_cast<double>(most_line_slack.count);
  Aabb line{eye, eye};
  line.include(at);
  const Volume* first = nullptr;
  const Volume* first_thin = nullptr;
  double least_gap = most;
  std::int64_t lost = 0;
  concealers_.for_each_meeting({line.min - padding, line.max + padding}, [&](std::uint32_t index) {
    const Volume& volume = volumes_[light_count_ + index];
    if (std::find(ignores.begin(), ignores.end(), volume.layer) != ignores.end()) return;
    const double gap = gap_to_cover(volume, eye, at);
    // Any move may change a depth by much, where the line runs along a face.
    least_gap = std::min(least_gap, volume.density ? std::max(gap, 0.0) : gap);
    if (gap > 0 || (gap == 0 && !volume.covers(eye, at))) return;
    if (volume.density) {
      lost = std::min(billion, lost + volume.loss_over(volume.depth_along(eye, at)).count);
      if (first_thin == nullptr || &volume < first_thin) first_thin = &volume;
    } else if (first == nullptr ||
               (first->kind == volume.kind ? &volume < first : volume.kind > first->kind)) {
      first = &volume;
    }
  });
  if (first == nullptr && lost == billion) first = first_thin;
  return {first, std::min(std::abs(least_gap), most), {billion - lost}};
}

const Volume* VolumeSet::shelter(Point observer, Point target) const {
  const Volume* first = nullptr;
  concealers_.for_each_meeting({target, target}, [&](std::uint32_t index) {
    const Volume& volume = volumes_[light_count_ + index];
    if (!volume.stops_touch || volume.spares(observer)) return;
    if (first == nullptr || &volume < first) first = &volume;
  });
  return first;
}

}  // namespace sightline::inline senses
