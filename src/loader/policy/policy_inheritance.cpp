#include "loader/policy/policy_inheritance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "loader/text/suggestion.hpp"
#include "loader/yaml/key_reader.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline loader {
namespace {

class Inheritance {
 public:
  Inheritance(const Field& archetypes, YamlTree& nodes) : nodes_(nodes) {
    for (const Field& entry : archetypes.named_entries(most_archetypes)) {
      written_.emplace(entry.key(), entry);
    }
  }

  // A loop, since a chain may be as long as the list of archetypes.
  const Field& resolved(const Field& archetype) {
    std::vector<Field> chain;
    std::set<std::string_view> on_the_way;
    Field base = archetype;
    while (!resolved_.contains(base.key())) {
      const std::optional<Field> extends = base.find(extends_key.name);
      if (!extends) {
        resolved_.emplace(base.key(), base);
        break;
      }
      if (!on_the_way.insert(base.key()).second) {
        extends->fail(fmt::format("'{}' would extend itself", base.key()));
      }
      chain.push_back(base);
      base = named_by(*extends);
    }
    const Field* whole_base = &resolved_.at(base.key());
    for (; !chain.empty(); chain.pop_back()) {
      const Field& child = chain.back();
      spend(whole_base->node(), child);
      const Field whole_child = child.with_node(merge(*whole_base, child));
      whole_base = &resolved_.emplace(child.key(), whole_child).first->second;
    }
    return *whole_base;
  }

 private:
  const Field& named_by(const Field& extends) const {
    const auto found = written_.find(extends.text("the name of an archetype"));
    if (found != written_.end()) return found->second;
    std::vector<std::string_view> names;
    names.reserve(written_.size());
    for (const auto& entry : written_) names.push_back(entry.first);
    extends.fail(unknown_name("archetype", extends.text(), names));
  }

  // Keeps a small file from taking memory out of all proportion.
  void spend(const YamlNode& inherited, const Field& child) {
    constexpr std::size_t allowance = 1'000'000;
    if (++spent_ > allowance) {
      child.require(extends_key.name)
          .fail(fmt::format("archetypes inherit more than the limit of {} values", allowance));
    }
    for (const YamlNode* node : inherited.children) spend(*node, child);
  }

  const YamlNode& merge(const Field& base, const Field& child) {
    const auto inherits = [](MergePath path, const Field& beside) {
      return !is_restated(beside, path);
    };
    const auto step = [](MergePath /*path*/, const Field& older, const Field& newer) {
      return usual_merge_step(older, newer);
    };
    return merge_maps(base, child, {inherits, step}, nodes_);
  }

  YamlTree& nodes_;
  std::map<std::string_view, Field> written_;
  std::map<std::string_view, Field> resolved_;
  std::size_t spent_ = 0;
};

// A copy of a map in which each value is what `value_of` gives for its entry.
template <class ValueOf>
const YamlNode& with_values(const Field& map, YamlTree& nodes, const ValueOf& value_of) {
  YamlNode copy = map.node();
  std::vector<const YamlNode*> children(copy.children.begin(), copy.children.end());
  const std::vector<Field> entries = map.entries();
  for (std::size_t index = 0; index < entries.size(); ++index) {
    children[2 * index + 1] = &value_of(entries[index]);
  }
  copy.children = children;
  return nodes.add(copy);
}

}  // namespace

bool is_restated(const Field& child, MergePath path) {
  const std::string_view key = path.back();
  if (path.size() == 1) return key == extends_key.name;
  if (path.size() == 2 && path.front() == "hearing") {
    const std::vector<std::string_view> ring_keys = key_names(Ring{});
    return std::any_of(ring_keys.begin(), ring_keys.end(), [&](std::string_view ring_key) {
      return key == "rings" ? child.find(ring_key).has_value()
                            : key == ring_key && child.find("rings");
    });
  }
  const auto restates = [&](std::string_view one, std::string_view other) {
    return (key == one && child.find(other)) || (key == other && child.find(one));
  };
  return path.size() == 3 &&
         (restates("fov", half_angle_key.name) || restates("lose_fov", lose_half_angle_key.name));
}

InheritedPolicy::InheritedPolicy(const Field& policy)
    : nodes_(policy.place().file), field_(policy) {
  const std::optional<Field> archetypes = policy.find("archetypes");
  if (!archetypes) return;
  Inheritance inheritance(*archetypes, nodes_);
  const YamlNode& resolved = with_values(*archetypes, nodes_, [&](const Field& entry) -> auto& {
    return inheritance.resolved(entry).node();
  });
  field_ = policy.with_node(with_values(policy, nodes_, [&](const Field& entry) -> auto& {
    return entry.key() == "archetypes" ? resolved : entry.node();
  }));
}

}  // namespace sightline::inline loader
