#include "harness/platform/escaping.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

namespace sightline::inline platform {

std::string as_utf8(std::string_view bytes) {
  // Older versions of the library throw at a sequence that the end cuts short.
  const std::string padded = std::string(bytes) + ' ';
  std::string text;
  utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(text));
  if (text.ends_with(' ')) text.pop_back();
  return text;
}

std::string escaped(std::string text, Escapes escapes) {
  for (const auto& [from, to] : escapes) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
      text.replace(at, from.size(), to);
    }
  }
  return text;
}

// XML has no way to write most control characters, U+FFFE or U+FFFF.
std::string xml_text(std::string_view bytes) {
  std::string text = as_utf8(bytes);
  const auto is_barred = [](unsigned char code) { return code < ' ' && code != '\n'; };
  std::replace_if(text.begin(), text.end(), is_barred, ' ');
  return escaped(text, {{"&", "&amp;"},
                        {"<", "&lt;"},
                        {">", "&gt;"},
                        {"\"", "&quot;"},
                        {"\xEF\xBF\xBE", " "},
                        {"\xEF\xBF\xBF", " "}});
}

}  // namespace sightline::inline platform
