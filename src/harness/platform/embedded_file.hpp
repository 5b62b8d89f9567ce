#pragma once

#include <span>
#include <string_view>

namespace sightline::inline platform {

// A file that cmake/embed_files.cmake has built into the program.
struct EmbeddedFile {
  std::string_view name;  // Its path from the embedded folder, with forward slashes.
  std::string_view bytes;
};

}  // namespace sightline::inline platform
