#include "senses/surroundings.hpp"

#include <algorithm>
#include <utility>

namespace sightline {

Surroundings::Surroundings(Level level) : level_(std::move(level)) {
  const std::size_t objects = level_.collision ? level_.collision->mesh().objects.size() : 0;
  filters_.push_back({{}, std::vector<std::uint8_t>(objects)});
}

LayerFilter Surroundings::filter_ignoring(const std::vector<std::string>& layers) {
  for (LayerFilter known = 0; known < filters_.size(); ++known) {
    if (filters_[known].ignores == layers) return known;
  }
  Filter filter{layers, filters_[every_layer].passable};
  for (std::uint32_t object = 0; object < filter.passable.size(); ++object) {
    if (ignores(filter, object)) filter.passable[object] = 1;
  }
  filters_.push_back(std::move(filter));
  return static_cast<LayerFilter>(filters_.size() - 1);
}

void Surroundings::set_present(std::uint32_t object, bool present) {
  for (Filter& filter : filters_) {
    filter.passable[object] = !present || ignores(filter, object) ? 1 : 0;
  }
}

bool Surroundings::blocked(Point from, Point to, LayerFilter filter) const {
  return (level_.collision && level_.collision->blocked(from, to, passable(filter))) ||
         (level_.ray_is_blocked && level_.ray_is_blocked(from, to, filters_[filter].ignores));
}

LineProbe Surroundings::probe(Point from, Point to, LayerFilter filter, ProbeHint& hint) const {
  // A game's level may change at any time, so its verdicts have no slack.
  if (level_.ray_is_blocked) return {blocked(from, to, filter), {}};
  if (!level_.collision) return {false, max_coordinate};
  return level_.collision->probe(from, to, passable(filter), hint);
}

bool Surroundings::ignores(const Filter& filter, std::uint32_t object) const {
  const std::string& layer = level_.collision->mesh().objects[object].layer;
  return std::find(filter.ignores.begin(), filter.ignores.end(), layer) != filter.ignores.end();
}

}  // namespace sightline
