#include "runtime/core/error.hpp"

#include <utility>

namespace sightline::inline core {

std::string to_string(const Place& place) {
  std::string text = place.file;
  for (const int number : {place.line, place.column}) {
    if (number > 0) text.append(":").append(std::to_string(number));
  }
  return text;
}

InputError::InputError(Place place, const std::string& cause)
    : std::runtime_error(place.file.empty() ? cause : to_string(place) + ": " + cause),
      place_(std::move(place)),
      cause_(cause) {}

}  // namespace sightline::inline core
