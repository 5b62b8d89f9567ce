#include "harness/platform/shell_word.hpp"

#include <string_view>

namespace sightline::inline platform {

std::string shell_word(const std::string& text) {
#ifdef _WIN32
  // cmd knows no single quotes. Both it and PowerShell take a doubled quote as one.
  constexpr std::string_view special = " !\"#$%&'()*,;<=>?@[]^`{|}";
  constexpr char quote = '"';
  constexpr std::string_view inner_quote = R"("")";
#else
  constexpr std::string_view special = " !\"#$&'()*;<>?[\\]^`{|}~";
  constexpr char quote = '\'';
  constexpr std::string_view inner_quote = R"('\'')";
#endif
  if (!text.empty() && text.find_first_of(special) == std::string::npos) return text;
  std::string quoted(1, quote);
  for (const char& letter : text) {
    quoted += letter == quote ? inner_quote : std::string_view(&letter, 1);
  }
  return quoted + quote;
}

}  // namespace sightline::inline platform
