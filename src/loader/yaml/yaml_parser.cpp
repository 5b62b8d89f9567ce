// Feeds LibYAML's events to our own tree.
#include "loader/yaml/yaml_parser.hpp"

#include <fmt/format.h>
#include <yaml.h>

#include <map>
#include <new>

#include "loader/text/text_encoding.hpp"
#include "loader/yaml/yaml_1_2.hpp"
#include "loader/yaml/yaml_syntax_error.hpp"

namespace sightline::inline loader {
namespace {

using Kind = YamlNode::Kind;

std::string_view view_of(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

class EventReader {
 public:
  EventReader(const Yaml11Text& text, YamlTree& tree)
      : text_(text), tree_(tree), builder_(tree, text.str().size()) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const yaml_char_t*>(text.str().data()),
                                 text.str().size());
  }
  EventReader(const EventReader&) = delete;
  EventReader& operator=(const EventReader&) = delete;
  ~EventReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  void read() {
    while (event_.type != YAML_STREAM_END_EVENT) {
      yaml_event_delete(&event_);
      if (yaml_parser_parse(&parser_, &event_) == 0) {
        const bool in_brackets = !open_.empty() && open_.back().is_flow;
        throw yaml_syntax_error(parser_, in_brackets ? &open_.back().node : nullptr, text_.str(),
                                tree_.file());
      }
      take({.line = static_cast<int>(event_.start_mark.line + 1),
            .column = static_cast<int>(event_.start_mark.column + 1)});
    }
  }

 private:
  struct Collection {
    YamlNode node;
    std::string anchor;
    bool is_flow;
  };

  void take(const YamlNode& node) {
    const auto& data = event_.data;
    switch (event_.type) {
      case YAML_DOCUMENT_START_EVENT:
        if (started_) tree_.fail(node, "a second document or stray text follows the first");
        started_ = true;
        return;
      case YAML_SCALAR_EVENT:
        return add_scalar(node);
      case YAML_ALIAS_EVENT:
        return add_alias(node, view_of(data.alias.anchor));
      case YAML_SEQUENCE_START_EVENT:
        return open(node, Kind::list, data.sequence_start, YAML_FLOW_SEQUENCE_STYLE);
      case YAML_MAPPING_START_EVENT:
        return open(node, Kind::map, data.mapping_start, YAML_FLOW_MAPPING_STYLE);
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT:
        name(open_.back().anchor, &builder_.close());
        return open_.pop_back();
      default:
        return;
    }
  }

  void add_scalar(YamlNode node) {
    const auto& scalar = event_.data.scalar;
    if (view_of(scalar.tag) != YAML_STR_TAG) check_untagged(node, view_of(scalar.tag));
    node.quoted = scalar.style != YAML_PLAIN_SCALAR_STYLE || scalar.tag != nullptr;
    const std::string_view text =
        text_.restored({reinterpret_cast<const char*>(scalar.value), scalar.length},
                       scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE,
                       !node.quoted && builder_.wants_key() && open_.back().is_flow, scratch_);
    const bool is_null =
        text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL";
    if (node.quoted || !is_null) {
      node.kind = Kind::scalar;
      node.text = text;
    }
    const YamlNode& kept = tree_.add(node);
    builder_.append(kept);
    name(view_of(scalar.anchor), &kept);
  }

  void add_alias(const YamlNode& at, std::string_view anchor) {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      tree_.fail(at, fmt::format("no anchor '&{:.60}' stands above; put text that starts with '*' "
                                 "in quotes",
                                 anchor));
    }
    if (found->second == nullptr) tree_.fail(at, "an alias stands inside its own anchor");
    builder_.append(*found->second);
  }

  template <class Start, class Style>
  void open(YamlNode node, Kind kind, const Start& start, Style flow) {
    check_untagged(node, view_of(start.tag));
    node.kind = kind;
    builder_.open(node);
    open_.push_back({node, std::string(view_of(start.anchor)), start.style == flow});
    name(open_.back().anchor, nullptr);
  }

  void check_untagged(const YamlNode& at, std::string_view tag) const {
    if (tag.empty() || tag == "!") return;
    tree_.fail(at, fmt::format("the tag '{:.60}' has no meaning here", tag));
  }

  void name(std::string_view anchor, const YamlNode* node) {
    if (!anchor.empty()) anchors_[std::string(anchor)] = node;
  }

  const Yaml11Text& text_;
  YamlTree& tree_;
  YamlTreeBuilder builder_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::vector<Collection> open_;
  std::map<std::string, const YamlNode*, std::less<>> anchors_;  // Null while its node is open.
  std::string scratch_;
  bool started_ = false;
};

}  // namespace

std::unique_ptr<YamlTree> parse_yaml(std::string bytes, const std::string& file) {
  const Yaml11Text text(decode_text(std::move(bytes), file));
  auto tree = std::make_unique<YamlTree>(file);
  EventReader(text, *tree).read();
  if (tree->root().kind == Kind::null) tree->set_root(tree->add({}));
  return tree;
}

}  // namespace sightline::inline loader
