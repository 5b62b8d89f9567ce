#include "harness/commands/explain/explain_failures.hpp"

#include <algorithm>
#include <map>

#include "harness/commands/explain/explain.hpp"
#include "harness/commands/explain/turning_points.hpp"

namespace sightline::inline cmd_explain {
namespace {

// A check on a span comes with the span's last tick, which seldom shows what went wrong.
void move_to_turning_points(const Scenario& scenario, const ReplayOptions& options,
                            const std::vector<Failure*>& failures) {
  for (const TurningPoint& point : find_turning_points(scenario, options)) {
    const Expectation& wanted = *point.expectation;
    const auto failure = std::ranges::find_if(failures, [&](const Failure* one) {
      return one->explanation.empty() && one->moment->tick == wanted.last &&
             (one->moment->observer == wanted.observer || wanted.quantifier == Quantifier::any) &&
             to_string(one->place) == to_string(wanted.place);
    });
    if (failure == failures.end()) continue;
    (*failure)->moment = {wanted.observer, wanted.target, point.tick};
    (*failure)->explanation = {point.reason};
  }
}

}  // namespace

// One replay serves all that fail at one rate, or in the reference run.
void explain_failures(const Scenario& scenario, std::vector<Failure>& failures) {
  std::map<std::string, std::vector<Failure*>> by_rate;
  for (Failure& failure : failures) {
    if (!failure.moment) continue;
    by_rate[failure.rates.empty() ? "" : to_string(failure.rates.front())].push_back(&failure);
  }
  for (const auto& [name, group] : by_rate) {
    ReplayOptions options;
    if (!name.empty()) options.rate = group.front()->rates.front();
    move_to_turning_points(scenario, options, group);
    std::vector<Question> questions;
    questions.reserve(group.size());
    for (const Failure* failure : group) {
      questions.push_back(
          {failure->moment->observer, failure->moment->target, failure->moment->tick});
    }
    std::vector<std::vector<std::string>> answers = explain(scenario, questions, options);
    for (std::size_t index = 0; index < group.size(); ++index) {
      // The one-line answer stays first, above a turning point's reason.
      std::vector<std::string>& lines = group[index]->explanation;
      answers[index].insert(answers[index].begin() + 1, lines.begin(), lines.end());
      lines = std::move(answers[index]);
    }
  }
}

}  // namespace sightline::inline cmd_explain
