#include "harness/suite/gaps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "harness/platform/files.hpp"
#include "loader/text/suggestion.hpp"

namespace sightline::inline suite {
namespace {

bool name_one_thing(const std::string& a, const std::string& b) {
  std::error_code absent;
  return a == b || std::filesystem::equivalent(path_from_utf8(a), path_from_utf8(b), absent);
}

}  // namespace

Acceptance::Acceptance(const std::vector<std::string>& values) {
  for (const std::string& value : values) {
    std::error_code absent;
    const bool is_file = std::filesystem::is_regular_file(path_from_utf8(value), absent);
    for (std::size_t start = 0; start <= value.size();) {
      const std::size_t end =
          is_file ? value.size() : std::min(value.find(',', start), value.size());
      start = std::min(end, value.find_first_not_of(' ', start));
      if (start == end) throw InputError("--accept: a name is empty");
      names_.push_back(value.substr(start, end - start));
      start = end + 1;
    }
  }
}

bool Acceptance::accepts(const Gap& gap) {
  offered_.insert(gap.names.begin(), gap.names.end());
  bool accepted = false;
  for (const std::string& name : names_) {
    const auto is_it = [&](const std::string& other) { return name_one_thing(name, other); };
    if (std::ranges::none_of(gap.names, is_it)) continue;
    matched_.insert(name);
    accepted = true;
  }
  return accepted;
}

void Acceptance::excuse(const std::function<bool(const std::string&)>& lies_elsewhere) {
  for (const std::string& name : names_) {
    if (lies_elsewhere(name)) matched_.insert(name);
  }
}

void Acceptance::require_all_matched() const {
  for (const std::string& name : names_) {
    if (matched_.contains(name)) continue;
    if (offered_.empty())
      throw InputError(fmt::format("--accept: nothing went unchecked, so remove '{}'", name));
    const std::vector<std::string_view> known(offered_.begin(), offered_.end());
    throw InputError("--accept names only what went unchecked: " +
                     unknown_name("name", name, known));
  }
}

}  // namespace sightline::inline suite
