#include "harness/platform/yaml_writer.hpp"

#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <stdexcept>

namespace sightline::inline platform {
namespace {

// In bytes, with a guess at the punctuation.
std::size_t width_on_one_line(const Field& field) {
  std::size_t width = field.node().text.size() + 2;
  if (field.is_list()) {
    for (const Field& item : field.items()) width += width_on_one_line(item);
  } else if (field.is_map()) {
    for (const Field& entry : field.entries())
      width += entry.key().size() + 2 + width_on_one_line(entry);
  }
  return width;
}

YAML::EMITTER_MANIP style_of(YamlWriter::Layout layout) {
  return layout == YamlWriter::Layout::lines ? YAML::Block : YAML::Flow;
}

}  // namespace

YamlWriter::YamlWriter() : emitter_(std::make_unique<YAML::Emitter>()) {}

YamlWriter::~YamlWriter() = default;

YamlWriter& YamlWriter::comment(const std::string& lines) {
  if (!lines.empty()) *emitter_ << YAML::Comment(lines);
  return *this;
}

YamlWriter& YamlWriter::text(std::string_view scalar) {
  if (YamlNode{.text = scalar}.is_variable()) like_variables_.emplace(scalar);
  // The emitter leaves these bare, though LibYAML takes them for syntax or refuses them.
  const auto holds = [&](std::string_view part) { return scalar.find(part) < scalar.size(); };
  if (scalar == "<<" || scalar.starts_with(':') || scalar.starts_with('?') || holds(":?") ||
      holds("\x7f") || holds("\xe2\x80\xa8") || holds("\xe2\x80\xa9")) {
    *emitter_ << YAML::EscapeNonAscii << YAML::DoubleQuoted;
  }
  *emitter_ << std::string(scalar);
  return *this;
}

YamlWriter& YamlWriter::copy(const Field& field) {
  if (field.is_scalar()) return text(field.text());
  if (!field.is_list() && !field.is_map()) {
    *emitter_ << YAML::Null;
    return *this;
  }
  constexpr std::size_t widest = 80;
  const Layout layout = width_on_one_line(field) > widest ? Layout::lines : Layout::one_line;
  if (field.is_list()) {
    return list(layout, [&] {
      for (const Field& item : field.items()) copy(item);
    });
  }
  return map(layout, [&] {
    for (const Field& entry : field.entries()) text(entry.key()).copy(entry);
  });
}

YamlWriter& YamlWriter::map(Layout layout, const std::function<void()>& add_entries) {
  *emitter_ << style_of(layout) << YAML::BeginMap;
  add_entries();
  *emitter_ << YAML::EndMap;
  return *this;
}

YamlWriter& YamlWriter::list(Layout layout, const std::function<void()>& add_items) {
  *emitter_ << style_of(layout) << YAML::BeginSeq;
  add_items();
  *emitter_ << YAML::EndSeq;
  return *this;
}

std::string YamlWriter::str() const {
  if (!emitter_->good()) throw std::logic_error("cannot write YAML: " + emitter_->GetLastError());
  return {emitter_->c_str(), emitter_->size()};
}

std::string yaml_scalar(std::string_view text) {
  // As an item of a list, so that the text may stand inside brackets too.
  YamlWriter writer;
  const std::string list =
      writer.list(YamlWriter::Layout::one_line, [&] { writer.text(text); }).str();
  return list.substr(1, list.size() - 2);
}

}  // namespace sightline::inline platform
