#include "harness/trace/game_trace.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <map>

#include "harness/trace/json_line.hpp"
#include "harness/trace/trace_reader.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

// Games print times with few decimals, or keep them in floats.
Nanoseconds snapped(Nanoseconds time, TickRate rate) {
  const Nanoseconds nearest = rate.time({divide_nearest(rate.instant(time).count, billion)});
  return std::abs((time - nearest).count) <= million / 2 ? nearest : time;
}

class GameLines {
 public:
  GameLines(TickRate rate, bool has_policy, const GameConventions& conventions)
      : rate_(rate), has_policy_(has_policy), conventions_(conventions) {
    game_.trace.rate = rate_;
  }

  void read_header(JsonLine& line) {
    read_format(line, game_trace_format, 1);
    game_.reports = line.choices<Report>("reports");
    if (line.has("fps")) {
      game_.rate = parse_frame_rate(line.text("fps"));
      if (!game_.rate) line.fail("fps: expected, as text, " + frame_rate_forms());
    }
    if (line.has("unsupported")) game_.unsupported = line.choices<Feature>("unsupported");
    const auto claimed =
        line.has("supports") ? line.choices<Feature>("supports") : std::set<Feature>{};
    for (const Feature feature : opt_in_features) {
      if (!claimed.contains(feature)) game_.unsupported.insert(feature);
    }
    if (game_.reports.contains(Report::last_known) && !game_.reports.contains(Report::state)) {
      line.fail("reports: 'last_known' needs 'state'");
    }
  }

  // Returns whether this is the end line.
  bool read(JsonLine& line) {
    const Nanoseconds now = time(line, "t");
    if (now < game_.trace.end) line.fail("t: time goes back");
    game_.trace.end = now;
    if (line.text("event") == "end") return true;

    TraceEvent event{.time = now, .kind = line.choice<EventKind>("event")};
    require_reported(line, report_of(event.kind));
    event.observer = line.text("observer");
    if (event.kind != EventKind::primary || !line.take_null("target")) {
      event.target = line.text("target");
    }
    read_particulars(line, event);
    // The model never repeats a state, so in its words that is for the comparison to tell.
    const bool stays = event.kind == EventKind::state && event.from == event.to &&
                       (!has_policy_ || !event.own_word.empty());
    if (stays) game_.within_state_at.push_back(game_.trace.events.size());
    (stays ? game_.within_state : game_.trace.events).push_back(std::move(event));
    return false;
  }

  GameTrace take() { return std::move(game_); }

 private:
  Nanoseconds time(JsonLine& line, std::string_view key) const {
    return snapped(line.time(key), rate_);
  }

  void require_reported(const JsonLine& line, Report report) const {
    if (game_.reports.contains(report)) return;
    line.fail(fmt::format("the first line's 'reports' does not list '{}'", word(report)));
  }

  // To the millimetre. Both of these read thousandths of the game's unit.
  std::int64_t millimetres(std::int64_t thousandths) const {
    return divide_nearest<std::int64_t>(thousandths, conventions_.space.units_per_metre);
  }

  Point position(JsonLine& line) const {
    const Point at = from_space(line.position("at"), conventions_.space);
    const auto part = [&](std::int64_t value) { return millimetres(value / thousand) * thousand; };
    return {part(at.x), part(at.y), part(at.z)};
  }

  State state_of(JsonLine& line, std::string_view key, std::string& name) const {
    name = line.text(key);
    try {
      return conventions_.state_of(name);
    } catch (const InputError& error) {
      line.fail(fmt::format("{}: {}", key, error.cause()));
    }
  }

  void read_state(JsonLine& line, TraceEvent& event) {
    State& state = states_[{event.observer, event.target}];
    std::string name;
    event.from = line.has("from") ? state_of(line, "from", name) : state;
    state = event.to = state_of(line, "to", name);
    if (name != word(state)) event.own_word = name;
    if (line.has("meter")) event.meter = {line.thousandths("meter")};
    if (line.has("last_known")) require_reported(line, Report::last_known);
    if (!game_.reports.contains(Report::last_known) || event.to == State::forgotten) return;
    JsonLine known = line.object("last_known");
    event.at = position(known);
    if (known.has("t")) event.observed = time(known, "t");
    if (known.has("sense")) event.sense = known.choice<Sense>("sense");
    known.finish();
  }

  void read_alert(JsonLine& line, TraceEvent& event) const {
    event.expires = time(line, "expires");
    if (line.has("from")) event.sender = line.text("from");
    if (line.has("sense")) event.sense = line.choice<Sense>("sense");
    if (line.has("at")) event.at = position(line);
    if (line.has("observed")) event.observed = time(line, "observed");
    if (line.has("hops")) event.hops = line.whole("hops", {0, million});
  }

