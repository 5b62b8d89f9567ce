// Across the scenario library, explanations must say what the trace says: on the tick of each
// event, on the one before it, and on the last.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <map>
#include <set>

#include "harness/commands/explain/explain.hpp"
#include "harness/suite/suite.hpp"
#include "runtime/core/space.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
namespace {

using Asked = std::tuple<ActorId, ActorId, Ticks>;

class LibraryRun {
 public:
  explicit LibraryRun(const Scenario& scenario) : scenario_(scenario) {
    Replay replay(scenario);
    while (replay.next_tick()) {
      for (const Event& event : replay.simulation().events()) {
        if (!std::holds_alternative<PrimaryChanged>(event.what)) events_.push_back(event);
      }
    }
    std::set<Asked> asked;
    for (const Event& event : events_) {
      for (const Ticks tick : {event.tick - Ticks{1}, event.tick, scenario.last_tick()}) {
        if (tick.count >= 0) asked.emplace(event.observer, event.target, tick);
      }
    }
    std::vector<Question> questions;
    questions.reserve(asked.size());
    for (const auto& [observer, target, tick] : asked)
      questions.push_back({observer, target, tick});
    const auto answers = explain(scenario, questions);
    auto answer = answers.begin();
    for (const Asked& key : asked) {
      for (const std::string& line : *answer++) texts_[key] += line + '\n';
    }
  }

  // Returns how many explanations it has checked.
  std::size_t check() const {
    for (const auto& [asked, text] : texts_) check_standing(asked, text);
    for (const Event& event : events_) check_event(event);
    return texts_.size();
  }

 private:
  static void says(const std::string& text, const std::string& part, bool wanted = true) {
    BOOST_TEST((text.find(part) != std::string::npos) == wanted, (wanted ? "no '" : "an extra '")
                                                                     << part << "' in\n"
                                                                     << text);
  }

  std::string time(Ticks tick) const { return time_text(tick, scenario_.tick_rate()); }
  const std::string& sight_name(const SightFlipped& flip) const {
    return scenario_.policy->archetypes[flip.archetype].sights[flip.sight].name;
  }

  // What holds on a tick follows from the events up to it.
  void check_standing(const Asked& asked, const std::string& text) const {
    const auto [observer, target, tick] = asked;
    State state = State::unknown;
    std::set<std::string> seeing;
    bool touching = false;
    bool hears = false;
    for (const Event& event : events_) {
      if (event.observer != observer || event.target != target || event.tick > tick) continue;
      if (const auto* change = std::get_if<StateChanged>(&event.what)) state = change->to;
      if (const auto* touch = std::get_if<TouchFlipped>(&event.what)) touching = touch->contact;
      hears = hears || (event.tick == tick && std::holds_alternative<NoiseHeard>(event.what));
      if (const auto* flip = std::get_if<SightFlipped>(&event.what)) {
        seeing.erase(sight_name(*flip));
        if (flip->visible) seeing.insert(sight_name(*flip));
      }
    }
    says(text, fmt::format("(tick {}): {}", tick.count, word(state)));
    says(text, ", not seen\n", seeing.empty());
    says(text, ": sees", !seeing.empty());
    for (const std::string& sight : seeing) says(text, "sight " + sight + ": sees");
    says(text, "touch: in contact", touching);
    const std::size_t heard = text.find("hearing: heard");
    const bool says_heard =
        heard != std::string::npos && text.find("on this tick", heard) < text.find('\n', heard);
    BOOST_TEST(says_heard == hears, text);
  }

  void check_event(const Event& event) const {
    const std::string& text = texts_.at({event.observer, event.target, event.tick});
    const auto* flip = std::get_if<SightFlipped>(&event.what);
    // A sight that an observer has just lost with its archetype is no longer told of.
    if (flip != nullptr && (flip->visible || flip->why != Why::inactive)) {
      says(text,
           fmt::format("sight {}: {}", sight_name(*flip),
                       flip->visible ? "sees" : fmt::format("does not see ({})", word(flip->why))));
      if (flip->visible || (flip->why != Why::absent && flip->why != Why::disabled)) {
        says(text, "distance: " + length_text(to_micrometres(flip->distance), scenario_.space));
        says(text, "angle: " + thousandths_text(flip->angle.count));
      }
    }
    if (const auto* noise = std::get_if<NoiseHeard>(&event.what)) {
      says(text, ": " + length_text(to_micrometres(noise->distance), scenario_.space) + ", ");
    }
    if (const auto* accepted = std::get_if<AlertAccepted>(&event.what)) {
      const Alert& alert = accepted->alert;
      says(text, "held until " + time(alert.expires));
      says(text, "hop 1: from " + scenario_.name_of(alert.origin));
      says(text, fmt::format("hop {}: from {} to {}, arrived on this tick", alert.hops,
                             scenario_.name_of(alert.sender), scenario_.name_of(event.observer)));
    }
    if (std::holds_alternative<DamageTaken>(event.what)) says(text, "last hurt on this tick");
    if (event.tick.count > 0) check_timers(event);
  }

  // A timer that was running on the tick before must have named this one as its end.
  void check_timers(const Event& event) const {
    const std::string& before = texts_.at({event.observer, event.target, event.tick - Ticks{1}});
    const auto timer_line = [&](const std::string& key) {
      const std::size_t start = std::min(before.find(key + " has run"), before.size());
      return before.substr(start, before.find('\n', start) - start);
    };
    if (std::holds_alternative<AlertExpired>(event.what)) {
      says(timer_line("alerts.expiry"), "and ends at " + time(event.tick));
    }
    const auto* change = std::get_if<StateChanged>(&event.what);
    if (change == nullptr) return;
    if (const std::string line = timer_line("acquire.delay");
        change->to == State::detected && !line.empty()) {
      const std::string& now = texts_.at({event.observer, event.target, event.tick});
      // A touch or a hit detects without waiting.
      if (now.find(", by sight on this tick") != std::string::npos)
        says(line, "and ends at " + time(event.tick));
    }
    const bool was_timed =
        change->to == State::lost && before.find("release.delay") != std::string::npos;
    if (was_timed || (change->to == State::forgotten && scenario_.cues.empty())) {
      says(before, "and ends at " + time(event.tick));
    }
  }

  const Scenario& scenario_;
  std::vector<Event> events_;
  std::map<Asked, std::string> texts_;
};

BOOST_AUTO_TEST_CASE(explanations_agree_with_the_trace) {
  Workers this_thread;
  LevelCache levels;
  std::size_t checked = 0;
  for (const SuiteRun& run : find_suite({SIGHTLINE_SOURCE_DIR "/scenarios"}, this_thread).runs) {
    BOOST_TEST_CONTEXT(run.file << ' ' << run.case_name) {
      BOOST_TEST_REQUIRE(!run.error);
      const Scenario scenario = run.source->read(run.case_index, levels, this_thread);
      checked += LibraryRun(scenario).check();
    }
  }
  BOOST_TEST(checked > 500U);
}

}  // namespace
}  // namespace sightline
