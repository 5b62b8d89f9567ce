#include "harness/trace/requirements/monitors/breaches.hpp"

#include <algorithm>

#include "harness/scenario/play/replay.hpp"
#include "harness/trace/requirements/alert_routes.hpp"
#include "harness/trace/requirements/monitors/monitor.hpp"

namespace sightline::inline trace {
namespace {

bool has_other_teams(const Scenario& scenario) {
  const auto is_on_another = [&](const Actor& actor) {
    const ActorSpec& spec = actor.spec;
    return spec.archetype && spec.team != scenario.policy->archetypes[*spec.archetype].team;
  };
  const auto changes_sides = [&](const Cue& cue) {
    return std::holds_alternative<AttitudeRule>(cue.change) ||
           (std::holds_alternative<SetTeam>(cue.change) &&
            scenario.actors[cue.actor].spec.archetype);
  };
  return (std::ranges::any_of(scenario.actors, is_on_another) ||
          std::ranges::any_of(scenario.cues, changes_sides)) &&
         teams_limit_alerts(*scenario.policy);
}

class MonitoredReplay : private PairListener {
 public:
  MonitoredReplay(const Scenario& scenario, std::span<const Requirement> requirements)
      : replay_(scenario),
        run_{scenario, replay_.simulation()},
        swaps_(*scenario.policy, false),
        has_other_teams_(has_other_teams(scenario)) {
    constexpr std::array makers{detection_monitor, cover_monitor, calm_monitor, alert_monitor};
    for (const Requirement& one : requirements) {
      monitors_.push_back(makers[static_cast<std::size_t>(one.promise)](run_, one));
    }
    run_.archetypes.resize(scenario.actors.size());
    note_archetypes();
    // Watching any one pair shows every tick's poses.
    const auto first =
        std::ranges::find_if(run_.archetypes, [](const Archetype* one) { return one; });
    if (first == run_.archetypes.end() || scenario.actors.size() < 2) return;
    const auto observer = static_cast<ActorId>(first - run_.archetypes.begin());
    replay_.simulation().watch(observer, observer == 0 ? 1 : 0, this);
  }

  std::vector<Breach> play(Breaches wanted) {
    std::vector<Breach> breaches;
    while (!monitors_.empty() && replay_.next_tick()) {
      run_.now = replay_.tick();
      run_.events.clear();
      for (const Event& event : run_.simulation.events()) {
        run_.events.emplace(PairKey{event.observer, event.target}, &event);
      }
      for (std::unique_ptr<PromiseMonitor>& monitor : monitors_) {
        for (Breach& breach : monitor->after_tick()) {
          if (breach.past_bound.empty()) breach.past_bound = bound_past_by_run(*breach.requirement);
          if (wanted == Breaches::within_bounds && !breach.past_bound.empty()) continue;
          breaches.push_back(std::move(breach));
          monitor.reset();
          break;
        }
      }
      std::erase(monitors_, nullptr);
      note_archetypes();
    }
    return breaches;
  }

 private:
  void on_tick(const TickContext& context) override {
    for (const auto& monitor : monitors_) monitor->before_senses(context);
  }
  void on_sample(std::size_t /*sight*/, const SightQuery& /*look*/,
                 const TickContext& /*context*/) override {}

  void note_archetypes() {
    for (ActorId actor = 0; actor < run_.archetypes.size(); ++actor) {
      const auto index = run_.simulation.state().actors[actor].spec.archetype;
      if (!index) continue;
      const Archetype* now = &run_.scenario.policy->archetypes[*index];
      const Archetype* before = std::exchange(run_.archetypes[actor], now);
      if (before != nullptr && !lists(swaps_.later(*before), now)) has_other_swaps_ = true;
    }
  }

  std::string_view bound_past_by_run(const Requirement& requirement) const {
    if (has_other_swaps_ && !requirement.bounds.any_archetype) return "any_archetype";
    const bool hangs_on_alerts = requirement.promise == Promise::calm_within ||
                                 requirement.promise == Promise::alerts_stay_within;
    return hangs_on_alerts && has_other_teams_ && !requirement.bounds.any_team ? "any_team" : "";
  }

  Replay replay_;
  MonitoredRun run_;
  ArchetypeSwaps swaps_;
  bool has_other_teams_;
  bool has_other_swaps_ = false;
  std::vector<std::unique_ptr<PromiseMonitor>> monitors_;
};

}  // namespace

std::vector<Breach> find_breaches(const Scenario& scenario,
                                  std::span<const Requirement> requirements, Breaches wanted) {
  if (requirements.empty()) return {};
  return MonitoredReplay(scenario, requirements).play(wanted);
}

}  // namespace sightline::inline trace
