// `survives_cover`: a target is in view while a sight that saw it would see it as it then did. So a
// sight that has since narrowed, stopped or been swapped away is no excuse for losing it.
#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/requirements/monitors/monitor.hpp"
#include "harness/trace/requirements/worst_case.hpp"
#include "runtime/core/text.hpp"
#include "runtime/senses/sight_result.hpp"
#include "runtime/world/bystanders.hpp"

namespace sightline::inline trace {
namespace {

class CoverMonitor : public PromiseMonitor {
 public:
  CoverMonitor(const MonitoredRun& monitored, const Requirement& one)
      : PromiseMonitor(monitored, one), worst_(*monitored.scenario.policy, one.bounds) {}

  void before_senses(const TickContext& context) override {
    for (auto& [pair, views] : views_) {
      if (!context.actor_table.is_active(pair.first)) views.clear();
      for (LastView& view : views) {
        if (is_in_view(pair, view, context)) continue;
        view.first_hidden = std::min(view.first_hidden, context.now);
        view.cover = context.now - view.first_hidden + Ticks{1};
      }
      const Ticks promised = run().rate().ticks_up(requirement().time);
      std::erase_if(views, [&](const LastView& view) { return view.cover > promised; });
    }
  }

 private:
  // What has happened since one sight's last sample that saw a detected target.
  struct LastView {
    const CompiledArchetype* archetype = nullptr;
    std::size_t sight = 0;
    Ticks seen;
    std::int64_t meter = 0;
    Ticks first_hidden = never_ticks;
    Ticks cover;  // From then to the last tick on which it was hidden.
  };

  bool is_in_view(PairKey pair, const LastView& view, const TickContext& context) {
    const auto [observer, target] = pair;
    const Sight& sight = view.archetype->sights[view.sight];
    if (sight.policy->when.empty() || !context.actor_table.is_solid(target) ||
        !view.archetype->detects(context.actor_table.attitude(observer, target))) {
      return false;
    }
    View direction;
    direction.follow(*context.body(observer).pose);
    SightQuery query{sight, direction, context.body(observer), context.body(target)};
    const PoseBuffer& poses = context.actor_table.pose_buffer();
    const ActorState& actor = context.actors[target];
    query.widened = widens_on_detection(*sight.policy);
    query.gate_open = sight.policy->min_speed.count == 0 ||
                      poses.gate_is_open(target, *view.archetype->gates[view.sight]);
    query.alertness = sight.policy->when.front();
    query.light = poses.light(target);
    query.speed = poses.speed(target);
    query.stance = actor.spec.body.stance_name(actor.stance);
    query.target_id = target;
    query.bystanders = find_bystanders(observer, sight, context, bystanders_);
    return evaluate_sight(query, context.scene_query, scratch_).verdict.sees;
  }

  void check_tick() override {
    std::map<PairKey, std::vector<LastView>> earlier = std::exchange(views_, {});
    for (ActorId observer = 0; observer < run().archetypes.size(); ++observer) {
      for (const Pair& pair : run().pairs_of(observer)) {
        const PairKey key{observer, pair.target};
        std::vector<LastView>& views = earlier[key];
        const auto changes = run().events_of<StateChanged>(observer, pair.target);
        if (!changes.empty() && changes.front().to == State::lost) check_loss(key, views);
        if (!changes.empty()) views.clear();
        if (pair.state != State::detected) continue;
        note_sightings(observer, pair, views);
        views_[key] = std::move(views);
      }
    }
  }

  // A swap at the end of this tick may have ended sightings already, so they are read from events.
  void note_sightings(ActorId observer, const Pair& pair, std::vector<LastView>& views) const {
    const auto& compiled = run().simulation.compiled_policy().by_archetype;
    const SimulationState& state = run().simulation.state();
    const auto note = [&](const CompiledArchetype& archetype, std::size_t sight) {
      auto view = std::ranges::find_if(views, [&](const LastView& known) {
        return known.archetype == &archetype && known.sight == sight;
      });
      if (view == views.end()) view = views.insert(view, {&archetype, sight, run().now});
      if (run().simulation.sample_clock(observer).age(archetype.sights[sight], run().now).count ==
          0) {
        *view = {&archetype, sight, run().now};
      }
      view->meter = pair.meter.count;
    };
    const CompiledArchetype& own = compiled[static_cast<std::size_t>(
        run().archetypes[observer] - run().scenario.policy->archetypes.data())];
    const std::vector<Sight>& next = compiled[*state.actors[observer].spec.archetype].sights;
    for (std::size_t sight = 0; sight < own.sights.size(); ++sight) {
      for (std::size_t kept = 0; kept < next.size(); ++kept) {
        if (next[kept].policy->name == own.sights[sight].policy->name &&
            find_target(run().simulation.observer(observer).sightings[kept], pair.target) !=
                nullptr) {
          note(own, sight);
        }
      }
    }
    for (const EndedSight& ended : state.ended_sights) {
      if (ended.observer == observer && ended.target == pair.target) note(own, ended.sight);
    }
  }

  void check_loss(PairKey pair, const std::vector<LastView>& views) {
    for (const LastView& view : views) {
      if (!is_bound_since(pair.first, view.seen)) continue;
      const bool is_back = view.cover.count == 0 || view.first_hidden + view.cover <= run().now;
      report(pair,
             view.cover.count == 0
                 ? "lost, though it never left the view"
                 : fmt::format("lost after {} of cover{}", time_text(view.cover, run().rate()),
                               is_back ? ", though it was back in view" : ""),
             view.meter < least_meter(bound_archetype(pair.first)) ? "least_meter" : "");
    }
  }

  std::int64_t least_meter(const Archetype& archetype) const {
    const auto drains_first = [](const Archetype* one) {
      return one->release.threshold < full_meter;
    };
    return std::ranges::any_of(worst_.swaps().earlier_and_later(archetype), drains_first)
               ? worst_.least_meter(archetype)
               : 0;
  }

  WorstCases worst_;
  NavScratch scratch_;
  std::vector<Bystander> bystanders_;
  std::map<PairKey, std::vector<LastView>> views_;
};

}  // namespace

std::unique_ptr<PromiseMonitor> cover_monitor(const MonitoredRun& run, const Requirement& one) {
  return std::make_unique<CoverMonitor>(run, one);
}

}  // namespace sightline::inline trace
