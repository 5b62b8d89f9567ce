#include "harness/commands/certify/variants/selection.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "harness/commands/certify/generator/scene_level.hpp"
#include "harness/commands/certify/variants/combining.hpp"
#include "harness/reference/reference.hpp"
#include "harness/scenario/features.hpp"

namespace sightline::inline cmd_certify {
namespace {

std::vector<std::string_view> features_of(const Scenario& scenario) {
  std::vector<std::string_view> used;
  for (const std::string_view name : all_words<Feature>) {
    if (uses(scenario, *from_word<Feature>(name))) used.push_back(name);
  }
  return used;
}

std::set<std::string_view> contents_of(const Scenario& scene, LevelCache& levels) {
  std::set<std::string_view> contents;
  std::optional<Scenario> whole = completed(scene);
  if (!whole) return contents;
  load_level(*whole, levels);
  for (const TraceEvent& event : Reference(*whole).play().events) {
    contents.insert(event.kind == EventKind::state ? word(event.to) : word(event.kind));
  }
  if (!scene.recipe->boxes.empty() && contents.contains(word(EventKind::sight))) {
    contents.insert("wall");
  }
  return contents;
}

}  // namespace

std::vector<std::vector<Scenario>> by_features(std::span<const Scenario> scenes) {
  std::map<std::vector<std::string_view>, std::vector<Scenario>> groups;
  for (const Scenario& scene : scenes) groups[features_of(scene)].push_back(scene);
  std::vector<std::vector<Scenario>> sorted;
  sorted.reserve(groups.size());
  for (auto& [features, group] : groups) sorted.push_back(std::move(group));
  std::ranges::stable_sort(sorted, std::greater(), &std::vector<Scenario>::size);
  return sorted;
}

std::vector<std::vector<Scenario>> in_batches(std::span<const Scenario> scenes) {
  // A game in a scripting language plays this in a second or two.
  constexpr std::int64_t highest_cost = 150'000;
  constexpr std::size_t most_scenes = 16;
  std::vector<std::vector<Scenario>> batches;
  for (std::vector<Scenario>& group : by_features(scenes)) {
    std::ranges::stable_sort(group, {}, &Scenario::duration);
    batches.emplace_back();
    for (const Scenario& scene : group) {
      std::vector<Scenario>& batch = batches.back();
      batch.push_back(scene);
      if (batch.size() == 1 || (batch.size() <= most_scenes && cost_of(batch) <= highest_cost))
        continue;
      batch.pop_back();
      batches.push_back({scene});
    }
  }
  return batches;
}

std::vector<Scenario> representatives(std::span<const Scenario> scenes, LevelCache& levels) {
  struct Candidate {
    const Scenario* scene;
    std::size_t features;
    std::set<std::string_view> contents;
  };
  std::vector<Candidate> candidates;
  for (const Scenario& scene : scenes) {
    candidates.push_back({&scene, features_of(scene).size(), contents_of(scene, levels)});
  }
  const auto order = [](const Candidate& one) {
    return std::tuple(one.features, -std::ssize(one.contents), cost_of({one.scene, 1}));
  };
  std::vector<Scenario> chosen;
  while (true) {
    std::erase_if(candidates, [](const Candidate& one) { return one.contents.empty(); });
    if (candidates.empty()) return chosen;
    const Candidate best = *std::ranges::min_element(candidates, {}, order);
    chosen.push_back(*best.scene);
    for (Candidate& one : candidates) {
      for (const std::string_view known : best.contents) one.contents.erase(known);
    }
  }
}

}  // namespace sightline::inline cmd_certify
