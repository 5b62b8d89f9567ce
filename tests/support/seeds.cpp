#include "support/seeds.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <string>

namespace sightline {
namespace {

double seed_factor() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
  const char* text = std::getenv("SIGHTLINE_SEEDS");
  return text == nullptr ? 1 : std::stod(text);
}

}  // namespace

std::vector<std::uint64_t> seeds(std::uint64_t usual) {
  const double count = std::max(1.0, static_cast<double>(usual) * seed_factor());
  std::vector<std::uint64_t> all(static_cast<std::size_t>(count));
  std::iota(all.begin(), all.end(), std::uint64_t{1});
  return all;
}

bool has_usual_seeds() {
  return seed_factor() >= 1;
}

}  // namespace sightline
