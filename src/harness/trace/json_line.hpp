// One line of JSON Lines, read key by key. Every refusal names the line and the key.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/core/error.hpp"
#include "runtime/core/key.hpp"
#include "runtime/core/point.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline trace {

class JsonLine {
 public:
  // The text must be one JSON object.
  JsonLine(std::string_view text, Place place);

  [[noreturn]] void fail(const std::string& cause) const { throw InputError(place_, cause); }

  bool has(std::string_view key) const;

  // Each of these takes a key, which must be there.
  bool take_null(std::string_view key);  // Takes it only if it is null.
  std::string text(std::string_view key);
  bool boolean(std::string_view key);
  std::int64_t whole(std::string_view key, const Limits& limits);
  std::int64_t thousandths(std::string_view key);
  Billionths factor(std::string_view key);
  Nanoseconds time(std::string_view key);  // Written in seconds.
  Point position(std::string_view key);
  JsonLine object(std::string_view key);
  template <Worded Enum>
  Enum choice(std::string_view key) {
    return static_cast<Enum>(choice(key, all_words<Enum>));
  }
  template <Worded Enum>
  std::set<Enum> choices(std::string_view key) {
    std::set<Enum> values;
    for (const std::size_t index : choices(key, all_words<Enum>))
      values.insert(static_cast<Enum>(index));
    return values;
  }

  // Refuses a key that nobody took: what is not read could not be compared.
  void finish() const;

 private:
  JsonLine(std::shared_ptr<const nlohmann::json> object, Place place)
      : object_(std::move(object)), place_(std::move(place)) {}

  const nlohmann::json& take(std::string_view key);
  std::int64_t thousandths(std::string_view key, const nlohmann::json& value) const;
  std::size_t choice(std::string_view key, std::span<const std::string_view> words);
  std::vector<std::size_t> choices(std::string_view key, std::span<const std::string_view> words);
  std::size_t index_of(std::string_view key, const std::string& value,
                       std::span<const std::string_view> words) const;
  [[noreturn]] void fail_as_not(std::string_view key, std::string_view wanted) const;

  std::shared_ptr<const nlohmann::json> object_;
  Place place_;
  std::vector<std::string_view> taken_;
};

}  // namespace sightline::inline trace
