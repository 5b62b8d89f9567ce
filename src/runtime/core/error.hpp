#pragma once

#include <stdexcept>
#include <string>

namespace sightline::inline core {

// A place in an input. Lines and columns count from 1; 0 means that there is none.
struct Place {
  std::string file;
  int line = 0;
  int column = 0;
};

// "file:line:column", without the parts that are absent.
std::string to_string(const Place& place);

// The user's input or usage is wrong. Its text is "place: cause".
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& cause) : InputError({}, cause) {}
  InputError(Place place, const std::string& cause);

  const Place& place() const { return place_; }
  const std::string& cause() const { return cause_; }

 private:
  Place place_;
  std::string cause_;
};

// Runs `work`. An InputError of it that names no line is given the place of the key that led there.
template <class Work>
auto blaming(const Place& place, const std::string& key, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    if (error.place().line > 0 || place.file.empty()) throw;
    throw InputError(place, key + ": " + error.what());
  }
}

}  // namespace sightline::inline core
