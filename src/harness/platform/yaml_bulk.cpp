#include "harness/platform/yaml_bulk.hpp"

#ifdef SIGHTLINE_WITH_LIBYAML
#include <yaml.h>

namespace sightline::inline platform {
namespace {

using Kind = YamlNode::Kind;

class Parser {
 public:
  explicit Parser(const std::string& text) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()),
                                 text.size());
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  // Null after an error.
  const yaml_event_t* next() {
    yaml_event_delete(&event_);
    return yaml_parser_parse(&parser_, &event_) != 0 ? &event_ : nullptr;
  }

 private:
  yaml_parser_t parser_{};
  yaml_event_t event_{};
};

// False if the event is one that this reader leaves alone.
bool build(const yaml_event_t& event, YamlTree& tree, YamlTreeBuilder& builder) {
  const auto is_bare = [](const auto& data) {
    return data.anchor == nullptr && data.tag == nullptr;
  };
  YamlNode node{.line = static_cast<int>(event.start_mark.line + 1),
                .column = static_cast<int>(event.start_mark.column + 1)};
  switch (event.type) {
    case YAML_SCALAR_EVENT: {
      const auto& scalar = event.data.scalar;
      const std::string_view text(reinterpret_cast<const char*>(scalar.value), scalar.length);
      node.quoted = scalar.style != YAML_PLAIN_SCALAR_STYLE;
      if (node.quoted ||
          !(text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL")) {
        node.kind = Kind::scalar;
        node.text = text;
      }
      builder.append(tree.add(node));
      return is_bare(scalar);
    }
    case YAML_SEQUENCE_START_EVENT:
      node.kind = Kind::list;
      builder.open(node);
      return is_bare(event.data.sequence_start);
    case YAML_MAPPING_START_EVENT:
      node.kind = Kind::map;
      builder.open(node);
      return is_bare(event.data.mapping_start);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
      builder.close();
      return true;
    default:
      return event.type != YAML_ALIAS_EVENT;
  }
}

}  // namespace

std::unique_ptr<YamlTree> parse_bulk_yaml(const std::string& text, const std::string& file) {
  // LibYAML alone ends a line at these.
  for (const char* separator : {"\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9"}) {
    if (text.find(separator) != std::string::npos) return nullptr;
  }
  auto tree = std::make_unique<YamlTree>(file);
  YamlTreeBuilder builder(*tree, text.size());
  Parser parser(text);
  int documents = 0;
  while (const yaml_event_t* event = parser.next()) {
    if (event->type == YAML_STREAM_END_EVENT) return tree;
    if (event->type == YAML_DOCUMENT_START_EVENT && ++documents > 1) break;
    if (!build(*event, *tree, builder)) break;
  }
  return nullptr;
}

}  // namespace sightline::inline platform

#else

std::unique_ptr<sightline::YamlTree> sightline::parse_bulk_yaml(const std::string& /*text*/,
                                                                const std::string& /*file*/) {
  return nullptr;
}

#endif
