#include "harness/commands/certify/generator/history.hpp"

#include <algorithm>
#include <utility>

#include "harness/reference/reference.hpp"

namespace sightline::inline cmd_certify {
namespace {

class PairRecorder {
 public:
  explicit PairRecorder(const Reference::Pair& pair) : history{pair.observer, pair.target} {}

  void record(Reference& model, const Reference::Pair& pair) {
    const Millipoints meter = model.meter_of(pair);
    const bool is_at_rest = pair.meter == 0 || meter == full_meter;
    const int trend = is_at_rest ? 0 : sign(pair.meter - exact_meter_);
    const int trend_before = std::exchange(trend_, trend);
    exact_meter_ = pair.meter;
    history.heard += std::ssize(pair.sensed.heard);

    PairSpan now{model.now, model.now, pair.state, pair.sensed.seen, pair.alert.has_value()};
    now.first_meter = now.last_meter = meter;
    if (const auto known = now.visible ? std::nullopt : model.last_known(pair)) {
      now.last_known = known->at;
    }
    PairSpan* last = history.spans.empty() ? nullptr : &history.spans.back();
    if (last != nullptr && last->state == now.state && last->visible == now.visible &&
        last->alerted == now.alerted && last->last_known == now.last_known &&
        trend == trend_before && (trend != 0 || meter == last->last_meter)) {
      last->last = now.last;
      last->last_meter = meter;
    } else {
      history.spans.push_back(now);
    }
  }

  PairHistory history;

 private:
  std::int64_t exact_meter_ = 0;
  int trend_ = 0;
};

std::vector<PrimarySpan> primary_spans(const Reference& model) {
  std::vector<PrimarySpan> spans;
  for (const Reference::Observer& observer : model.observers) {
    if (observer.pairs.size() < 2) continue;
    spans.push_back({observer.id, nobody, {}, model.now});
    for (const Event& event : model.events) {
      if (event.observer != observer.id || !std::holds_alternative<PrimaryChanged>(event.what))
        continue;
      spans.back().last = event.tick - Ticks{1};
      if (event.tick.count == 0) spans.pop_back();
      spans.push_back({observer.id, event.target, event.tick, model.now});
    }
  }
  return spans;
}

std::vector<std::pair<Ticks, State>> state_changes(const PairHistory& pair) {
  std::vector<std::pair<Ticks, State>> changes;
  for (const PairSpan& span : pair.spans) {
    if (changes.empty() || changes.back().second != span.state) {
      changes.emplace_back(span.first, span.state);
    }
  }
  return changes;
}

}  // namespace

bool PairHistory::is_ever_seen() const {
  return std::ranges::any_of(spans, &PairSpan::visible);
}

bool PairHistory::is_idle() const {
  return spans.size() == 1 && spans.front().state == State::unknown && !is_ever_seen() &&
         heard == 0;
}

History history_of(const Scenario& scenario) {
  Reference model(scenario);
  std::vector<PairRecorder> recorders;
  for (const Reference::Observer& observer : model.observers) {
    for (const Reference::Pair& pair : observer.pairs) recorders.emplace_back(pair);
  }
  while (!model.finished()) {
    model.step();
    PairRecorder* recorder = recorders.data();
    for (const Reference::Observer& observer : model.observers) {
      for (const Reference::Pair& pair : observer.pairs) recorder++->record(model, pair);
    }
  }
  History history{.primaries = primary_spans(model)};
  for (PairRecorder& recorder : recorders) history.pairs.push_back(std::move(recorder.history));
  return history;
}

bool states_agree(const History& a, const History& b) {
  return a.primaries == b.primaries &&
         std::ranges::equal(a.pairs, b.pairs, {}, state_changes, state_changes);
}

std::vector<Expectation> expectations_of(const Scenario& scenario, const History& history,
                                         Ticks margin) {
  const Ticks end = scenario.last_tick();
  const bool has_company = std::ranges::count_if(scenario.actors, [](const Actor& actor) {
                             return actor.spec.archetype.has_value();
                           }) > 1;
  std::vector<Expectation> all;
  const auto add_within_margin = [&](Expectation wanted) {
    wanted.first += margin;
    wanted.last = wanted.last - margin;
    if (wanted.first <= wanted.last) all.push_back(std::move(wanted));
  };
  for (const PairHistory& pair : history.pairs) {
    const auto during = [&](Ticks first, Ticks last) {
      return Expectation{{}, pair.observer, pair.target, first, last};
    };
    for (const PairSpan& span : pair.spans) {
      Expectation wanted = during(span.first, span.last);
      wanted.state = {span.state};
      wanted.visible = span.visible;
      wanted.meter = {std::min(span.first_meter, span.last_meter),
                      std::max(span.first_meter, span.last_meter)};
      if (has_company) wanted.alerted = span.alerted;
      if (span.last_known) wanted.last_known = ExpectedPosition{span.last_known};
      add_within_margin(std::move(wanted));
    }
    // A band tells only a steady gain.
    if (const PairSpan& last = pair.spans.back(); last.first_meter != last.last_meter) {
      all.emplace_back(during(end, end)).meter = {last.last_meter, last.last_meter};
    }
    if (!scenario.noises.empty()) all.emplace_back(during({}, end)).heard = pair.heard;
  }
  for (const PrimarySpan& span : history.primaries) {
    add_within_margin({.observer = span.observer,
                       .first = span.first,
                       .last = span.last,
                       .primary = span.primary});
  }
  return all;
}

}  // namespace sightline::inline cmd_certify
