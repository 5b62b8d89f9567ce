// What a command did not check. Each such gap fails the command, unless --accept names it.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/core/error.hpp"

namespace sightline::inline suite {

// For events that one side lacks, but which a tolerance may have moved past the end.
inline constexpr std::string_view run_end_gap = "run-end";
// For a command that covers perception alone.
inline constexpr std::string_view behavior_gap = "behavior";

struct Gap {
  std::vector<std::string> names;  // Words or files, of which any accepts it. The first is advised.
  Place place;
  std::string cause;
  std::string fix;  // How to have it checked, if the cause does not say.
};

// The values of --accept.
class Acceptance {
 public:
  Acceptance() = default;
  // A value is a file, or else names between commas.
  explicit Acceptance(const std::vector<std::string>& values);

  // Also notes which names have matched.
  bool accepts(const Gap& gap);

  // Names that may match in a part of the suite that was not run.
  void excuse(const std::function<bool(const std::string& name)>& lies_elsewhere);

  // Throws an InputError for a name that has neither matched nor been excused.
  void require_all_matched() const;

 private:
  std::vector<std::string> names_;
  std::set<std::string> matched_;
  std::set<std::string> offered_;
};

}  // namespace sightline::inline suite
