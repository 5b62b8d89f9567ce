#include "harness/commands/route/route_report.hpp"
#include "harness/platform/json.hpp"
#include "harness/route/route_wording.hpp"

namespace sightline::inline cmd_route {
namespace {

// In seconds, and in the scenario's axes and unit of length.
class RouteJson {
 public:
  explicit RouteJson(const RouteReport& report) : report_(report), scenario_(report.scenario) {}

  Json whole(const std::string& output) const {
    const RouteQuestion& question = report_.question;
    const RouteAnswer& answer = report_.answer;
    Json json{{"format", "sightline-route"},
              {"version", 1},
              {"actor", scenario_.name_of(question.actor)},
              {"to", point(question.to)},
              {"never", question.unnoticed ? "noticed" : "detected"},
              {"by", time(question.by)},
              {"found", report_.found.has_value()},
              {"shortest_walk", answer.shortest_walk ? length(*answer.shortest_walk) : Json()},
              {"looked", looked()}};
    if (!report_.found) {
      json["stops"] = json_array(answer.stops, [&](const Stop& one) { return stop(one); });
      return json;
    }
    const FoundRoute& found = *report_.found;
    json["arrives"] = time(found.path.arrival());
    json["length"] = length(found.path.length());
    json["noticed"] = stop(found.first_noticed);
    json["steps"] = steps(found.path);
    json["waits"] = json_array(found.waits, [&](const WaitSlack& one) { return wait(one); });
    json["output"] = json_or_null(output);
    return json;
  }

 private:
  static Json time(Nanoseconds value) {
    return json_decimal(divide_nearest(value.count, thousand), 6);
  }
  Json time(Ticks ticks) const { return time(scenario_.tick_rate().time(ticks)); }
  Json length(Micrometres value) const {
    const Measure measure = in_space(measure_of(value), scenario_.space);
    return json_decimal(measure.bare(value.count), measure.suffixes[0].decimals);
  }
  Json point(Point at) const {
    const Point written = to_space(at, scenario_.space);
    return Json::array({length({written.x}), length({written.y}), length({written.z})});
  }

  Json stop(const std::optional<Stop>& one) const {
    if (!one) return {};
    return {{"cause", word(one->cause)},
            {"by", json_or_null(stopper_name(*one, scenario_))},
            {"t", time(one->tick)},
            {"at", point(one->at)}};
  }

  Json fineness(const Fineness& one) const {
    return {{"cell", length(one.cell)}, {"step", time(one.step)}};
  }

  Json looked() const {
    const RouteAnswer& answer = report_.answer;
    Json json = fineness(answer.everywhere);
    json["places"] = answer.places;
    json["reactions"] = answer.reactions;
    json["finer"] = answer.zones ? fineness(answer.zones->fineness) : Json();
    if (!answer.zones) return json;
    json["finer"]["within"] = length(answer.zones->radius);
    json["finer"]["of"] = json_array(answer.zones->middles, [&](Point at) { return point(at); });
    return json;
  }

  Json steps(const TimedPath& path) const {
    const Body& body = scenario_.actors[report_.question.actor].spec.body;
    Json list = Json::array();
    for (std::size_t index = 0; index < path.steps.size(); ++index) {
      const PathStep& step = path.steps[index];
      list.push_back({{"t", time(path.time_of(index))},
                      {"kind", path.is_wait(index) ? "wait"
                               : step.is_off_mesh  ? "link"
                                                   : "walk"},
                      {"to", point(step.to)},
                      {"takes", time(step.taking)},
                      {"stance", body.stance_name(step.stance)}});
    }
    return list;
  }

  Json wait(const WaitSlack& one) const {
    const auto side = [&](const SlackSide& slack) {
      return Json{{"slack", time(slack.ticks)}, {"limit", stop(slack.limit)}};
    };
    const TimedPath& path = report_.found->path;
    return {{"t", time(path.time_of(one.step))},
            {"at", point(path.start_of(one.step))},
            {"takes", time(one.taking)},
            {"less", side(one.shorter)},
            {"more", side(one.longer)}};
  }

  const RouteReport& report_;
  const Scenario& scenario_;
};

}  // namespace

std::string report_json(const RouteReport& report, const std::string& output) {
  return json_text(RouteJson(report).whole(output)) + '\n';
}

}  // namespace sightline::inline cmd_route
