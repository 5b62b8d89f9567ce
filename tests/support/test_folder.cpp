#include "support/test_folder.hpp"

#include <fstream>
#include <random>
#include <stdexcept>

namespace sightline {

namespace fs = std::filesystem;

TestFolder::TestFolder() : before_(fs::current_path()) {
  std::random_device random;
  do {
    path_ = fs::temp_directory_path() / ("sightline-test-" + std::to_string(random()));
  } while (!fs::create_directory(path_));
  fs::current_path(path_);
}

TestFolder::~TestFolder() {
  std::error_code ignored;
  fs::current_path(before_, ignored);
  fs::remove_all(path_, ignored);
}

void TestFolder::write(const fs::path& name, std::string_view text) {
  fs::create_directories(fs::absolute(name).parent_path());
  std::ofstream(name, std::ios::binary) << text;
}

std::string edited(std::string text, TextEdits edits) {
  for (const auto& [before, after] : edits) {
    const std::size_t at = text.find(before);
    if (at == std::string::npos) throw std::logic_error("not in the text: " + std::string(before));
    text.replace(at, before.size(), after);
  }
  return text;
}

}  // namespace sightline
