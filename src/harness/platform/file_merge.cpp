#include "harness/platform/file_merge.hpp"

#include <array>

#include "loader/policy/policy_inheritance.hpp"
#include "loader/yaml/yaml_merge.hpp"

namespace sightline::inline platform {
namespace {

const YamlNode* node_at(const YamlNode* node, MergePath path) {
  for (const std::string_view key : path) node = node == nullptr ? nullptr : node->find(key);
  return node;
}

// The keys below an archetype's name; empty if the path does not lead there.
MergePath within_archetype(MergePath path) {
  if (path.front() == "policy") path = path.subspan(1);
  return path.size() > 2 && path.front() == "archetypes" ? path.subspan(2) : MergePath{};
}

// Whether, without this map of its own, an archetype would take one from those that it extends.
bool would_inherit(const Field& base, const Field& child, MergePath path) {
  constexpr int longest_chain = 100;
  const MergePath keys = within_archetype(path);
  if (keys.empty()) return false;
  const MergePath to_archetypes = path.first(path.size() - keys.size() - 1);
  const auto stated = [&](std::string_view archetype, MergePath below) {
    const auto in = [&](const Field& top) {
      return node_at(node_at(node_at(&top.node(), to_archetypes), {&archetype, 1}), below);
    };
    return in(child) != nullptr ? in(child) : in(base);
  };
  constexpr std::array<std::string_view, 1> extends{"extends"};
  const YamlNode* parent = stated(path[to_archetypes.size()], extends);
  for (int link = 0; parent != nullptr && link < longest_chain; ++link) {
    if (const YamlNode* node = stated(parent->text, keys)) return node->kind == YamlNode::Kind::map;
    parent = stated(parent->text, extends);
  }
  return false;
}

}  // namespace

const YamlNode& merge_files(const Field& base, const Field& child, YamlTree& nodes) {
  const auto inherits = [](MergePath path, const Field& beside) {
    if (path.size() == 1) return path[0] != "shared" && path[0] != "description";
    const MergePath keys = within_archetype(path);
    return keys.size() < 2 || !is_restated(beside, keys);
  };
  const auto step = [&](MergePath path, const Field& older, const Field& newer) {
    const bool is_case_value = path.size() == 3 && path[0] == "cases";
    // A policy that names its own base owes nothing to the other scenario's.
    const bool has_own_base =
        path.size() == 1 && path[0] == "policy" && newer.node().find("extends") != nullptr;
    if (is_case_value || has_own_base) return MergeStep::replace;
    if (older.is_list() && newer.is("none")) return MergeStep::remove;
    const MergeStep usual = usual_merge_step(older, newer);
    // The `none` then stays, to remove that one too.
    return usual == MergeStep::remove && would_inherit(base, child, path) ? MergeStep::replace
                                                                          : usual;
  };
  return merge_maps(base, child, {inherits, step}, nodes);
}

}  // namespace sightline::inline platform
