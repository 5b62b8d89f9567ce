#include "harness/platform/escaping.hpp"

#include <utf8.h>

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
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

std::string xml_characters(std::string_view bytes) {
  std::string text = as_utf8(bytes);
  const auto is_barred = [](unsigned char code) { return code < ' ' && code != '\n'; };
  std::replace_if(text.begin(), text.end(), is_barred, ' ');
  return escaped(text, {{"\xEF\xBF\xBE", " "}, {"\xEF\xBF\xBF", " "}});
}

std::string base64(std::string_view bytes) {
  namespace iterators = boost::archive::iterators;
  using Digits =
      iterators::base64_from_binary<iterators::transform_width<std::string_view::iterator, 6, 8>>;
  std::string text{Digits(bytes.begin()), Digits(bytes.end())};
  text.append((3 - bytes.size() % 3) % 3, '=');
  return text;
}

}  // namespace sightline::inline platform
