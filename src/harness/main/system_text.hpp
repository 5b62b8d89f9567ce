// The program speaks UTF-8. Windows must be asked to, for arguments and for its console.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace sightline {

// What the system hands to a program: UTF-16 on Windows, bytes elsewhere.
using SystemWord = std::filesystem::path::value_type*;

std::vector<std::string> utf8_words(std::span<const SystemWord> words);

// While one lives, the console shows output as UTF-8. The shell shares that console.
class Utf8Console {
 public:
#ifdef _WIN32
  Utf8Console();
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;
  ~Utf8Console();

 private:
  unsigned earlier_code_page_;
#endif
};

}  // namespace sightline
