#include "harness/commands/audit/playtest/playtest_trace.hpp"

#include "harness/commands/audit/playtest/sight_spans.hpp"

namespace sightline::inline cmd_audit {
namespace {

class PairTracer {
 public:
  PairTracer(const Playtest& playtest, const PlaytestPair& pair, const StateWords& states,
             GameTrace& game)
      : playtest_(playtest), pair_(pair), states_(states), game_(game) {}

  void trace() {
    const RowPeriod period = row_period(playtest_, pair_);
    for (std::size_t index = 0; index < pair_.rows.size(); ++index) {
      const SenseRow& row = pair_.rows[index];
      if (row.sees) game_.reports.insert(Report::sight);
      if (row.state != 0) game_.reports.insert(Report::state);
      add(row);
      const bool is_last = index + 1 == pair_.rows.size();
      if (period.is_silence((is_last ? playtest_.last : pair_.rows[index + 1].time) - row.time))
        add({row.time + period.length});
    }
  }

 private:
  void add(const SenseRow& row) {
    const bool sees = row.sees == true;
    const bool has_new_cause = row.cause != before_.cause;
    if (sees != (before_.sees == true) || (sees && has_new_cause)) {
      TraceEvent& event = game_.trace.events.emplace_back(event_of(row, EventKind::sight));
      event.on = sees;
    }
    const State from = states_[before_.state].value_or(State::unknown);
    const State to = states_[row.state].value_or(State::unknown);
    if (row.state != before_.state || (has_new_cause && to > State::forgotten)) {
      TraceEvent event = event_of(row, EventKind::state);
      event.from = from;
      event.to = to;
      event.own_word = playtest_.words[row.state];
      // The NPC has lost nobody just because the log has lost the NPC.
      if (row.state == 0) event.cause = "no more rows";
      const bool is_within = from == to && !has_new_cause;
      (is_within ? game_.within_state : game_.trace.events).push_back(std::move(event));
    }
    before_ = row;
  }

  TraceEvent event_of(const SenseRow& row, EventKind kind) const {
    TraceEvent event = pair_event(playtest_, pair_, kind, row.time);
    event.cause = playtest_.words[row.cause];
    return event;
  }

  const Playtest& playtest_;
  const PlaytestPair& pair_;
  const StateWords& states_;
  GameTrace& game_;
  SenseRow before_;
};

}  // namespace

StateWords state_words(const Playtest& playtest, const GameConventions& conventions) {
  StateWords states(playtest.words.size());
  for (std::size_t index = 1; index < states.size(); ++index) {
    try {
      states[index] = conventions.state_of(playtest.words[index]);
    } catch (const InputError&) {
      states[index].reset();  // Only requirements need to know what it means.
    }
  }
  return states;
}

TraceEvent pair_event(const Playtest& playtest, const PlaytestPair& pair, EventKind kind,
                      Nanoseconds time) {
  return {TickRate{}.ticks_down(time), time, kind, playtest.name_of(pair.observer),
          playtest.name_of(pair.target)};
}

GameTrace playtest_trace(const Playtest& playtest, std::span<const PlaytestPair> pairs,
                         const StateWords& states) {
  GameTrace game{.trace = {.end = playtest.last}};
  for (const PlaytestPair& pair : pairs) PairTracer(playtest, pair, states, game).trace();
  return game;
}

}  // namespace sightline::inline cmd_audit
