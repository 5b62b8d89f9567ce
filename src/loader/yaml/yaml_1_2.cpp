#include "loader/yaml/yaml_1_2.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <iterator>
#include <optional>
#include <utility>

namespace sightline::inline loader {
namespace {

struct StandIn {
  std::string_view original;
  std::string_view replacement;  // U+FDD0 and on, which Unicode keeps for such inner uses.
};

constexpr StandIn colon{":", "\xEF\xB7\x90"};
constexpr StandIn backslash{"\\", "\xEF\xB7\x91"};
constexpr std::array<StandIn, 5> stand_ins{{colon,
                                            backslash,
                                            {"\xC2\x85", "\xEF\xB7\x92"},
                                            {"\xE2\x80\xA8", "\xEF\xB7\x93"},
                                            {"\xE2\x80\xA9", "\xEF\xB7\x94"}}};

// The character whose halves start the text, where `escape` stands for a backslash.
std::optional<char32_t> escaped_pair(std::string_view text, std::string_view escape) {
  char32_t bits = 0;
  for (const unsigned first : {0xD800U, 0xDC00U}) {
    const std::size_t end = escape.size() + 5;
    if (text.size() < end || !text.starts_with(escape) || text[end - 5] != 'u') return std::nullopt;
    unsigned half = 0;
    std::from_chars(text.data() + end - 4, text.data() + end, half, 16);
    if (half < first || half >= first + 0x400) return std::nullopt;
    bits = bits << 10U | (half - first);
    text.remove_prefix(end);
  }
  return 0x10000 + bits;
}

void replace_blank_tabs(std::string& text) {
  for (std::size_t tab = 0; (tab = text.find('\t', tab)) != std::string::npos;) {
    const std::size_t line = text.rfind('\n', tab) + 1;
    const std::size_t end = std::min(text.find_first_not_of(" \t-", line), text.size());
    const bool is_blank = end == text.size() || text[end] == '\n' || text[end] == '#';
    const std::size_t from = is_blank ? line : text.find_first_not_of(" \t", line);
    std::replace(text.data() + from, text.data() + end, '\t', ' ');
    tab = text.find('\n', tab);
  }
}

bool ends_bare_key(std::string_view text, std::size_t at) {
  return at > 0 && at + 1 < text.size() && (text[at + 1] == ',' || text[at + 1] == '}') &&
         std::string_view(" \t\n\"']}").find(text[at - 1]) == std::string_view::npos;
}

}  // namespace

Yaml11Text::Yaml11Text(std::string text) {
  replace_blank_tabs(text);
  std::size_t done = 0;
  const auto replace = [&](std::size_t at, const StandIn& stand_in) {
    text_.append(text, done, at - done).append(stand_in.replacement);
    done = at + stand_in.original.size();
    has_stand_ins_ = true;
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == ':') {
      if (ends_bare_key(text, at)) replace(at, colon);
    } else if (letter == '\\' && escaped_pair(std::string_view(text).substr(at), "\\")) {
      replace(at, backslash);
      replace(at += 6, backslash);
    } else if (letter == '\\') {
      if (text[at + 1] == '\\') ++at;
    } else if (letter == '\xC2' || letter == '\xE2') {
      for (const StandIn& one : stand_ins) {
        if (std::string_view(text).substr(at).starts_with(one.original)) replace(at, one);
      }
    }
  }
  if (has_stand_ins_) {
    text_.append(text, done);
  } else {
    text_ = std::move(text);
  }
}

std::string_view Yaml11Text::restored(std::string_view scalar, bool double_quoted,
                                      bool is_bare_flow_key, std::string& scratch) const {
  if (!has_stand_ins_) return scalar;
  if (is_bare_flow_key && scalar.ends_with(colon.replacement))
    scalar.remove_suffix(colon.replacement.size());
  scratch.clear();
  while (!scalar.empty()) {
    const auto found = std::find_if(stand_ins.begin(), stand_ins.end(), [&](const StandIn& one) {
      return scalar.starts_with(one.replacement);
    });
    const std::optional<char32_t> pair = escaped_pair(scalar, backslash.replacement);
    if (pair && double_quoted) {
      utf8::append(*pair, std::back_inserter(scratch));
      scalar.remove_prefix(2 * (backslash.replacement.size() + 5));
    } else {
      const bool stands_in = found != stand_ins.end();
      scratch += stands_in ? found->original : scalar.substr(0, 1);
      scalar.remove_prefix(stands_in ? found->replacement.size() : 1);
    }
  }
  return scratch;
}

}  // namespace sightline::inline loader
