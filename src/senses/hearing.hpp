#pragma once

#include <optional>

#include "senses/figure.hpp"
#include "senses/surroundings.hpp"

namespace sightline {

// A noise as it sounds on its tick.
struct Sound {
  Point at;
  Point mouth;  // Where the line ends that decides muffling.
  Billionths loudness;
  std::optional<NavLocation> on_navmesh;
};

struct Heard {
  const Ring* ring;
  Millimetres distance;
};

// How far a ring of this range reaches, rounded down, which keeps comparisons with it exact.
Micrometres ring_reach(Micrometres range, Billionths loudness, Billionths muffle = {billion});

std::optional<Heard> hear(const HearingPolicy& hearing, LayerFilter filter, const Figure& listener,
                          const Sound& sound, const Surroundings& surroundings,
                          NavScratch& scratch);

}  // namespace sightline
