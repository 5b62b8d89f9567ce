// Which scenes a generator keeps: those whose history changes when a parameter does.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/generator/generator.hpp"
#include "harness/commands/certify/generator/inert.hpp"
#include "harness/commands/certify/generator/scene_level.hpp"

namespace sightline::inline cmd_certify {
namespace {

bool is_below_any(const KeyPath& key, const std::vector<KeyPath>& tops) {
  return std::any_of(tops.begin(), tops.end(), [&](const KeyPath& top) {
    return top.size() <= key.size() && std::equal(top.begin(), top.end(), key.begin());
  });
}

}  // namespace

void ScenarioGenerator::note_limit(const SceneBuilder& scene, const std::vector<KeyPath>& keys) {
  const std::string limit =
      scene.last_tick > std::min(longest_scene, rate().ticks_down(max_time))
          ? fmt::format("its scenario would last over 24 hours or {} ticks", longest_scene.count)
          : std::string(reach_limit);
  for (const Parameter& parameter : parameters_) {
    if (is_below_any(parameter.key, keys)) obstacles_.emplace(parameter.key, limit);
  }
  if (keys.empty()) given_up_.push_back({archetype_.name, scene.topic, limit, true});
}

std::optional<ScenarioGenerator::Sensitivity> ScenarioGenerator::measure(
    const SceneBuilder& scene, const std::vector<KeyPath>& keys, const Changes& known) {
  const std::optional<Scenario> scenario = playable(scene);
  if (!scenario) {
    note_limit(scene, keys);
    return std::nullopt;
  }
  const History history = history_of(*scenario);
  if (history.pairs.empty()) return std::nullopt;
  const auto varied_history = [&] { return history_of(with_archetype(*scenario, varied_)); };
  Sensitivity result;
  for (const Parameter& parameter : parameters_) {
    if (!is_below_any(parameter.key, keys)) continue;
    for (const int direction : {-1, 1}) {
      if (known.contains({parameter.key, direction}) || !parameter.turn(direction)) continue;
      const History varied = varied_history();
      int score = varied == history ? 0 : states_agree(varied, history) ? 2 : 3;
      if (score > 0) {
        result.shown.push_back(parameter.key);
        result.changes.emplace(parameter.key, direction);
      } else if (!known.contains({parameter.key, 2 * direction}) && parameter.turn(2 * direction) &&
                 varied_history() != history) {
        // That is not to exercise the key, but it is worth a scene where nothing does better.
        score = 1;
        result.changes.emplace(parameter.key, 2 * direction);
      }
      result.score += score;
      result.is_perfect = result.is_perfect && score == 3;
    }
    parameter.turn(0);
  }
  return result;
}

void ScenarioGenerator::accept(SceneBuilder scene, Sensitivity sensitivity) {
  shown_.insert(sensitivity.shown.begin(), sensitivity.shown.end());
  kept_.push_back({std::move(scene), std::move(sensitivity.shown)});
}

void ScenarioGenerator::keep_best(std::vector<SceneBuilder> candidates,
                                  const std::vector<KeyPath>& keys) {
  std::optional<Sensitivity> best;
  SceneBuilder* chosen = nullptr;
  for (SceneBuilder& scene : candidates) {
    std::optional<Sensitivity> found = measure(scene, keys);
    if (!found || (best && found->score <= best->score)) continue;
    best = std::move(found);
    chosen = &scene;
    if (best->is_perfect) break;
  }
  if (best && (best->score > 0 || best->is_perfect)) accept(std::move(*chosen), std::move(*best));
}

void ScenarioGenerator::keep_best(SceneBuilder scene, const std::vector<KeyPath>& keys) {
  keep_best(std::vector{std::move(scene)}, keys);
}

void ScenarioGenerator::keep_each_new(std::vector<SceneBuilder> candidates,
                                      const std::vector<KeyPath>& keys) {
  Changes known;
  for (SceneBuilder& scene : candidates) {
    std::optional<Sensitivity> found = measure(scene, keys, known);
    if (!found || (found->changes.empty() && &scene != candidates.data())) continue;
    known.merge(found->changes);
    const bool is_done = found->is_perfect;
    accept(std::move(scene), std::move(*found));
    if (is_done) break;
  }
}

std::vector<SceneBuilder> ScenarioGenerator::scenes_that_show(const KeyPath& key) const {
  std::vector<SceneBuilder> scenes;
  for (const KeptScene& kept : kept_) {
    if (lists(kept.shown, key)) scenes.push_back(kept.scene);
  }
  return scenes;
}

void ScenarioGenerator::keep(SceneBuilder scene, const std::vector<KeyPath>& keys) {
  if (auto found = measure(scene, keys)) accept(std::move(scene), std::move(*found));
}

std::optional<std::string> ScenarioGenerator::why_inert(const Parameter& parameter) const {
  std::optional<std::string> reason;
  for (const int direction : {-1, 1}) {
    if (!reason && parameter.turn(direction))
      reason = why_alike(policy_, archetype_, varied_, parameter.key);
  }
  parameter.turn(0);
  return reason;
}

std::vector<Unexercised> ScenarioGenerator::unexercised() {
  if (!target_team_) return {{archetype_.name, "everything", "no team is among its targets"}};
  if (archetype_.behavior) give_up("behavior", "only perception is certified");
  std::vector<Unexercised> list = given_up_;
  for (const Parameter& parameter : parameters_) {
    if (shown_.contains(parameter.key)) continue;
    std::optional<std::string> reason = why_inert(parameter);
    const bool is_past_a_limit = !reason && obstacles_.contains(parameter.key);
    if (is_past_a_limit) reason = obstacles_[parameter.key];
    // A default that has no effect is nothing that the policy's author counts on.
    if (parameter.is_default && !obstacles_.contains(parameter.key)) continue;
    list.push_back({archetype_.name, key_text(parameter.key),
                    reason.value_or("in each scenario tried, other values decide the outcome"),
                    is_past_a_limit});
  }
  for (const KeptScene& kept : kept_) {
    if (kept.scene.last_tick <= longest_at_every_rate) continue;
    list.push_back({archetype_.name, kept.scene.topic + " at every rate",
                    fmt::format("it lasts {} ticks, and so runs at `hitch` alone",
                                kept.scene.last_tick.count)});
  }
  return list;
}

}  // namespace sightline::inline cmd_certify
