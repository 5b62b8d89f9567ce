// Pieces of JSON. Written here because a library would pass our exact decimals through doubles.
#pragma once

#include <string>
#include <string_view>

namespace sightline::inline platform {

std::string json_string(std::string_view text);

// "[a,b]", where `text_of` gives each item's JSON. Each item starts with `before_item`.
template <class Items, class TextOf>
std::string json_list(const Items& items, const TextOf& text_of,
                      std::string_view before_item = "") {
  std::string text = "[";
  for (const auto& item : items) {
    if (text.size() > 1) text += ',';
    text.append(before_item).append(text_of(item));
  }
  text += ']';
  return text;
}

}  // namespace sightline::inline platform
