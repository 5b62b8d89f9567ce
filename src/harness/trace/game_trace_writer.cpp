#include "harness/trace/game_trace_writer.hpp"

#include <algorithm>
#include <tuple>

#include "harness/platform/json.hpp"

namespace sightline::inline trace {
namespace {

Nanoseconds to_millisecond(Nanoseconds time) {
  return milliseconds(divide_nearest(time.count, million));
}

class GameLineWriter {
 public:
  GameLineWriter(Detail detail, Space space) : detail_(detail), space_(space) {}

  Json line_of(const TraceEvent& event) const {
    Json line = {{"t", time_json(event.time)},
                 {"event", word(event.kind)},
                 {"observer", event.observer},
                 {"target", json_or_null(event.target)}};
    if (event.kind == EventKind::sight) add_sight(event, line);
    if (event.kind == EventKind::state) add_state(event, line);
    if (event.kind == EventKind::heard) line["at"] = place_json(*event.at);
    if (event.kind == EventKind::touch) line["contact"] = event.on;
    if (event.kind == EventKind::damage) line["hidden"] = event.on;
    if (event.kind == EventKind::alert) line["expires"] = time_json(*event.expires);
    if (report_of(event.kind) == Report::alert) line["origin"] = event.origin;
    if (!event.cause.empty() && event.cause != "sight") line["cause"] = event.cause;
    return line;
  }

  static Json time_json(Nanoseconds time) { return json_decimal(to_millisecond(time).count, 9); }

 private:
  Json length_json(std::int64_t micrometres) const {
    return json_decimal(in_units({micrometres}, space_), 6);
  }

  Json place_json(Point ours) const {
    const Point at = to_space(ours, space_);
    return Json::array({length_json(at.x), length_json(at.y), length_json(at.z)});
  }

  void add_sight(const TraceEvent& event, Json& line) const {
    if (!event.sight.empty()) line["sight"] = event.sight;
    line["visible"] = event.on;
    if (detail_ != Detail::full) return;
    if (event.why) line["why"] = word(*event.why);
    if (event.distance) line["distance"] = length_json(to_micrometres(*event.distance).count);
    if (event.angle) line["angle"] = json_decimal(event.angle->count, 3);
  }

  void add_state(const TraceEvent& event, Json& line) const {
    line["to"] = event.own_word;
    if (detail_ == Detail::full && event.meter) line["meter"] = json_decimal(event.meter->count, 3);
    if (detail_ != Detail::states && event.at) line["last_known"] = {{"at", place_json(*event.at)}};
  }

  Detail detail_;
  Space space_;
};

}  // namespace

std::string game_trace_text(const GameTrace& game, FrameRate rate, Detail detail, Nanoseconds end,
                            Space space) {
  std::set<Report> reports = game.reports;
  if (!reports.contains(Report::state)) detail = std::max(detail, Detail::events);
  if (detail == Detail::states) reports = {Report::state};
  std::vector<TraceEvent> events = whole_trace(game).events;
  std::erase_if(events,
                [&](const TraceEvent& one) { return !reports.contains(report_of(one.kind)); });
  // A game may go through its NPCs in the order of a hash table.
  std::ranges::stable_sort(events, {}, [](const TraceEvent& event) {
    const std::string_view target =
        event.kind == EventKind::primary ? std::string_view() : event.target;
    return std::tuple(to_millisecond(event.time), std::string_view(event.observer), event.kind,
                      target, std::string_view(event.sight),
                      event.kind == EventKind::heard ? event.at : std::nullopt);
  });

  const auto report_word = [](Report report) { return word(report); };
  std::string text = json_text({{"format", game_trace_format},
                                {"version", 1},
                                {"fps", to_string(rate)},
                                {"reports", json_array(reports, report_word)}}) +
                     '\n';
  const GameLineWriter writer(detail, space);
  for (const TraceEvent& event : events) {
    text += json_text(writer.line_of(event)) + '\n';
    end = std::max(end, event.time);
  }
  return text + json_text({{"t", GameLineWriter::time_json(end)}, {"event", "end"}}) + '\n';
}

}  // namespace sightline::inline trace
