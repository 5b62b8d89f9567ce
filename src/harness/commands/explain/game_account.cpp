#include "harness/commands/explain/game_account.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/trace/phrases.hpp"
#include "harness/trace/played/cover.hpp"
#include "runtime/core/text.hpp"
#include "runtime/senses/posed_body.hpp"

namespace sightline::inline cmd_explain {
namespace {

constexpr std::ptrdiff_t most_earlier_events = 6;

std::string told_state(const TraceEvent* last) {
  if (last == nullptr) return "unknown, as from the start";
  const std::string ours(word(last->to));
  return fmt::format("{}, since {}",
                     last->own_word == ours ? ours : last->own_word + " (" + ours + ')',
                     time_text(last->time));
}

std::string told_event(const TraceEvent& event) {
  const bool has_cause = !event.cause.empty() && event.cause != "sight";
  return fmt::format("{:>12}  {}{}", time_text(event.time), headline(event),
                     has_cause ? ", cause " + event.cause : "");
}

std::string cover_line(const Scenario& scenario, const Blockers& level, const PlayedBody& observer,
                       const PlayedBody& target, Space space) {
  if (!scenario.scene.empty()) return "what stands between them is known only to the game";
  if (const auto object = hides_all(level, observer, target)) {
    return fmt::format("'{}' hides all of it from an eye about {} up",
                       level.collision->mesh().objects[*object].name,
                       length_text(observer.eye, space));
  }
  return hides_none(level, observer, target) ? "nothing stands between them"
                                             : "the level hides a part of it";
}

void add_scene_lines(const Scenario& scenario, ActorId observer, ActorId target, Nanoseconds time,
                     Space space, std::vector<std::string>& lines) {
  const ScenarioScene scene(scenario);
  const std::optional<PlayedBody> from = scene.body(observer, time);
  const std::optional<PlayedBody> to = scene.body(target, time);
  if (!from || !to) {
    lines.push_back(fmt::format("  {} is absent", scenario.name_of(from ? target : observer)));
    return;
  }
  View view;
  view.follow(from->pose);
  const Point way = to->pose.feet - from->pose.feet;
  lines.push_back(fmt::format("  {} stands at {}, {} away and {} deg off the view",
                              scenario.name_of(target), point_text(to->pose.feet, space),
                              length_text(to_micrometres(distance({}, way)), space),
                              thousandths_text(angle_between(view.exact(), way).count)));
  lines.push_back("  " + cover_line(scenario, scene.blockers(observer, time), *from, *to, space));
  if (const auto noise = scene.last_influence(Influence::noise, observer, target, time))
    lines.push_back("  it last made a noise at " + time_text(*noise));
  if (const auto hit = scene.last_influence(Influence::damage, observer, target, time))
    lines.push_back("  it last did damage at " + time_text(*hit));
}

// The end of the one-line answer.
std::string game_cause(const Scenario& scenario, const GameTrace& game, const TraceEvent* state,
                       bool sees, ActorId observer, ActorId target, Nanoseconds time, Space space) {
  std::string text = state != nullptr && state->cause != "sight" ? ", by " + state->cause : "";
  if (game.reports.contains(Report::sight)) text += sees ? "; it sees it" : "; it does not see it";
  const ScenarioScene scene(scenario);
  const std::optional<PlayedBody> from = scene.body(observer, time);
  const std::optional<PlayedBody> to = scene.body(target, time);
  if (!from || !to) return text + "; " + scenario.name_of(from ? target : observer) + " is absent";
  if (!scenario.scene.empty()) return text;
  return text + "; " + cover_line(scenario, scene.blockers(observer, time), *from, *to, space);
}

}  // namespace

std::vector<std::string> explain_game(const Scenario& scenario, const GameTrace& game,
                                      ActorId observer, ActorId target, Nanoseconds time,
                                      Space space) {
  std::vector<TraceEvent> events = whole_trace(game).events;
  std::erase_if(events, [&](const TraceEvent& event) {
    return event.observer != scenario.name_of(observer) || event.target != scenario.name_of(target);
  });
  const auto next = std::ranges::upper_bound(events, time, {}, &TraceEvent::time);
  const TraceEvent* state = nullptr;
  std::set<std::string> sights;
  for (auto event = events.begin(); event != next; ++event) {
    if (event->kind == EventKind::state) state = &*event;
    if (event->kind == EventKind::sight) sights.erase(event->sight);
    if (event->kind == EventKind::sight && event->on) sights.insert(event->sight);
  }

  std::vector<std::string> lines{fmt::format(
      "in the game at {}, {} -> {}: {}", time_text(time), scenario.name_of(observer),
      scenario.name_of(target),
      game.reports.contains(Report::state) ? told_state(state) : "no states are reported")};
  if (state != nullptr && state->cause != "sight") lines.push_back("  the cause: " + state->cause);
  if (game.reports.contains(Report::sight))
    lines.emplace_back(sights.empty() ? "  it does not see the target" : "  it sees the target");
  lines.front() +=
      game_cause(scenario, game, state, !sights.empty(), observer, target, time, space);
  add_scene_lines(scenario, observer, target, time, space, lines);
  if (next != events.begin()) lines.emplace_back("  before:");
  for (auto event = next - std::min(most_earlier_events, next - events.begin()); event != next;
       ++event)
    lines.push_back(told_event(*event));
  if (next != events.end()) lines.insert(lines.end(), {"  next:", told_event(*next)});
  return lines;
}

}  // namespace sightline::inline cmd_explain
