// Feeds yaml-cpp's events to our own tree, and guards against what that parser lets through.
#include "loader/yaml/yaml_parser.hpp"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "loader/text/text_encoding.hpp"

namespace sightline::inline loader {
namespace {

using Kind = YamlNode::Kind;

YamlNode node_at(const YAML::Mark& mark, Kind kind = Kind::null) {
  return {.kind = kind, .line = std::max(1, mark.line + 1), .column = std::max(1, mark.column + 1)};
}

class Events final : public YAML::EventHandler {
 public:
  Events(YamlTree& tree, std::size_t text_size) : tree_(tree), builder_(tree, text_size) {}

  void parse(const std::string& text) {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    // Junk after the document comes as further documents, which may never end.
    if (parser.HandleNextDocument(*this)) parser.HandleNextDocument(*this);
  }

  const YamlNode& last_scalar() const { return last_scalar_; }

 private:
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (started_) tree_.fail(node_at(mark), "a second document or stray text follows the first");
    started_ = true;
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    leaf(node_at(mark), anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    last_scalar_ = node_at(mark, Kind::scalar);
    if (tag != "tag:yaml.org,2002:str") check_untagged(mark, tag);
    YamlNode node = last_scalar_;
    node.quoted = tag != "?";
    node.text = value;
    leaf(node, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) tree_.fail(node_at(mark), "an alias stands inside its own anchor");
    builder_.append(*found->second);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, Kind::list, tag, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, Kind::map, tag, anchor);
  }
  void OnMapEnd() override { close(); }

  void check_untagged(const YAML::Mark& mark, const std::string& tag) const {
    if (tag.empty() || tag == "?" || tag == "!") return;
    tree_.fail(node_at(mark), fmt::format("the tag '{}' has no meaning here", tag));
  }
  void leaf(const YamlNode& node, YAML::anchor_t anchor) {
    const YamlNode& kept = tree_.add(node);
    builder_.append(kept);
    name(kept, anchor);
  }
  void open(const YAML::Mark& mark, Kind kind, const std::string& tag, YAML::anchor_t anchor) {
    check_untagged(mark, tag);
    builder_.open(node_at(mark, kind));
    open_anchors_.push_back(anchor);
  }
  void close() {
    name(builder_.close(), open_anchors_.back());
    open_anchors_.pop_back();
  }
  void name(const YamlNode& node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = &node;
  }

  YamlTree& tree_;
  YamlTreeBuilder builder_;
  std::map<YAML::anchor_t, const YamlNode*> anchors_;
  std::vector<YAML::anchor_t> open_anchors_;
  YamlNode last_scalar_;
  bool started_ = false;
};

// yaml-cpp queues all that follows an open bracket before the builder can refuse it. Brackets in
// quotes and comments are counted too, so this bound is far looser than the builder's.
void check_brackets(const std::string& text, const YamlTree& tree) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '[' || text[at] == '{') ++depth;
    if ((text[at] == ']' || text[at] == '}') && depth > 0) --depth;
    if (depth <= 10'000) continue;
    throw InputError(place_of(text, at, tree.file()),
                     fmt::format("nesting is deeper than the limit of {}", YamlTree::max_depth));
  }
}

// Without the end marker, the open quote is the last scalar that the parser reports.
[[noreturn]] void fail_at_open_quote(const std::string& text, YamlTree& tree) {
  const std::string cause = "this quote is never closed";
  Events events(tree, text.size());
  try {
    events.parse(text);
  } catch (const YAML::Exception&) {
    tree.fail(events.last_scalar(), cause);
  }
  tree.fail(events.last_scalar(), cause);
}

// The line of an error. One that lies in the end marker is moved to the end of the text.
std::string_view line_at(const std::string& text, YamlNode& at) {
  std::size_t start = 0;
  for (int line = 1; line < at.line; ++line) {
    const std::size_t end = text.find('\n', start);
    if (end == std::string::npos || end + 1 == text.size()) {
      at = {.line = line, .column = static_cast<int>(std::min(end, text.size()) - start + 1)};
      break;
    }
    start = end + 1;
  }
  return std::string_view(text).substr(start, text.find('\n', start) - start);
}

std::string explain(const std::string& message, std::string_view line) {
  if (line.starts_with("```")) return "this is a Markdown fence, not YAML; delete the line";
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos) {
    return "a tab in the indentation; YAML needs spaces";
  }
  for (const char* escape : {YAML::ErrorMsg::INVALID_ESCAPE, YAML::ErrorMsg::INVALID_HEX}) {
    if (message.starts_with(escape))
      return "in double quotes a backslash starts an escape; write a path in single quotes";
  }
  if (message == YAML::ErrorMsg::MAP_VALUE) {
    return "a ':' cannot stand here; check the indentation, or put the text in quotes";
  }
  if (message == YAML::ErrorMsg::END_OF_MAP_FLOW) return "a '{' is not closed, or a ',' is missing";
  if (message == YAML::ErrorMsg::END_OF_SEQ_FLOW) return "a '[' is not closed, or a ',' is missing";
  if (message == YAML::ErrorMsg::END_OF_MAP || message == YAML::ErrorMsg::END_OF_SEQ) {
    return "this does not fit the lines above; check the indentation and the quotes";
  }
  return "this is not valid YAML: " + message;
}

}  // namespace

std::unique_ptr<YamlTree> parse_yaml(std::string bytes, const std::string& file) {
  const std::string text = decode_text(std::move(bytes), file);
  auto tree = std::make_unique<YamlTree>(file);
  check_brackets(text, *tree);
  try {
    // An open quote swallows the rest of a file in silence, but stops at an end marker.
    Events(*tree, text.size()).parse(text + (text.ends_with('\n') ? "...\n" : "\n...\n"));
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::DOC_IN_SCALAR) fail_at_open_quote(text, *tree);
    YamlNode at = node_at(error.mark);
    const std::string_view line = line_at(text, at);
    // Text pasted from a web page or a chat; its effect may show only lines later.
    if (const std::size_t space = text.find(":\xC2\xA0"); space != std::string::npos) {
      throw InputError(place_of(text, space + 1, file),
                       "a no-break space follows the ':'; type an ordinary one");
    }
    tree->fail(at, explain(error.msg, line));
  }
  if (tree->root().kind == Kind::null) tree->set_root(tree->add({}));
  return tree;
}

}  // namespace sightline::inline loader
