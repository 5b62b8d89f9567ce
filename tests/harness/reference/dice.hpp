// Seeded choices, and YAML's flow style. Choices are made inside braced lists or one to a
// statement, because only there does C++ fix their order: a seed means the same to every compiler.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/core/decimal.hpp"
#include "runtime/core/random.hpp"

namespace sightline::generated {

using Text = std::string;
using Entries = std::vector<std::pair<Text, Text>>;

// An empty item is left out.
inline Text joined(const std::vector<Text>& items) {
  Text text;
  for (const Text& item : items) {
    if (!item.empty()) text += (text.empty() ? "" : ", ") + item;
  }
  return text;
}

inline Text list(const std::vector<Text>& items) {
  return "[" + joined(items) + "]";
}

inline Entries operator+(Entries entries, const Entries& more) {
  entries.insert(entries.end(), more.begin(), more.end());
  return entries;
}

// An entry with an empty value is left out.
inline Text mapping(const Entries& entries) {
  std::vector<Text> items;
  for (const auto& [key, value] : entries) {
    if (!value.empty()) items.emplace_back(key).append(": ").append(value);
  }
  return "{" + joined(items) + "}";
}

inline Text thousandths(std::int64_t count) {
  return decimal_text(count, 3);
}

class Dice : public Random {
 public:
  // `order` decides the order in which things are written, and nothing else.
  Dice(std::uint64_t seed, std::uint64_t order)
      : Random(seed), order_(order), mask_(next()), eighths_(among({1U, 4U, 8U, 8U})) {}

  template <class Value>
  Value among(std::initializer_list<Value> values) {
    return values.begin()[between(0, std::ssize(values) - 1)];
  }
  Text pick(std::initializer_list<std::string_view> texts) { return Text(among(texts)); }
  Text pick_from(const std::vector<Text>& texts) {
    return texts[static_cast<std::size_t>(between(0, std::ssize(texts) - 1))];
  }
  Text once_in(std::int64_t tries, const Text& text) { return one_in(tries) ? text : ""; }

  // A seed leaves some keys out everywhere, since the runtime's shortcuts depend on what is absent.
  bool uses(std::string_view key) const {
    std::uint64_t hash = mask_;
    for (const char letter : key) hash = Random(hash + static_cast<unsigned char>(letter)).next();
    return hash % 8 < eighths_;
  }
  Entries those_used(Entries entries) const {
    std::erase_if(entries, [&](const auto& entry) { return !uses(entry.first); });
    return entries;
  }

  template <class Item>
  std::vector<Item> in_any_order(std::vector<Item> items) {
    return shuffled(std::move(items), order_);
  }
  std::vector<Text> permutation(std::vector<Text> items) {
    return shuffled(std::move(items), *this);
  }

 private:
  template <class Item>
  static std::vector<Item> shuffled(std::vector<Item> items, Random& random) {
    for (std::size_t count = items.size(); count > 1; --count) {
      std::swap(items[count - 1], items[static_cast<std::size_t>(random.next() % count)]);
    }
    return items;
  }

  Random order_;
  std::uint64_t mask_;
  unsigned eighths_;  // Of the keys, that are used.
};

}  // namespace sightline::generated
