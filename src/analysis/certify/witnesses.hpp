#pragma once

#include "analysis/certify/workshop.hpp"

namespace sightline {

// A small scene in which a requirement is broken, and the promise as an entry of `expect`.
struct Witness {
  Scene scene;
  std::string expectation;
};

std::optional<Witness> find_witness(const Workshop& shop, const Requirement& requirement);

}  // namespace sightline
