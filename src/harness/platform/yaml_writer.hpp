// Writes YAML with yaml-cpp's emitter, whose headers stay out of the rest of the program.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "loader/yaml/field.hpp"

namespace YAML {  // NOLINT(readability-identifier-naming)
class Emitter;
}

namespace sightline::inline platform {

// In a map, what is added is a key and a value by turns.
class YamlWriter {
 public:
  // All that lies inside a collection on one line is on that line too.
  enum class Layout : std::uint8_t { lines, one_line };

  YamlWriter();
  ~YamlWriter();

  // It may have several lines.
  YamlWriter& comment(const std::string& lines);
  YamlWriter& text(std::string_view scalar);
  // A value of a file, with `$name` filled in.
  YamlWriter& copy(const Field& field);
  YamlWriter& map(Layout layout, const std::function<void()>& add_entries);
  YamlWriter& list(Layout layout, const std::function<void()>& add_items);

  YamlWriter& entry(std::string_view key, std::string_view scalar) {
    return text(key).text(scalar);
  }
  // On one line.
  template <class Items, class TextOf>
  YamlWriter& list_of(const Items& items, const TextOf& text_of) {
    return list(Layout::one_line, [&] {
      for (const auto& item : items) text(text_of(item));
    });
  }

  // The scalars so far that a scenario's reader would take for `$name`.
  const std::set<std::string>& like_variables() const { return like_variables_; }
  // With no line break at its end.
  std::string str() const;

 private:
  std::unique_ptr<YAML::Emitter> emitter_;
  std::set<std::string> like_variables_;
};

// For a message or a `--set` value: quoted only where it must be.
std::string yaml_scalar(std::string_view text);

}  // namespace sightline::inline platform
