// JSON Schemas of the files that people type, for their editors.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace sightline::inline cmd_schema {

enum class FileKind : std::uint8_t { scenario, policy, requirements, project };
constexpr auto words_of(FileKind) {
  return std::array<std::string_view, 4>{"scenario", "policy", "requirements", "project"};
}

// It knows keys, forms and ranges, but not what one value asks of another.
std::string schema_of(FileKind kind);

}  // namespace sightline::inline cmd_schema
