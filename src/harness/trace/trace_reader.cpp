#include "harness/trace/trace_reader.hpp"

#include <fmt/format.h>

#include <utility>

#include "harness/platform/files.hpp"
#include "harness/trace/json_line.hpp"
#include "loader/text/text_encoding.hpp"

namespace sightline::inline trace {
namespace {

constexpr std::uintmax_t max_trace_size = 2048 * mebibyte;
// An alert may expire a day after the end of a day's run.
constexpr Limits any_tick{0, 2 * max_time.count / million + 1};

void read_header(JsonLine& line, bool takes_client_view, Trace& trace) {
  read_format(line, trace_format, trace_version);
  trace.rate = {line.whole("tick_rate", {1, 1000})};
  trace.detail = line.choice<Detail>("detail");
  trace.for_client = line.has("view");
  if (!trace.for_client) return;
  if (line.text("view") != "client") line.fail("view: expected 'client'");
  if (trace.detail != Detail::full) line.fail("detail: that of a client view is 'full'");
  if (!takes_client_view) line.fail("this is a client view, which holds nothing of awareness");
}

void read_evidence(JsonLine& line, std::string_view tick_key, TickRate rate, TraceEvent& event) {
  event.at = line.position("at");
  event.sense = line.choice<Sense>("sense");
  event.observed = rate.time({line.whole(tick_key, any_tick)});
}

void read_state(JsonLine& line, const Trace& trace, TraceEvent& event) {
  event.from = line.choice<State>("from");
  event.to = line.choice<State>("to");
  if (trace.detail == Detail::full) event.meter = {line.thousandths("meter")};
  if (trace.detail == Detail::states || event.to == State::forgotten) return;
  JsonLine known = line.object("last_known");
  read_evidence(known, "tick", trace.rate, event);
  known.finish();
}

void read_particulars(JsonLine& line, const Trace& trace, TraceEvent& event) {
  const bool measured = trace.detail == Detail::full;
  switch (event.kind) {
    case EventKind::sight:
      event.sight = line.text("sight");
      event.on = line.boolean("visible");
      if (!event.on) event.why = line.choice<Why>("why");
      if (measured) event.distance = {line.thousandths("distance")};
      if (measured) event.angle = {line.thousandths("angle")};
      break;
    case EventKind::heard:
      event.at = line.position("at");
      if (measured) event.distance = {line.thousandths("distance")};
      break;
    case EventKind::touch:
      event.on = line.boolean("contact");
      break;
    case EventKind::alert:
      event.sender = line.text("from");
      read_evidence(line, "observed", trace.rate, event);
      event.expires = trace.rate.time({line.whole("expires", any_tick)});
      event.hops = line.whole("hops", any_count);
      [[fallthrough]];
    case EventKind::alert_expired:
      event.origin = line.text("origin");
      break;
    case EventKind::state:
      read_state(line, trace, event);
      break;
    case EventKind::damage:
      event.on = line.has("hidden") && line.boolean("hidden");
      break;
    case EventKind::primary:
      break;
  }
}

struct TakeBehaviorKey {
  JsonLine& line;

