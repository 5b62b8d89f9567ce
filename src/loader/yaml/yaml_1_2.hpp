// LibYAML reads YAML 1.1, less a few forms. Editors and JSON writers follow 1.2, which also allows:
// - tabs on a blank line, before a comment and after a list's dash;
// - U+0085, U+2028 and U+2029 as ordinary characters;
// - a character escaped as two halves, "\ud83d\udea8";
// - a key with no value just before a comma or a brace, {a:, b:}.
#pragma once

#include <string>
#include <string_view>

namespace sightline::inline loader {

// A text with each of those replaced, character for character, so that every place stays the same.
class Yaml11Text {
 public:
  explicit Yaml11Text(std::string text);

  const std::string& str() const { return text_; }
  // A scalar of this text as it is in the original. The result may lie in `scratch`.
  std::string_view restored(std::string_view scalar, bool double_quoted, bool is_bare_flow_key,
                            std::string& scratch) const;

 private:
  std::string text_;
  bool has_stand_ins_ = false;
};

}  // namespace sightline::inline loader
