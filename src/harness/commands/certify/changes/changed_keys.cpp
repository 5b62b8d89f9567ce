// Compares the key trees of two policies.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/changes/difficulty.hpp"

namespace sightline::inline cmd_certify {
namespace {

template <class Items>
auto find_named(Items& items, const std::string& name) {
  return std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
}

// An attitude or a stance that only the other policy lists gets the value that it has unlisted.
Policy with_entries_of(Policy policy, const Policy& other) {
  std::set<std::vector<std::string>> teams;
  for (const Policy* one : {static_cast<const Policy*>(&policy), &other}) {
    for (const AttitudeRule& rule : one->attitudes) {
      teams.insert({std::ranges::min(rule.teams), std::ranges::max(rule.teams)});
    }
  }
  std::vector<AttitudeRule> rules;
  rules.reserve(teams.size());
  for (const auto& two : teams) rules.push_back({two, policy.attitude(two[0], two[1])});
  policy.attitudes = rules;
  for (Archetype& archetype : policy.archetypes) {
    const auto namesake = find_named(other.archetypes, archetype.name);
    if (namesake == other.archetypes.end()) continue;
    for (SightPolicy& sight : archetype.sights) {
      const auto others = find_named(namesake->sights, sight.name);
      if (others == namesake->sights.end()) continue;
      for (const StanceRule& rule : others->by_stance) {
        if (find_named(sight.by_stance, rule.name) == sight.by_stance.end()) {
          sight.by_stance.push_back({rule.name});
        }
      }
    }
  }
  return policy;
}

struct NodePair {
  const KeyNode* before = nullptr;
  const KeyNode* after = nullptr;

  NodePair find(std::string_view name) const {
    return {before != nullptr ? before->find(name) : nullptr,
            after != nullptr ? after->find(name) : nullptr};
  }
};

// Rings have no names, so the most alike are taken for the same one.
std::vector<NodePair> match_rings(const KeyNode& before, const KeyNode& after) {
  std::vector<std::pair<int, NodePair>> candidates;
  for (const KeyNode& old : before.children) {
    for (const KeyNode& ring : after.children) {
      int unlike = 0;
      for (const KeyNode& key : ring.children) {
        if (old.find(key.name)->text != key.text) unlike += key.name == "kinds" ? 3 : 2;
      }
      candidates.push_back({unlike, {&old, &ring}});
    }
  }
  std::ranges::stable_sort(candidates, {}, &std::pair<int, NodePair>::first);
  for (const KeyNode& old : before.children) candidates.push_back({0, {&old, nullptr}});
  for (const KeyNode& ring : after.children) candidates.push_back({0, {nullptr, &ring}});
  std::set<const KeyNode*> taken;
  std::vector<NodePair> matches;
  for (const auto& [unlike, pair] : candidates) {
    if (taken.contains(pair.before) || taken.contains(pair.after)) continue;
    matches.push_back(pair);
    taken.insert({pair.before, pair.after});
    taken.erase(nullptr);
  }
  return matches;
}

class KeyComparison {
 public:
  std::vector<PolicyChange> changes;

  // `leader` is the pair of nodes that give these their defaults.
  void compare(NodePair nodes, NodePair leader, const std::string& archetype,
               const std::string& path) {
    const KeyNode absent{.kind = (nodes.after != nullptr ? nodes.after : nodes.before)->kind};
    const KeyNode& before = nodes.before != nullptr ? *nodes.before : absent;
    const KeyNode& after = nodes.after != nullptr ? *nodes.after : absent;
    if (before.is_leaf || after.is_leaf) {
      const bool only_follows = leader.before != nullptr && leader.after != nullptr &&
                                leader.before->text == before.text &&
                                leader.after->text == after.text;
      if (before.text == after.text || only_follows) return;
      changes.push_back({archetype, path.empty() ? "(the archetype)" : path, before.text,
                         after.text, difficulty_of(before, after)});
      return;
    }
    if (after.rings != nullptr) return compare_rings(before, after, archetype, path);
    const auto compare_child = [&](const KeyNode& child) {
      const NodePair led_by =
          child.follows.empty() ? leader.find(child.name) : nodes.find(child.follows);
      const bool is_archetype = path == "archetypes";
      compare(nodes.find(child.name), led_by, is_archetype ? child.name : archetype,
              is_archetype ? "" : path + (path.empty() ? "" : ".") + child.name);
    };
    std::ranges::for_each(after.children, compare_child);
    for (const KeyNode& child : before.children) {
      if (after.find(child.name) == nullptr) compare_child(child);
    }
  }

 private:
  void compare_rings(const KeyNode& before, const KeyNode& after, const std::string& archetype,
                     const std::string& path) {
    for (const NodePair& match : match_rings(before, after)) {
      const KeyNode& named = match.before != nullptr ? *match.before : *match.after;
      std::size_t change = changes.size();
      compare(match, {}, archetype, fmt::format("{}({})", path, named.find("range")->text));
      for (; change < changes.size(); ++change) {
        const std::string& key = changes[change].name;
        // The old hearing with this one change made.
        std::vector<Ring> rings = *before.rings;
        const auto old = match.before != nullptr
                             ? rings.begin() + (match.before - before.children.data())
                             : rings.end();
        if (match.after == nullptr) {
          rings.erase(old);
        } else if (const Ring& ring = (*after.rings)[match.after - after.children.data()];
                   match.before == nullptr) {
          rings.push_back(ring);
        } else if (key.ends_with(".range")) {
          old->range = ring.range;
        } else if (key.ends_with(".kinds")) {
          old->kinds = ring.kinds;
        } else if (key.ends_with(".when")) {
          old->when = ring.when;
        } else {
          continue;
        }
        changes[change].difficulty = difficulty_of(*before.rings, rings);
      }
    }
  }
};

}  // namespace

std::vector<PolicyChange> changed_keys(const Policy& before, const Policy& after) {
  const Policy old = with_entries_of(before, after);
  const Policy current = with_entries_of(after, before);
  const KeyNode old_tree = key_tree(old, after.space);
  const KeyNode tree = key_tree(current, after.space);
  KeyComparison comparison;
  comparison.compare({&old_tree, &tree}, {}, "", "");
  return comparison.changes;
}

}  // namespace sightline::inline cmd_certify
