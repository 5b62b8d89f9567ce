#include "loader/text/suggestion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "runtime/core/text.hpp"

namespace sightline::inline loader {
namespace {

constexpr std::size_t longest_compared = 60;
constexpr std::size_t most_listed = 20;

char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

// Insertions, deletions, replacements and swaps of neighbours; case is free.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& edits = table[i][j];
      edits = i + j;
      if (i == 0 || j == 0) continue;
      const std::size_t replace =
          table[i - 1][j - 1] + (lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1);
      edits = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1, replace});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        edits = std::min(edits, table[i - 2][j - 2] + 1);
      }
    }
  }
  return table[a.size()][b.size()];
}

// With a line feed for each accented Latin letter, whether it is one character or several.
std::string with_accents_marked(std::string_view name) {
  std::string marked;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const auto byte = static_cast<unsigned char>(name[at]);
    if (byte == 0xCC && !marked.empty()) {
      marked.back() = '\n';
      ++at;
    } else if (byte >= 0xC3 && byte <= 0xC5) {
      marked += '\n';
      ++at;
    } else {
      marked += name[at];
    }
  }
  return marked;
}

bool differ_in_unicode_form(std::string_view a, std::string_view b) {
  const auto combines = [](std::string_view name) { return name.find('\xCC') < name.size(); };
  return combines(a) != combines(b) && with_accents_marked(a) == with_accents_marked(b);
}

}  // namespace

std::string unknown_name(std::string_view kind, std::string_view text,
                         std::span<const std::string_view> known) {
  const std::string start = fmt::format("unknown {} '{:.60}'; ", kind, text);
  std::string_view nearest;
  std::size_t fewest = text.size() / 3 + 2;
  for (const std::string_view name : known) {
    if (differ_in_unicode_form(text, name)) {
      return start + fmt::format(
                         "it looks like '{}', but one of the two stores its accents as separate "
                         "characters; retype both",
                         name);
    }
    const std::size_t edits =
        edits_between(text.substr(0, longest_compared), name.substr(0, longest_compared));
    if (edits >= fewest || edits >= std::max(text.size(), name.size())) continue;
    nearest = name;
    fewest = edits;
  }
  if (!nearest.empty()) return start + fmt::format("did you mean '{}'?", nearest);
  if (known.empty()) return start + "there is none";
  if (known.size() > most_listed)
    return start + "use " + join_words(known.first(most_listed)) + ", ...";
  return start + "use " + join_words(known, " or ");
}

}  // namespace sightline::inline loader
