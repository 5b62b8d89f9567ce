#include "harness/commands/map/survey.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "harness/commands/map/clusters.hpp"
#include "harness/coverage/floors.hpp"

namespace sightline::inline cmd_map {
namespace {

MapObserver describe_observer(const CastRecording& recording, std::size_t index, std::string name) {
  const std::vector<ObserverFrame>& frames = recording.observers()[index].frames;
  // The least reach leaves room to show what it touches.
  MapObserver observer{index, std::move(name), frames.front().pose, {}, metres(2)};
  for (const ObserverFrame& frame : frames) {
    for (const SightPolicy& sight : frame.compiled->archetype->sights) {
      observer.reach = std::max(observer.reach, sight.reach());
      if (sight.min_speed.count > 0 || !sight.gain_by_speed.empty())
        observer.depends_on_speed = true;
      if (frame.watches) observer.is_ever_watching = true;
    }
    if (observer.route.empty() || !within(observer.route.back(), frame.pose.feet, {250'000}))
      observer.route.push_back(frame.pose.feet);
  }
  return observer;
}

// Walks through the ticks on which an observer starts or stops watching.
void add_watching(std::span<const Exposure> exposures, TickSpan run, CellFigures& cell,
                  std::span<ObserverFigures> figures) {
  std::vector<std::tuple<Ticks, std::int64_t, std::int64_t>> changes;
  for (std::int64_t observer = 0; observer < std::ssize(exposures); ++observer) {
    for (const TickSpan span : exposures[observer].watched) {
      changes.emplace_back(span.from, 1, observer);
      changes.emplace_back(span.to, -1, observer);
      figures[observer].ticks += (span.to - span.from).count;
    }
  }
  changes.emplace_back(run.to, 0, 0);
  std::sort(changes.begin(), changes.end());
  std::int64_t watchers = 0;
  std::int64_t sum_of_watchers = 0;  // With only one, this is that one.
  Ticks since = run.from;
  for (const auto& [tick, step, observer] : changes) {
    const Ticks stretch = tick - std::exchange(since, tick);
    if (watchers == 0) cell.longest_gap = std::max(cell.longest_gap, stretch);
    if (watchers > 0) cell.watched += stretch;
    if (watchers == 1) figures[sum_of_watchers].ticks_alone += stretch.count;
    watchers += step;
    sum_of_watchers += step * observer;
  }
}

void add_figures(const ObserverFigures& more, ObserverFigures& sum) {
  sum.sees += more.sees;
  sum.sees_alone += more.sees_alone;
  sum.detects_alone += more.detects_alone;
  sum.ticks += more.ticks;
  sum.ticks_alone += more.ticks_alone;
}

}  // namespace

CellFigures combine_exposures(std::span<const Exposure> exposures, TickSpan run,
                              std::span<ObserverFigures> figures) {
  const auto sees = [](const Exposure& one) { return !one.watched.empty(); };
  const auto detects = [](const Exposure& one) { return one.detected != never_ticks; };
  const auto seeing = std::ranges::count_if(exposures, sees);
  const auto detecting = std::ranges::count_if(exposures, detects);
  CellFigures cell;
  for (std::size_t observer = 0; observer < exposures.size(); ++observer) {
    const Exposure& one = exposures[observer];
    cell.is_noticed = cell.is_noticed || one.noticed != never_ticks;
    if (sees(one)) ++figures[observer].sees;
    if (sees(one) && seeing == 1) ++figures[observer].sees_alone;
    if (!detects(one)) continue;
    cell.detected = std::min(cell.detected, one.detected - run.from);
    if (detecting == 1) ++figures[observer].detects_alone;
  }
  add_watching(exposures, run, cell, figures);
  return cell;
}

Survey::Survey(const Scenario& of, const MapQuestion& asked)
    : scenario(of),
      question(asked),
      recording(of, asked.target, {.stop_at = asked.at, .follows_light = false}) {
  for (std::size_t index = 0; index < recording.observers().size(); ++index) {
    const std::string& name = scenario.name_of(recording.observers()[index].actor);
    if (question.only.value_or(name) == name)
      observers.push_back(describe_observer(recording, index, name));
  }
}

GroundOptions Survey::ground_options() const {
  GroundOptions options{.starts = standing_places(scenario)};
  if (question.target != nobody) {
    const Actor& target = scenario.actors[question.target];
    options.starts.insert(options.starts.begin(), target.motion.position.front().value);
    options.headroom = target.spec.body.eye;
  }
  for (const MapObserver& observer : observers) {
    for (const Point at : observer.route) options.near.include(at, observer.reach + metres(1));
  }
  // Flat ground that ended inside a room would seem to go on all round that room.
  if (scenario.level.collision && !options.near.is_empty()) {
    RegionXZ whole = options.near;
    for (const Point vertex : scenario.level.collision->mesh().vertices)
      whole.include(vertex, metres(1));
    if (whole.longer_side() <= std::max(3 * options.near.longer_side(), metres(100).count))
      options.near = whole;
  }
  return options;
}

void Survey::measure(std::vector<GroundCell> places, Workers& workers,
                     const std::function<void(std::size_t)>& on_progress) {
  cells = std::move(places);
  figures.resize(cells.size());
  const TickSpan run{recording.first_tick(), recording.last_tick() + Ticks{1}};
  const StanceId stance = question.stance.value_or(recording.target().stance);
  const std::vector<CellCluster> clusters = find_clusters(scenario, cells);
  const std::size_t tasks = clusters.size() / 16 + 1;
  std::mutex mutex;
  workers.run(tasks, [&](std::size_t task) {
    TargetProbe probe(recording);
    const auto place = [&](Point feet) {
      probe.place({feet, recording.target_facing(), stance, question.speed});
    };
    std::map<std::size_t, std::vector<Exposure>> exposures;
    // One observer at a time, whose frames then stay in the cache.
    for (const MapObserver& observer : observers) {
      for (const CellCluster& cluster : core::share_of(clusters, task, tasks)) {
        place(cluster.middle);
        const SightVerdicts shared = share_verdicts(probe, observer.index, cluster.radius);
        for (const std::size_t cell : cluster.cells) {
          place(cells[cell].feet);
          exposures[cell].push_back(find_exposure(probe, observer.index, &shared));
        }
      }
    }
    std::vector<ObserverFigures> sums(observers.size());
    for (const CellCluster& cluster : core::share_of(clusters, task, tasks)) {
      for (const std::size_t cell : cluster.cells)
        figures[cell] = combine_exposures(exposures[cell], run, sums);
    }
    on_progress(exposures.size());
    const std::lock_guard lock(mutex);
    for (std::size_t index = 0; index < sums.size(); ++index)
      add_figures(sums[index], observers[index].figures);
  });
}

bool Survey::is_still() const {
  return question.at || std::ranges::all_of(observers, [&](const MapObserver& observer) {
           return recording.observers()[observer.index].frames.size() == 1;
         });
}

}  // namespace sightline::inline cmd_map
