#include "support/test_folder.hpp"

#include <fstream>
#include <stdexcept>

namespace sightline {

namespace fs = std::filesystem;

TestFolder::TestFolder() : before_(fs::current_path()) {
  fs::current_path(folder_.path());
}

TestFolder::~TestFolder() {
  std::error_code ignored;
  fs::current_path(before_, ignored);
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
