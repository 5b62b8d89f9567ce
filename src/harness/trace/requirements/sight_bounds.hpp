// What one sight can do at its best and at its worst, and how two sights compare.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "runtime/policy/policy.hpp"

namespace sightline::inline trace {

// The limit as a measurement meets it: the last whole millimetre that is within it.
constexpr Micrometres whole_millimetres(Micrometres limit) {
  return {limit.count / thousand * thousand};
}
// The same for a lower limit, of a length or of a speed.
template <class Value>
constexpr Value first_measured(Value limit) {
  return {divide_up(limit.count, thousand) * thousand};
}

template <class Item>
bool lists(const std::vector<Item>& items, const std::type_identity_t<Item>& item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

// Where and how a target gives a sight its greatest gain. Each factor is taken at its own greatest.
struct Peak {
  Micrometres distance;
  Nanodegrees angle;
  Billionths light;
  MicrometresPerSecond speed;
  std::string stance;
  Millipoints gain;
  bool sees = false;
};

Peak peak_of(const SightPolicy& sight, std::optional<Micrometres> beyond = {});
// No sample that sees gains less, unless thin smoke dims it.
Millipoints least_gain(const SightPolicy& sight);
// `stand`, or another that `by_stance` does not list.
std::string unlisted_stance(const SightPolicy& sight);
// Whether any factor bears on its gain.
bool has_factors(const SightPolicy& sight);

// Whether its `lose_range` and `lose_fov` can be in force while it sees a detected target.
bool widens_on_detection(const SightPolicy& sight);

// Whether `wide` samples and sees whenever a sample of `narrow` sees, whatever the scenario.
bool sees_every_sample_of(const SightPolicy& wide, const SightPolicy& narrow, TickRate rate);
// Whether `next`, with no verdict of its own to widen it, sees all of a detected target that
// `sight` could see.
bool takes_over_from(SightPolicy next, SightPolicy sight, TickRate rate);

}  // namespace sightline::inline trace
