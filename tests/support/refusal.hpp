// Checks on the place and the cause with which bad input is refused.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "support/test_folder.hpp"

namespace sightline {

inline std::string edited(std::string text, std::string_view old, std::string_view replacement) {
  return edited(std::move(text), {{old, replacement}});
}

// Checks that `read` throws an InputError at the last `marker` in the text, with `cause` in its
// own.
void check_refusal(const std::function<void(const std::string&)>& read, const std::string& text,
                   std::string_view marker, std::string_view cause);

}  // namespace sightline
