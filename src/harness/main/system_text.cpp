#include "harness/main/system_text.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace sightline {

std::vector<std::string> utf8_words(std::span<const SystemWord> words) {
  std::vector<std::string> converted;
  for (const std::filesystem::path word : words) {
    const std::u8string text = word.u8string();
    converted.emplace_back(text.begin(), text.end());
  }
  return converted;
}

#ifdef _WIN32

Utf8Console::Utf8Console() : earlier_code_page_(GetConsoleOutputCP()) {
  SetConsoleOutputCP(CP_UTF8);  // Fails harmlessly where there is no console.
}

Utf8Console::~Utf8Console() {
  SetConsoleOutputCP(earlier_code_page_);
}

#endif

}  // namespace sightline
