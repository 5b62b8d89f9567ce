#include "loader/yaml/yaml_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace sightline::inline loader {
namespace {

using Kind = YamlNode::Kind;

// What aliases may add to a file, in values.
constexpr std::size_t alias_allowance = 5'000'000;

template <class Item>
Item* copy_into(std::pmr::memory_resource& memory, const Item* items, std::size_t count) {
  if (count == 0) return nullptr;
  Item* copy = std::pmr::polymorphic_allocator<Item>(&memory).allocate(count);
  std::uninitialized_copy_n(items, count, copy);
  return copy;
}

}  // namespace

const YamlNode* YamlNode::find(std::string_view key) const {
  for (std::size_t index = 0; kind == Kind::map && index < children.size(); index += 2) {
    if (children[index]->text == key) return children[index + 1];
  }
  return nullptr;
}

bool YamlNode::is_variable() const {
  return text.size() > 1 && text[0] == '$' && (text[1] < '0' || text[1] > '9') &&
         text.find(' ') == std::string_view::npos;
}

const YamlNode& YamlTree::add(YamlNode node) {
  if (node.file == nullptr) node.file = &file_;
  node.text = {copy_into(memory_, node.text.data(), node.text.size()), node.text.size()};
  node.children = {copy_into(memory_, node.children.data(), node.children.size()),
                   node.children.size()};
  return *copy_into(memory_, &node, 1);
}

YamlTreeBuilder::YamlTreeBuilder(YamlTree& tree, std::size_t text_size)
    : tree_(tree), max_weight_(text_size + alias_allowance) {}

void YamlTreeBuilder::open(const YamlNode& collection) {
  if (open_.size() == YamlTree::max_depth) {
    tree_.fail(collection,
               fmt::format("nesting is deeper than the limit of {}", YamlTree::max_depth));
  }
  open_.push_back({collection, children_.size()});
}

const YamlNode& YamlTreeBuilder::close() {
  auto [node, first] = open_.back();
  open_.pop_back();
  if (node.kind == Kind::map) {
    check_keys(first);
    merge_keys(first);
  }
  node.children = std::span(children_).subspan(first);
  const YamlNode& kept = tree_.add(node);
  children_.resize(first);
  append(kept);
  return kept;
}

void YamlTreeBuilder::append(const YamlNode& node) {
  if (open_.empty()) {
    tree_.set_root(node);
    return;
  }
  YamlNode& parent = open_.back().node;
  parent.weight += node.weight;
  if (parent.weight > max_weight_) {
    tree_.fail(parent,
               fmt::format("aliases add more than the limit of {} values", alias_allowance));
  }
  children_.push_back(&node);
}

bool YamlTreeBuilder::wants_key() const {
  return !open_.empty() && open_.back().node.kind == Kind::map &&
         (children_.size() - open_.back().first_child) % 2 == 0;
}

void YamlTreeBuilder::check_keys(std::size_t first) {
  keys_.clear();
  for (std::size_t index = first; index < children_.size(); index += 2) {
    const YamlNode& key = *children_[index];
    if (key.kind != Kind::scalar)
      tree_.fail(key, "a key must be a name (write \"null\" in quotes)");
    keys_.push_back(&key);
  }
  std::sort(keys_.begin(), keys_.end(), [](const YamlNode* a, const YamlNode* b) {
    return std::tie(a->text, a->line, a->column) < std::tie(b->text, b->line, b->column);
  });
  const auto twice = std::adjacent_find(keys_.begin(), keys_.end(),
                                        [](auto* a, auto* b) { return a->text == b->text; });
  if (twice == keys_.end()) return;
  tree_.fail(*twice[1], fmt::format("the key '{}' is repeated; it first stands on line {}",
                                    twice[0]->text, twice[0]->line));
}

// The map's own keys win, and then those of the earlier source.
void YamlTreeBuilder::merge_keys(std::size_t first) {
  const auto is_merge = [](const YamlNode* key) { return key->text == "<<" && !key->quoted; };
  const auto merge = std::find_if(keys_.begin(), keys_.end(), is_merge);
  if (merge == keys_.end()) return;
  const auto entry =
      std::find(children_.begin() + static_cast<std::ptrdiff_t>(first), children_.end(), *merge);
  const YamlNode* value = entry[1];
  children_.erase(entry, entry + 2);

  std::set<std::string_view> taken;
  for (const YamlNode* key : keys_) taken.insert(key->text);
  for (const YamlNode* source :
       value->kind == Kind::list ? value->children : std::span(&value, 1)) {
    if (source->kind != Kind::map) tree_.fail(**merge, "'<<' takes a map, or a list of maps");
    for (std::size_t index = 0; index < source->children.size(); index += 2) {
      if (!taken.insert(source->children[index]->text).second) continue;
      children_.insert(children_.end(), {source->children[index], source->children[index + 1]});
    }
  }
}

}  // namespace sightline::inline loader
