#include "harness/commands/explain/explain_json.hpp"

#include <algorithm>

#include "harness/platform/json.hpp"
#include "harness/trace/trace.hpp"

namespace sightline::inline cmd_explain {
namespace {

std::size_t indent_of(const std::string& line) {
  return std::min(line.size(), line.find_first_not_of(' '));
}

// Each line, with those that are indented under it.
Json nested_lines(std::span<const std::string> lines) {
  Json list = Json::array();
  while (!lines.empty()) {
    const std::size_t indent = indent_of(lines.front());
    std::size_t end = 1;
    while (end < lines.size() && indent_of(lines[end]) > indent) ++end;
    list.push_back({{"text", lines.front().substr(indent)},
                    {"lines", nested_lines(lines.subspan(1, end - 1))}});
    lines = lines.subspan(end);
  }
  return list;
}

template <class Value>
Json thousandths_json(const std::optional<Value>& value) {
  return value ? json_decimal(value->count, 3) : Json();
}

Json seconds_json(Ticks tick, TickRate rate) {
  return json_decimal(divide_nearest(rate.time(tick).count, million), 3);
}

Json sight_json(const SightFacts& sight) {
  return {{"name", sight.name},
          {"sees", sight.sees},
          {"why", sight.why ? Json(word(*sight.why)) : Json()},
          {"distance", thousandths_json(sight.distance)},
          {"angle", thousandths_json(sight.angle)}};
}

Json pair_json(const PairFacts& facts, TickRate rate) {
  Json known;
  if (facts.last_known) {
    const Point at = as_printed(facts.last_known->at);
    known = {
        {"at", Json::array({json_decimal(at.x, 6), json_decimal(at.y, 6), json_decimal(at.z, 6)})},
        {"t", seconds_json(facts.last_known->tick, rate)},
        {"sense", word(facts.last_known->sense)}};
  }
  Json next;
  if (facts.next_change) {
    next = {{"t", seconds_json(facts.next_change->first, rate)},
            {"to", word(facts.next_change->second)}};
  }
  return {{"state", word(facts.state)},
          {"since", facts.since ? seconds_json(*facts.since, rate) : Json()},
          {"seen", facts.seen},
          {"meter", json_decimal(facts.meter.count, 3)},
          {"sights", json_array(facts.sights, sight_json)},
          {"last_known", known},
          {"next_change", next}};
}

Json account_json(std::span<const std::string> lines) {
  return {{"answer", lines.front()}, {"account", nested_lines(lines.subspan(1))}};
}

}  // namespace

std::string explanation_json(const Scenario& scenario, const Question& question,
                             const std::optional<Explanation>& model,
                             const std::vector<std::string>& game) {
  const TickRate rate = scenario.tick_rate();
  Json of_model;
  if (model) {
    of_model = account_json(model->lines);
    of_model["pair"] = model->pair ? pair_json(*model->pair, rate) : Json();
  }
  return json_text({{"format", "sightline-explanation"},
                    {"version", 1},
                    {"file", scenario.file},
                    {"case", json_or_null(scenario.case_name)},
                    {"observer", scenario.name_of(question.observer)},
                    {"target",
                     question.target == nobody ? Json() : Json(scenario.name_of(question.target))},
                    {"tick", question.tick.count},
                    {"t", seconds_json(question.tick, rate)},
                    {"answer", game.empty() ? model->lines.front() : game.front()},
                    {"model", of_model},
                    {"game", game.empty() ? Json() : account_json(game)}}) +
         '\n';
}

}  // namespace sightline::inline cmd_explain
