#include "harness/scenario/file/typo.hpp"

#include <utf8.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <string>

namespace sightline::inline scenario {
namespace {

bool in_range(char32_t letter, char32_t first, char32_t last) {
  return letter >= first && letter <= last;
}

struct Spelling {
  std::u32string letters;  // In lower case, without separators and combining accents.
  std::u32string labels;   // Its digits and lone letters, which tell the members of a series apart.

  explicit Spelling(std::string_view name) {
    std::u32string text = U" ";
    utf8::utf8to32(name.begin(), name.end(), std::back_inserter(text));
    for (char32_t& letter : text)
      letter -= in_range(letter, 0xFF01, 0xFF5E) ? 0xFEE0 : 0;  // Full width.
    const auto is_word = [](char32_t one) { return in_range(one, 'a', 'z') || one > 0x7F; };
    for (std::size_t at = 1; at < text.size(); ++at) {
      const bool is_capital = in_range(text[at], 'A', 'Z');
      const char32_t letter = is_capital ? text[at] - 'A' + 'a' : text[at];
      if (std::u32string_view(U" _-.\u00a0\u200b\ufeff").find(letter) !=
              std::u32string_view::npos ||
          in_range(letter, 0x300, 0x36F)) {
        continue;
      }
      const bool follows_capital = in_range(text[at - 1], 'A', 'Z');
      const bool starts_word = !follows_capital && (is_capital || !is_word(text[at - 1]));
      const bool ends_word = !is_word(text[at + 1]) && !in_range(text[at + 1], 'A', 'Z');
      if (in_range(letter, '0', '9') || (starts_word && ends_word)) labels += letter;
      letters += letter;
    }
  }
};

// An accented Latin letter may stand for any.
bool is_same_letter(char32_t a, char32_t b) {
  return a == b || in_range(a, 0xC0, 0x24F) || in_range(b, 0xC0, 0x24F);
}

bool are_confused(char32_t a, char32_t b) {
  for (const std::u32string_view alike : {U"aeiouy", U"cksz"}) {
    if (alike.find(a) < alike.size() && alike.find(b) < alike.size()) return true;
  }
  // In rows of eleven, each half a key to the right of the one above.
  constexpr std::u32string_view keys = U"qwertyuiop asdfghjkl  zxcvbnm";
  if (keys.find(a) >= keys.size() || keys.find(b) >= keys.size()) return false;
  const int apart = std::abs(static_cast<int>(keys.find(a)) - static_cast<int>(keys.find(b)));
  return apart == 1 || apart == 10 || apart == 11;
}

}  // namespace

bool differ_by_a_typo(std::string_view one, std::string_view other) {
  if (one == other) return false;
  const Spelling first(one);
  const Spelling second(other);
  if (first.letters == second.letters) return true;
  std::u32string_view shorter = first.letters;
  std::u32string_view longer = second.letters;
  if (shorter.size() > longer.size()) std::swap(shorter, longer);
  // Any two short words are close.
  if (longer.size() < 4 || first.labels != second.labels) return false;

  while (!shorter.empty() && is_same_letter(shorter.front(), longer.front())) {
    shorter.remove_prefix(1);
    longer.remove_prefix(1);
  }
  if (shorter.empty() && (longer == U"es" || longer == U"ed" || longer == U"ing")) return true;
  while (!shorter.empty() && is_same_letter(shorter.back(), longer.back())) {
    shorter.remove_suffix(1);
    longer.remove_suffix(1);
  }
  if (shorter.empty()) return longer.size() <= 1;
  if (longer.size() == 1) return are_confused(shorter[0], longer[0]);
  return longer.size() == 2 && std::ranges::is_permutation(shorter, longer);
}

}  // namespace sightline::inline scenario
