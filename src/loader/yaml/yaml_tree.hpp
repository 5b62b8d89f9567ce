// A YAML file as a tree that remembers where each value stood.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/core/error.hpp"

namespace sightline::inline loader {

struct YamlNode {
  enum class Kind : std::uint8_t { null, scalar, list, map };

  Kind kind = Kind::null;
  bool quoted = false;
  bool overridden = false;  // It comes from --set, and its place is that of what it replaced.
  bool implied = false;     // A map that the path of a --set made on its way.
  int line = 1;
  int column = 1;
  std::uint32_t weight = 1;  // The nodes in and below this one, with aliases written out.
  std::string_view text;
  const std::string* file = nullptr;  // Where it was written. A tree that adds it fills this in.
  // A map's are key, value, key, value. Its keys are scalars, and no two are alike.
  std::span<const YamlNode* const> children;

  // The value of a map's key, or null.
  const YamlNode* find(std::string_view key) const;
  // `$name`, which a case fills in. "$5 reward" is text.
  bool is_variable() const;
};

// Owns the nodes, which never change: an alias shares them, and an edit makes new ones.
class YamlTree {
 public:
  static constexpr std::size_t max_depth = 64;

  explicit YamlTree(std::string file) : file_(std::move(file)) {}
  // A tree to edit, which starts with the nodes of another.
  explicit YamlTree(std::shared_ptr<const YamlTree> base)
      : file_(base->file_), base_(std::move(base)), root_(base_->root_) {}

  const std::string& file() const { return file_; }
  const YamlNode& root() const { return *root_; }
  void set_root(const YamlNode& root) { root_ = &root; }

  // Keeps a copy of the node, its text and its list of children.
  const YamlNode& add(YamlNode node);
  // So that its nodes may stand in this tree.
  const YamlTree& keep(std::shared_ptr<const YamlTree> other) {
    return *kept_.emplace_back(std::move(other));
  }

  Place place_of(const YamlNode& node) const {
    return {node.file == nullptr ? file_ : *node.file, node.line, node.column};
  }
  [[noreturn]] void fail(const YamlNode& node, const std::string& cause) const {
    throw InputError(place_of(node), node.overridden ? cause + " (given by --set)" : cause);
  }

 private:
  std::string file_;
  std::shared_ptr<const YamlTree> base_;
  std::vector<std::shared_ptr<const YamlTree>> kept_;
  std::pmr::monotonic_buffer_resource memory_;
  const YamlNode* root_ = &add({});
};

// Makes a tree from a parser's events. It resolves `<<`, and refuses repeated keys, deep nesting
// and aliases that blow up.
class YamlTreeBuilder {
 public:
  YamlTreeBuilder(YamlTree& tree, std::size_t text_size);

  void open(const YamlNode& collection);
  const YamlNode& close();
  // Adds a node of the tree to the collection that is open.
  void append(const YamlNode& node);
  // Whether the next node is a key.
  bool wants_key() const;

 private:
  struct Open {
    YamlNode node;
    std::size_t first_child;
  };

  void check_keys(std::size_t first);
  void merge_keys(std::size_t first);

  YamlTree& tree_;
  std::size_t max_weight_;
  std::vector<Open> open_;
  std::vector<const YamlNode*> children_;  // Of all open collections.
  std::vector<const YamlNode*> keys_;
};

}  // namespace sightline::inline loader
