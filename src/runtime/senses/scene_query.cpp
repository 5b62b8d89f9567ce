#include "runtime/senses/scene_query.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace sightline::inline senses {

bool Volume::touches(Point from, Point to) const {
  // The part of the segment that lies between each pair of faces so far, as fractions of it.
  struct Fraction {
    std::int64_t above;
    std::int64_t below;

    bool operator<(const Fraction& other) const {
      return Int128{above} * other.below < Int128{other.above} * below;
    }
  };
  Fraction enters{0, 1};
  Fraction leaves{1, 1};
  for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
    const auto [least, most] = std::minmax(from.*axis, to.*axis);
    if (most < min.*axis || least > max.*axis) return false;
    if (least == most) continue;
    const bool rises = to.*axis > from.*axis;
    const std::int64_t first = rises ? min.*axis - least : most - max.*axis;
    enters = std::max(enters, {first, most - least});
    leaves = std::min(leaves, {first + max.*axis - min.*axis, most - least});
  }
  return !(leaves < enters);
}

SceneQuery::SceneQuery(Level level) : level_(std::move(level)) {
  const std::size_t objects = level_.collision ? level_.collision->mesh().objects.size() : 0;
  filters_.push_back({{}, std::vector<std::uint8_t>(objects)});
}

LayerFilter SceneQuery::filter_ignoring(const std::vector<std::string>& layers) {
  for (LayerFilter known = 0; known < filters_.size(); ++known) {
    if (filters_[known].ignores == layers) return known;
  }
  Filter filter = filters_[every_layer];
  filter.ignores = layers;
  for (std::uint32_t object = 0; object < filter.passable.size(); ++object) {
    if (ignores(filter, object)) filter.set_passable(object, true);
  }
  filters_.push_back(std::move(filter));
  return static_cast<LayerFilter>(filters_.size() - 1);
}

void SceneQuery::set_present(std::uint32_t object, bool present) {
  for (Filter& filter : filters_) {
    filter.set_passable(object, !present || ignores(filter, object));
  }
}

void SceneQuery::set_volumes(std::span<const Volume> volumes) {
  volumes_.assign(volumes.begin(), volumes.end());
  const auto rank = [](const Volume& volume) {
    return std::tie(volume.kind, volume.factor, volume.min, volume.max, volume.reveal, volume.layer,
                    volume.name);
  };
  std::sort(volumes_.begin(), volumes_.end(),
            [&](const Volume& a, const Volume& b) { return rank(a) < rank(b); });
  conceals_ =
      !this->volumes(VolumeKind::smoke).empty() || !this->volumes(VolumeKind::hiding).empty();
}

std::span<const Volume> SceneQuery::volumes(VolumeKind kind) const {
  const auto first = std::partition_point(volumes_.begin(), volumes_.end(),
                                          [&](const Volume& volume) { return volume.kind < kind; });
  return {first, std::partition_point(first, volumes_.end(),
                                      [&](const Volume& volume) { return volume.kind == kind; })};
}

Billionths SceneQuery::light_at(Point feet, Billionths otherwise) const {
  const std::span lights = volumes(VolumeKind::light);
  const auto brightest = std::find_if(lights.rbegin(), lights.rend(),
                                      [&](const Volume& light) { return light.contains(feet); });
  return brightest == lights.rend() ? otherwise : brightest->factor;
}

bool SceneQuery::blocked(Point from, Point to, LayerFilter filter) const {
  return (level_.collision && level_.collision->blocked(from, to, passable(filter))) ||
         (level_.ray_is_blocked && level_.ray_is_blocked(from, to, filters_[filter].ignores));
}

LineProbe SceneQuery::probe(Point from, Point to, LayerFilter filter, ProbeHint& hint) const {
  // A game's level may change at any time, so its verdicts have no slack.
  if (level_.ray_is_blocked) return {blocked(from, to, filter), {}};
  if (!level_.collision) return {false, max_coordinate};
  return level_.collision->probe(from, to, passable(filter), hint);
}

void SceneQuery::Filter::set_passable(std::uint32_t object, bool is_passable) {
  passable_count -= passable[object];
  passable[object] = is_passable ? 1 : 0;
  passable_count += passable[object];
}

bool SceneQuery::ignores(const Filter& filter, std::uint32_t object) const {
  const std::string& layer = level_.collision->mesh().objects[object].layer;
  return std::find(filter.ignores.begin(), filter.ignores.end(), layer) != filter.ignores.end();
}

}  // namespace sightline::inline senses
