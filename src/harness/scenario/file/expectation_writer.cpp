#include "harness/scenario/file/expectation_writer.hpp"

#include <algorithm>

#include "harness/scenario/file/value_writer.hpp"
#include "harness/scenario/quantifier.hpp"

namespace sightline::inline scenario {
namespace {

class ExpectationWriter {
 public:
  ExpectationWriter(YamlWriter& out, const Scenario& scenario)
      : out_(out), values_(out, scenario.space), scenario_(scenario) {}

  void write(const Expectation& wanted) const {
    const bool observes = scenario_.actors[wanted.observer].spec.archetype.has_value();
    out_.entry(observes ? "observer" : "actor",
               wanted.quantifier == Quantifier::one
                   ? scenario_.name_of(wanted.observer)
                   : std::string(quantifier_word(wanted.quantifier)));
    const bool has_other = wanted.behavior && wanted.behavior->other != nobody;
    const ActorId target = has_other ? wanted.behavior->other : wanted.target;
    if (target != nobody) out_.entry("target", scenario_.name_of(target));
    write_span(wanted);
    write_awareness(wanted);
    if (wanted.behavior) write_behavior(*wanted.behavior);

    std::optional<ExpectedPosition> position = wanted.last_known;
    if (wanted.behavior && wanted.behavior->at) position = wanted.behavior->at;
    if (position && position->at && position->within != ExpectedPosition{}.within) {
      values_.entry("within", position->within);
    }
  }

 private:
  // In whole milliseconds, which name the same ticks, since ticks are at least one apart.
  void write_span(const Expectation& wanted) const {
    if (wanted.first == Ticks{} && wanted.last == scenario_.last_tick()) return;
    const TickRate rate = scenario_.tick_rate();
    const Nanoseconds from = milliseconds(rate.time(wanted.first).count / million);
    const Nanoseconds to = std::min(
        scenario_.duration, milliseconds(divide_up(rate.time_up(wanted.last).count, million)));
    if (wanted.first == wanted.last) return values_.entry("t", to);
    values_.entry("during", TimeSpan{from, to});
  }

  void write_awareness(const Expectation& wanted) const {
    any_of("state", wanted.state);
    any_of("never", wanted.never);
    values_.entry("at_least", wanted.at_least);
    values_.entry("visible", wanted.visible);
    values_.entry("why", wanted.why);
    values_.entry("alerted", wanted.alerted);
    band("meter", wanted.meter);
    if (wanted.primary) {
      out_.entry("primary",
                 *wanted.primary == nobody ? "none" : scenario_.name_of(*wanted.primary));
    }
    if (wanted.last_known && !wanted.last_known->at) out_.entry("last_known", "none");
    if (wanted.last_known) values_.entry("last_known", wanted.last_known->at);
    values_.entry("sense", wanted.sense);
    values_.entry("becomes", wanted.becomes);
    values_.entry("changes", wanted.changes);
    values_.entry("sequence", wanted.sequence);
    values_.entry("heard", wanted.heard);
  }

  void write_behavior(const BehaviorChecks& wanted) const {
    any_of("mode", wanted.mode);
    any_of("action", wanted.action);
    any_of("role", wanted.role);
    band("health", wanted.health);
    band("threat", wanted.threat);
    if (wanted.at) values_.entry("at", wanted.at->at);
    band("distance", wanted.distance);
    band("off_facing", wanted.off_facing);
    counts("enters", wanted.enters);
    values_.entry("modes", wanted.modes);
    counts("starts", wanted.starts);
    values_.entry("actions", wanted.actions);
    band("hits", wanted.hits);
    values_.entry("stuck", wanted.stuck);
  }

  template <class Value>
  void any_of(std::string_view key, const std::vector<Value>& values) const {
    if (values.size() == 1) values_.entry(key, values.front());
    if (values.size() > 1) values_.entry(key, values);
  }

  template <class Value>
  void band(std::string_view key, const std::optional<Band<Value>>& ends) const {
    if (ends) values_.entry(key, std::vector{ends->low, ends->high});
  }

  // A list stands for "each at least once".
  void counts(std::string_view key, const std::vector<NameCount>& wanted) const {
    if (wanted.empty()) return;
    out_.text(key);
    if (wanted.front().times.high == INT64_MAX) {
      out_.list_of(wanted, [](const NameCount& count) { return count.name; });
      return;
    }
    out_.map(YamlWriter::Layout::one_line, [&] {
      for (const NameCount& count : wanted) band(count.name, std::optional(count.times));
    });
  }

  YamlWriter& out_;
  ValueWriter values_;
  const Scenario& scenario_;
};

}  // namespace

void write_expectation(YamlWriter& out, const Expectation& expectation, const Scenario& scenario) {
  if (expectation.member > 0) return;  // The first of a row stands for its line.
  out.map(YamlWriter::Layout::one_line,
          [&] { ExpectationWriter(out, scenario).write(expectation); });
}

}  // namespace sightline::inline scenario
