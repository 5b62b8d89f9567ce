// Which scenes a workshop keeps: those whose forecast changes when a key is turned.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/certify/inert.hpp"
#include "analysis/certify/scene_text.hpp"
#include "analysis/certify/workshop.hpp"

namespace sightline {
namespace {

bool is_below_any(const KeyPath& key, const std::vector<KeyPath>& tops) {
  return std::any_of(tops.begin(), tops.end(), [&](const KeyPath& top) {
    return top.size() <= key.size() && std::equal(top.begin(), top.end(), key.begin());
  });
}

}  // namespace

std::optional<Workshop::Trial> Workshop::try_out(const Scene& scene,
                                                 const std::vector<KeyPath>& keys,
                                                 const std::set<std::pair<KeyPath, int>>& known) {
  if (scene.last_tick > longest_scene || !scene.fits_the_world(rate())) {
    const std::string obstacle =
        scene.last_tick > std::min(longest_scene, rate().ticks_down(max_time))
            ? fmt::format("its scenario would last over 24 hours or {} ticks", longest_scene.count)
            : "its scenario would reach past 100 km, or 1.3 km of navmesh";
    for (const Dial& dial : dials_) {
      if (is_below_any(dial.key, keys)) obstacles_.emplace(dial.key, obstacle);
    }
    if (keys.empty()) give_up(scene.topic, obstacle);
    return std::nullopt;
  }
  Trial trial{forecast(policy_, scene)};
  if (trial.forecast.pairs.empty()) return std::nullopt;
  for (const Dial& dial : dials_) {
    if (!is_below_any(dial.key, keys)) continue;
    for (const int direction : {-1, 1}) {
      if (known.contains({dial.key, direction}) || !dial.turn(direction)) continue;
      const Forecast turned = forecast(policy_, scene, {}, &trial_);
      int score = turned == trial.forecast ? 0 : states_agree(turned, trial.forecast) ? 2 : 3;
      if (score > 0) {
        trial.shown.push_back(dial.key);
        trial.turns.emplace(dial.key, direction);
      } else if (!known.contains({dial.key, 2 * direction}) && dial.turn(2 * direction) &&
                 forecast(policy_, scene, {}, &trial_) != trial.forecast) {
        // That is not to exercise the key, but it is worth a scene where nothing does better.
        score = 1;
        trial.turns.emplace(dial.key, 2 * direction);
      }
      trial.score += score;
      trial.is_perfect = trial.is_perfect && score == 3;
    }
    dial.turn(0);
  }
  return trial;
}

void Workshop::accept(Scene scene, Trial trial) {
  // Very near the eye, rounding to micrometres moves an angle, so a facing may need other values.
  const Scene written = scene;
  std::erase_if(scene.facings, [&](Millidegrees facing) {
    return facing.count != 0 && forecast(policy_, written, facing) != trial.forecast;
  });
  shown_.insert(trial.shown.begin(), trial.shown.end());
  kept_.push_back({std::move(scene), std::move(trial.forecast), std::move(trial.shown)});
}

void Workshop::offer(std::vector<Scene> candidates, const std::vector<KeyPath>& keys) {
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

void Workshop::offer(Scene scene, const std::vector<KeyPath>& keys) {
  offer(std::vector{std::move(scene)}, keys);
}

void Workshop::cover(std::vector<Scene> candidates, const std::vector<KeyPath>& keys) {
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

std::vector<Scene> Workshop::scenes_that_show(const KeyPath& key) const {
  std::vector<Scene> scenes;
  for (const KeptScene& kept : kept_) {
    if (lists(kept.shown, key)) scenes.push_back(kept.scene);
  }
  return scenes;
}

void Workshop::keep(Scene scene, const std::vector<KeyPath>& keys) {
  if (auto trial = try_out(scene, keys)) accept(std::move(scene), std::move(*trial));
}

std::optional<std::string> Workshop::why_inert(const Dial& dial) const {
  std::optional<std::string> reason;
  for (const int direction : {-1, 1}) {
    if (!reason && dial.turn(direction)) reason = why_alike(policy_, archetype_, trial_, dial.key);
  }
  dial.turn(0);
  return reason;
}

std::vector<Unexercised> Workshop::unexercised() {
  if (!target_team_) return {{archetype_.name, "everything", "no team is among its targets"}};
  if (archetype_.behavior) give_up("behavior", "only perception is certified");
  std::vector<Unexercised> list = given_up_;
  for (const Dial& dial : dials_) {
    if (shown_.contains(dial.key)) continue;
    std::optional<std::string> reason = why_inert(dial);
    if (!reason && obstacles_.contains(dial.key)) reason = obstacles_[dial.key];
    // A default that has no effect is nothing that the policy's author counts on.
    if (dial.is_default && !obstacles_.contains(dial.key)) continue;
    list.push_back({archetype_.name, key_text(dial.key),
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

}  // namespace sightline
