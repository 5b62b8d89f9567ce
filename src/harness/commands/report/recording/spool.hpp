// Texts that wait on disk, so that memory does not grow with a page.
#pragma once

#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "harness/platform/temp_folder.hpp"

namespace sightline::inline cmd_report {

class Spool {
 public:
  Spool();

  // Returns the text's index.
  std::size_t add(std::string_view text);
  std::string text(std::size_t index);

  std::size_t count() const { return starts_.size() - 1; }
  std::size_t bytes() const { return starts_.back(); }

 private:
  void check() const;

  TempFolder folder_;
  std::fstream file_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace sightline::inline cmd_report
