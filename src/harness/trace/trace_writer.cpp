#include "harness/trace/trace_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "harness/platform/json_text.hpp"
#include "runtime/core/decimal.hpp"
#include "runtime/core/speed_hints.hpp"

namespace sightline::inline trace {
namespace {

struct Thousandths {
  std::int64_t count;
};

struct BehaviorJson {
  std::string operator()(const std::string& name) const { return json_string(name); }
  std::string operator()(OrNull<const std::string> name) const {
    return name.text.empty() ? "null" : json_string(name.text);
  }
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(std::int64_t number) const { return std::to_string(number); }
  std::string operator()(Chooser by) const { return json_string(word(by)); }
  std::string operator()(Millidegrees angle) const { return thousandths_text(angle.count); }
  std::string operator()(Point at) const {
    return fmt::format("[{},{},{}]", thousandths_text(at.x / thousand),
                       thousandths_text(at.y / thousand), thousandths_text(at.z / thousand));
  }
  std::string operator()(const Factors& factors) const {
    std::string text;
    for (const auto& [key, factor] : factor_keys) {
      text += fmt::format("{}\"{}\":{}", text.empty() ? '{' : ',', key,
                          decimal_text((factors.*factor).count, 9));
    }
    return text + '}';
  }
  template <class Value>
  std::string operator()(const std::optional<Value>& value) const {
    return (*this)(*value);
  }
};

}  // namespace

// Writes one event into memory that is known to be large enough.
struct TraceWriter::Line {
  const TraceWriter& writer;
  const Event& event;
  char* end;

  void put_one(std::string_view text) {
    std::memcpy(end, text.data(), text.size());
    end += text.size();
  }
  void put_one(std::int64_t number) { end = std::to_chars(end, end + 20, number).ptr; }
  void put_one(Thousandths number) {
    if (number.count < 0) *end++ = '-';
    const std::int64_t size = std::abs(number.count);
    put_one(size / 1000);
    // The leading 1 keeps the zeros, and then gives way to the point.
    char* point = end;
    put_one(1000 + size % 1000);
    *point = '.';
  }
  void put_one(Point at) {
    const auto printed = [](std::int64_t length) {
      return Thousandths{nearest_millimetre({length}).count};
    };
    put("[", printed(at.x), ",", printed(at.y), ",", printed(at.z), "]");
  }
  template <Worded Enum>
  void put_one(Enum value) {
    put("\"", word(value), "\"");
  }
  template <class... Parts>
  void put(const Parts&... parts) {
    (put_one(parts), ...);
  }

  std::string_view name(ActorId actor) const {
    return actor == nobody ? std::string_view("null") : writer.actor_names_[actor];
  }
  bool measures() const { return writer.detail_ == Detail::full; }

  void operator()(const SightFlipped& flip) {
    put(",\"sight\":", writer.sight_names_[flip.archetype][flip.sight],
        ",\"visible\":", flip.visible ? "true" : "false");
    if (measures()) {
      put(",\"distance\":", Thousandths{flip.distance.count},
          ",\"angle\":", Thousandths{flip.angle.count});
    }
    if (!flip.visible) put(",\"why\":", flip.why);
  }
  void operator()(const NoiseHeard& noise) {
    put(",\"at\":", noise.at);
    if (measures()) put(",\"distance\":", Thousandths{noise.distance.count});
  }
  void operator()(const TouchFlipped& touch) {
    put(",\"contact\":", touch.contact ? "true" : "false");
  }
  void operator()(const DamageTaken& damage) {
    if (damage.hidden) put(",\"hidden\":true");
  }
  void operator()(const AlertExpired& expiry) { put(",\"origin\":", name(expiry.origin)); }
  void operator()(const AlertAccepted& accepted) {
    const Alert& alert = accepted.alert;
    put(",\"from\":", name(alert.sender), ",\"origin\":", name(alert.origin),
        ",\"sense\":", alert.observation.sense, ",\"at\":", alert.observation.at,
        ",\"observed\":", alert.observation.tick.count, ",\"expires\":", alert.expires.count,
        ",\"hops\":", alert.hops);
  }
  void operator()(const StateChanged& change) {
    put(",\"from\":", change.from, ",\"to\":", change.to);
    if (measures()) put(",\"meter\":", Thousandths{change.meter.count});
    if (writer.detail_ == Detail::states || !change.last_known) return;
    put(",\"last_known\":{\"at\":", change.last_known->at,
        ",\"tick\":", change.last_known->tick.count, ",\"sense\":", change.last_known->sense, "}");
  }
  void operator()(const PrimaryChanged& /*change*/) {}

  SIGHTLINE_FLATTEN void put_event() {
    put("{\"tick\":", event.tick.count,
        ",\"t\":", Thousandths{writer.scenario_.tick_rate().nearest_millisecond(event.tick)},
        ",\"event\":", kind_of(event), ",\"observer\":", name(event.observer),
        ",\"target\":", name(event.target));
    std::visit(*this, event.what);
    put("}\n");
  }
};

TraceWriter::TraceWriter(const Scenario& scenario, Detail detail, bool for_client)
    : scenario_(scenario), detail_(detail), for_client_(for_client) {
  std::size_t longest_name = 0;
  const auto keep = [&](std::vector<std::string>& names, const std::string& name) {
    longest_name = std::max(longest_name, names.emplace_back(json_string(name)).size());
  };
  for (const Actor& actor : scenario.actors) keep(actor_names_, actor.spec.name);
  for (const Archetype& archetype : scenario.policy->archetypes) {
    std::vector<std::string>& names = sight_names_.emplace_back();
    for (const SightPolicy& sight : archetype.sights) keep(names, sight.name);
  }
  // An alert is the longest: four names, eight numbers, and under 200 bytes of keys and words.
  longest_line_ = 4 * longest_name + 400;
}

void TraceWriter::write_header(std::string& text) const {
  text += fmt::format("{{\"format\":\"{}\",\"version\":{},\"tick_rate\":{},\"detail\":\"{}\"{}}}\n",
                      trace_format, trace_version, scenario_.tick_rate().per_second, word(detail_),
                      for_client_ ? ",\"view\":\"client\"" : "");
}

void TraceWriter::write_events(std::span<const Event> events, std::string& text) const {
  if (events.empty() || for_client_) return;
  std::string buffer(longest_line_, '\0');
  for (const Event& event : events) {
    if (detail_ == Detail::states && kind_of(event) != EventKind::state) continue;
    Line line{*this, event, buffer.data()};
    line.put_event();
    text.append(buffer.data(), static_cast<std::size_t>(line.end - buffer.data()));
  }
}

void TraceWriter::write_behavior(std::span<const TraceEvent> events, std::string& text) const {
  for (const TraceEvent& event : events) {
    const auto put = [&](std::string_view key, const auto& value) {
      text.append(",\"").append(key).append("\":").append(BehaviorJson{}(value));
    };
    text += fmt::format("{{\"tick\":{},\"t\":{},\"event\":\"{}\"", event.tick.count,
                        thousandths_text(scenario_.tick_rate().nearest_millisecond(event.tick)),
                        word(event.behavior->kind));
    put("actor", OrNull<const std::string>{event.observer});
    if (scope()->names_target(event.behavior->kind)) {
      put("target", OrNull<const std::string>{event.target});
    }
    visit_line(*event.behavior, *scope(), put);
    text += "}\n";
  }
}

void TraceWriter::write_end(std::string& text) const {
  text += fmt::format("{{\"event\":\"end\",\"tick\":{}}}\n", scenario_.last_tick().count);
}

}  // namespace sightline::inline trace
