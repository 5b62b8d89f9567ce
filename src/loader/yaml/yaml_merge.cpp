#include "loader/yaml/yaml_merge.hpp"

#include <map>
#include <vector>

namespace sightline::inline loader {
namespace {

const YamlNode& merge_below(std::vector<std::string_view>& path, const Field& base,
                            const Field& child, const MergeRules& rules, YamlTree& nodes) {
  std::vector<const YamlNode*> children;
  const auto add = [&](const Field& map, std::size_t index, const YamlNode& value) {
    children.insert(children.end(), {map.node().children[2 * index], &value});
  };
  const std::vector<Field> inherited = base.entries();
  std::map<std::string_view, std::size_t> untouched;
  path.emplace_back();
  for (std::size_t index = 0; index < inherited.size(); ++index) {
    path.back() = inherited[index].key();
    if (rules.inherits(path, child)) untouched.emplace(path.back(), index);
  }

  const std::vector<Field> stated = child.entries();
  for (std::size_t index = 0; index < stated.size(); ++index) {
    const Field& entry = stated[index];
    path.back() = entry.key();
    if (path.size() == 1 && entry.key() == "extends") continue;
    const auto older = untouched.extract(entry.key());
    const MergeStep step =
        older ? rules.step(path, inherited[older.mapped()], entry) : MergeStep::replace;
    if (step == MergeStep::remove) continue;
    add(child, index,
        step == MergeStep::merge ? merge_below(path, inherited[older.mapped()], entry, rules, nodes)
                                 : entry.node());
  }
  path.pop_back();
  for (std::size_t index = 0; index < inherited.size(); ++index) {
    if (untouched.contains(inherited[index].key())) add(base, index, inherited[index].node());
  }

  YamlNode map = child.node();
  map.kind = YamlNode::Kind::map;
  map.children = children;
  return nodes.add(map);
}

}  // namespace

MergeStep usual_merge_step(const Field& base, const Field& child) {
  if (!base.is_map()) return MergeStep::replace;
  if (child.is("none")) return MergeStep::remove;
  // A key with no value counts as an empty map.
  return child.is_scalar() || child.is_list() ? MergeStep::replace : MergeStep::merge;
}

const YamlNode& merge_maps(const Field& base, const Field& child, const MergeRules& rules,
                           YamlTree& nodes) {
  std::vector<std::string_view> path;
  return merge_below(path, base, child, rules, nodes);
}

}  // namespace sightline::inline loader