  void read_particulars(JsonLine& line, TraceEvent& event) {
    const EventKind kind = event.kind;
    if (kind == EventKind::sight) {
      event.on = line.boolean("visible");
      if (line.has("sight")) event.sight = line.text("sight");
      if (line.has("why") && !event.on) event.why = line.choice<Why>("why");
      if (line.has("angle")) event.angle = {line.thousandths("angle")};
    }
    if (kind == EventKind::heard) event.at = position(line);
    if ((kind == EventKind::sight || kind == EventKind::heard) && line.has("distance")) {
      event.distance = {millimetres(line.thousandths("distance"))};
    }
    if ((kind == EventKind::sight || kind == EventKind::state) && line.has("cause") &&
        !line.take_null("cause")) {
      event.cause = line.text("cause");
      if (lower_case(event.cause) == "sight") event.cause.clear();
    }
    if (kind == EventKind::touch) event.on = line.boolean("contact");
    if (kind == EventKind::damage) event.on = line.has("hidden") && line.boolean("hidden");
    if (kind == EventKind::state) read_state(line, event);
    if (kind == EventKind::alert) read_alert(line, event);
    if (report_of(kind) == Report::alert) event.origin = line.text("origin");
  }

  TickRate rate_;
  bool has_policy_;
  const GameConventions& conventions_;
  GameTrace game_;
  std::map<std::pair<std::string, std::string>, State> states_;
};

bool has_format(std::string_view text, const std::string& file, std::string_view format) {
  const std::size_t start = text.find_first_not_of(" \t\n");
  if (start == std::string_view::npos) return false;
  JsonLine header(text.substr(start, text.find('\n', start) - start), {file, 1, 1});
  return header.has("format") && header.text("format") == format;
}

GameTrace read_our_own(std::string_view text, const std::string& file) {
  // Our runtime has every part of the model, but plays nothing that only a game can.
  GameTrace game{.reports = {Report::state},
                 .unsupported = {Feature::save_load, Feature::respawn, Feature::stall,
                                 Feature::scene, Feature::stagger},
                 .trace = parse_trace(text, file)};
  if (game.trace.detail == Detail::states) return game;
  for (const std::string_view name : all_words<Report>)
    game.reports.insert(*from_word<Report>(name));
  return game;
}

GameTrace read_either(std::string_view text, const std::string& file, GameLines lines) {
  if (has_format(text, file, trace_format)) return read_our_own(text, file);
  read_trace_lines(
      text, file, [&](JsonLine& line) { lines.read_header(line); },
      [&](JsonLine& line) { return lines.read(line); });
  return lines.take();
}

void check_names(const TraceEvent& event, const Scenario& scenario, const std::string& file) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError({file}, fmt::format("the '{}' event at {}: {}", word(event.kind),
                                         time_text(event.time), cause));
  };
  for (const std::string* name : {&event.observer, &event.target, &event.sender, &event.origin}) {
    if (name->empty() || scenario.find_actor(*name)) continue;
    refuse(fmt::format("the scenario has no actor '{:.60}'", *name));
  }
  const ActorId observer = *scenario.find_actor(event.observer);
  if (!scenario.actors[observer].spec.archetype) {
    refuse(fmt::format("'{}' is not an observer", event.observer));
  }
  const auto is_named = [&](const SightPolicy& sight) { return sight.name == event.sight; };
  if (event.sight.empty() || !scenario.has_policy ||
      std::ranges::any_of(scenario.archetype_of(observer).sights, is_named)) {
    return;
  }
  refuse(fmt::format("'{}' has no sight '{:.60}'", event.observer, event.sight));
}

}  // namespace

Report report_of(EventKind kind) {
  return kind == EventKind::alert_expired ? Report::alert : *from_word<Report>(word(kind));
}

bool is_game_trace(std::string_view text, const std::string& file) {
  return has_format(text, file, game_trace_format);
}

GameTrace parse_game_trace(std::string_view text, const std::string& file,
                           const GameConventions& conventions) {
  return read_either(text, file, {TickRate{thousand}, false, conventions});
}

GameTrace parse_game_trace(std::string_view text, const std::string& file, const Scenario& scenario,
                           Nanoseconds latest, const GameConventions& conventions) {
  const TickRate rate = scenario.tick_rate();
  GameTrace game = read_either(text, file, {rate, scenario.has_policy, conventions});
  Trace& trace = game.trace;
  trace.rate = rate;
  if (trace.end < rate.time(scenario.last_tick())) {
    throw InputError({file},
                     fmt::format("the trace ends at {}, before the last tick at {}",
                                 time_text(trace.end), time_text(scenario.last_tick(), rate)));
  }
  std::set<bool> sights_are_named;
  const auto settle = [&](TraceEvent& event) {
    // A tick's time is kept rounded down, so it may lie a nanosecond before the tick.
    event.tick = rate.ticks_down(event.time + Nanoseconds{1});
    check_names(event, scenario, file);
    if (event.kind == EventKind::sight) sights_are_named.insert(!event.sight.empty());
    if (event.time <= latest + milliseconds(1)) return;
    throw InputError({file},
                     fmt::format("an event at {} lies past the last frame; times are in seconds",
                                 time_text(event.time)));
  };
  std::ranges::for_each(trace.events, settle);
  std::ranges::for_each(game.within_state, settle);
  if (sights_are_named.size() > 1) {
    throw InputError({file}, "some 'sight' events name their sight and some do not");
  }
  return game;
}

}  // namespace sightline::inline trace
