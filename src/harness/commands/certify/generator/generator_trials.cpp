// Which scenes a generator keeps: those whose forecast changes when a key is turned.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/generator/generator.hpp"
#include "harness/commands/certify/generator/inert.hpp"
#include "harness/commands/certify/generator/scene_text.hpp"

namespace sightline::inline cmd_certify {
namespace {

bool is_below_any(const KeyPath& key, const std::vector<KeyPath>& tops) {
  return std::any_of(tops.begin(), tops.end(), [&](const KeyPath& top) {
    return top.size() <= key.size() && std::equal(top.begin(), top.end(), key.begin());
  });
}

}  // namespace

std::optional<ScenarioGenerator::Trial> ScenarioGenerator::try_out(
    const Scene& scene, const std::vector<KeyPath>& keys,
    const std::set<std::pair<KeyPath, int>>& known) {
  if (scene.last_tick > longest_scene || !scene.fits_the_world(rate())) {
    const std::string obstacle =
        scene.last_tick > std::min(longest_scene, rate().ticks_down(max_time))
            ? fmt::format("its scenario would last over 24 hours or {} ticks", longest_scene.count)
            : "its scenario would reach past 100 km, or 1.3 km of navmesh";
    for (const Parameter& parameter : parameters_) {
      if (is_below_any(parameter.key, keys)) obstacles_.emplace(parameter.key, obstacle);
    }
    if (keys.empty()) give_up(scene.topic, obstacle);
    return std::nullopt;
  }
  Trial trial{forecast(policy_, scene)};
  if (trial.forecast.pairs.empty()) return std::nullopt;
  for (const Parameter& parameter : parameters_) {
    if (!is_below_any(parameter.key, keys)) continue;
    for (const int direction : {-1, 1}) {
      if (known.contains({parameter.key, direction}) || !parameter.turn(direction)) continue;
      const Forecast turned = forecast(policy_, scene, {}, &trial_);
      int score = turned == trial.forecast ? 0 : states_agree(turned, trial.forecast) ? 2 : 3;
      if (score > 0) {
        trial.shown.push_back(parameter.key);
        trial.turns.emplace(parameter.key, direction);
      } else if (!known.contains({parameter.key, 2 * direction}) && parameter.turn(2 * direction) &&
                 forecast(policy_, scene, {}, &trial_) != trial.forecast) {
        // That is not to exercise the key, but it is worth a scene where nothing does better.
        score = 1;
        trial.turns.emplace(parameter.key, 2 * direction);
      }
      trial.score += score;
      trial.is_perfect = trial.is_perfect && score == 3;
    }
    parameter.turn(0);
  }
  return trial;
}

void ScenarioGenerator::accept(Scene scene, Trial trial) {
  // Very near the eye, rounding to micrometres moves an angle, so a facing may need other values.
  const Scene written = scene;
  std::erase_if(scene.facings, [&](Millidegrees facing) {
    return facing.count != 0 && forecast(policy_, written, facing) != trial.forecast;
  });
  shown_.insert(trial.shown.begin(), trial.shown.end());
  kept_.push_back({std::move(scene), std::move(trial.forecast), std::move(trial.shown)});
}

void ScenarioGenerator::offer(std::vector<Scene> candidates, const std::vector<KeyPath>& keys) {
  std::optional<Trial> best;
  Scene* chosen = nullptr;
  for (Scene& scene : candidates) {
    std::optional<Trial> trial = try_out(scene, keys);
    if (!trial || (best && trial->score <= best->score)) continue;
    best = std::move(trial);
    chosen = &scene;
    if (best->is_perfect) break;
  }
  if (best && (best->score > 0 || best->is_perfect)) accept(std::move(*chosen), std::move(*best));
}

void ScenarioGenerator::offer(Scene scene, const std::vector<KeyPath>& keys) {
  offer(std::vector{std::move(scene)}, keys);
}

void ScenarioGenerator::cover(std::vector<Scene> candidates, const std::vector<KeyPath>& keys) {
  std::set<std::pair<KeyPath, int>> known;
  for (Scene& scene : candidates) {
    std::optional<Trial> trial = try_out(scene, keys, known);
    if (!trial || (trial->turns.empty() && &scene != candidates.data())) continue;
    known.merge(trial->turns);
    const bool is_done = trial->is_perfect;
    accept(std::move(scene), std::move(*trial));
    if (is_done) break;
  }
}

std::vector<Scene> ScenarioGenerator::scenes_that_show(const KeyPath& key) const {
  std::vector<Scene> scenes;
  for (const KeptScene& kept : kept_) {
    if (lists(kept.shown, key)) scenes.push_back(kept.scene);
  }
  return scenes;
}

void ScenarioGenerator::keep(Scene scene, const std::vector<KeyPath>& keys) {
  if (auto trial = try_out(scene, keys)) accept(std::move(scene), std::move(*trial));
}

std::optional<std::string> ScenarioGenerator::why_inert(const Parameter& parameter) const {
  std::optional<std::string> reason;
  for (const int direction : {-1, 1}) {
    if (!reason && parameter.turn(direction))
      reason = why_alike(policy_, archetype_, trial_, parameter.key);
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
    if (!reason && obstacles_.contains(parameter.key)) reason = obstacles_[parameter.key];
    // A default that has no effect is nothing that the policy's author counts on.
    if (parameter.is_default && !obstacles_.contains(parameter.key)) continue;
    list.push_back({archetype_.name, key_text(parameter.key),
                    reason.value_or("in each scenario tried, other values decide the outcome")});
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