  void operator()(std::string_view key, std::string& name) const { name = line.text(key); }
  void operator()(std::string_view key, OrNull<std::string> name) const {
    if (!line.take_null(key)) name.text = line.text(key);
  }
  void operator()(std::string_view key, bool& flag) const { flag = line.boolean(key); }
  void operator()(std::string_view key, std::int64_t& number) const {
    number = line.whole(key, {0, billion});
  }
  void operator()(std::string_view key, Chooser& by) const { by = line.choice<Chooser>(key); }
  void operator()(std::string_view key, Millidegrees& angle) const {
    angle = {line.thousandths(key)};
  }
  void operator()(std::string_view key, Point& at) const { at = line.position(key); }
  void operator()(std::string_view key, Factors& factors) const {
    JsonLine object = line.object(key);
    for (const auto& [name, factor] : factor_keys) factors.*factor = object.factor(name);
    object.finish();
  }
  template <class Value>
  void operator()(std::string_view key, std::optional<Value>& value) const {
    (*this)(key, value.emplace());
  }
};

TraceEvent read_behavior_event(JsonLine& line, BehaviorKind kind, Ticks tick, const Trace& trace) {
  const std::optional<BehaviorScope> scope = trace.scope();
  if (!scope || !scope->holds(kind)) {
    line.fail(fmt::format("a trace of this {} holds no '{}' events",
                          trace.for_client ? "view" : "detail", word(kind)));
  }
  TraceEvent event{tick, trace.rate.time(tick)};
  const TakeBehaviorKey take{line};
  if (kind != BehaviorKind::tag || !line.take_null("actor")) take("actor", event.observer);
  if (scope->names_target(kind)) take("target", OrNull<std::string>{event.target});
  BehaviorLine behavior{kind};
  visit_line(behavior, *scope, take);
  if (kind == BehaviorKind::travel) line.choice<Travel>("status");
  if (kind == BehaviorKind::role) {
    for (const std::string_view key : {"from", "to"}) line.choice<CombatRole>(key);
  }
  event.behavior = std::make_shared<const BehaviorLine>(std::move(behavior));
  return event;
}

TraceEvent read_event(JsonLine& line, Ticks tick, const Trace& trace) {
  TraceEvent event{tick, trace.rate.time(tick), line.choice<EventKind>("event"),
                   line.text("observer")};
  if (trace.for_client) line.fail("a client view holds nothing of awareness");
  if (trace.detail == Detail::states && event.kind != EventKind::state) {
    line.fail("a trace of detail 'states' holds only 'state' events");
  }
  if (event.kind != EventKind::primary || !line.take_null("target"))
    event.target = line.text("target");
  read_particulars(line, trace, event);
  return event;
}

}  // namespace

std::string read_trace_text(const std::filesystem::path& path, ReadAs role) {
  return decode_text(read_file(path, max_trace_size, role), path_text(path));
}

void read_format(JsonLine& line, std::string_view format, int newest_version) {
  if (!line.has("format") || line.text("format") != format) {
    line.fail(fmt::format("a trace starts with {{\"format\":\"{}\", ...}}", format));
  }
  const std::int64_t version = line.whole("version", {1, billion});
  if (version != newest_version) {
    line.fail(fmt::format("version {} needs a newer Sightline; this one reads {}", version,
                          newest_version));
  }
}

void read_trace_lines(std::string_view text, const std::string& file,
                      const std::function<void(JsonLine&)>& read_first,
                      const std::function<bool(JsonLine&)>& read_next) {
  Place place{file, 0, 1};
  bool started = false;
  bool ended = false;
  while (!text.empty()) {
    const std::string_view written = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), written.size() + 1));
    ++place.line;
    if (written.find_first_not_of(" \t") == std::string_view::npos) continue;

    JsonLine line(written, place);
    if (ended) line.fail("a line follows the end of the trace");
    if (std::exchange(started, true)) {
      ended = read_next(line);
    } else {
      read_first(line);
    }
    line.finish();
  }
  if (!started) throw InputError({file, 1, 1}, "the file is empty, not a trace");
  if (!ended) throw InputError(place, "the trace is cut short: it has no 'end' line");
}

Trace parse_trace(std::string_view text, const std::string& file, bool takes_client_view) {
  Trace trace;
  const auto read_next = [&](JsonLine& line) {
    const Ticks tick{line.whole("tick", any_tick)};
    if (trace.rate.time(tick) < trace.end) line.fail("tick: time goes back");
    trace.end = trace.rate.time(tick);
    const std::string kind = line.text("event");
    if (kind == "end") return true;
    if (const auto behavior = from_word<BehaviorKind>(kind)) {
      trace.behavior.push_back(read_behavior_event(line, *behavior, tick, trace));
    } else {
      trace.events.push_back(read_event(line, tick, trace));
    }
    if (line.thousandths("t") != trace.rate.nearest_millisecond(tick)) {
      line.fail(fmt::format("t: this is not the time of tick {}", tick.count));
    }
    return false;
  };
  read_trace_lines(
      text, file, [&](JsonLine& line) { read_header(line, takes_client_view, trace); }, read_next);
  return trace;
}

}  // namespace sightline::inline trace
