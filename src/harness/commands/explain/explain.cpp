#include "harness/commands/explain/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "harness/commands/explain/alert_account.hpp"
#include "harness/commands/explain/answer_line.hpp"
#include "harness/commands/explain/awareness_account.hpp"
#include "harness/commands/explain/behavior_account.hpp"
#include "harness/commands/explain/contact_account.hpp"
#include "harness/commands/explain/sight_account.hpp"
#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline cmd_explain {
namespace {

std::string actor_line(const ExplainContext& explanation, ActorId actor) {
  const ActorState& state = explanation.state_of(actor);
  const Pose& pose = explanation.pose(actor);
  std::string text = explanation.name(actor) + ": ";
  if (state.spec.kind == ActorKind::sound)
    return text + "only a source of noise, never seen or touched";
  text += "at " + explanation.position(pose.feet);
  if (actor == explanation.observer) text += ", " + explanation.heading(pose);
  if (state.stance != 0)
    text += fmt::format(", in the stance {}", state.spec.body.stance_name(state.stance));
  if (state.stance != 0 && state.spec.body.stances[state.stance - 1].leans()) {
    const Shape upright(state.spec.body);
    const Point eye = PosedBody{&upright, &pose, nullptr}.place(
        state.spec.body.stances[state.stance - 1].eye_point());
    text += ", leaning its eye to " + explanation.position(eye);
  }
  if (explanation.presence_of(actor) == Presence::absent)
    return text + "; absent, so it neither senses nor is sensed";
  return explanation.presence_of(actor) == Presence::disabled
             ? text + "; disabled, so it senses nothing"
             : text;
}

std::string attitude_line(const ExplainContext& explanation) {
  const std::vector<Attitude>& noticed = explanation.archetype().notices_disabled;
  return fmt::format(
      "not a target: the team {} is {} to the team {}, and the archetype {} detects only [{}]{}",
      explanation.state_of(explanation.observer).spec.team,
      word(explanation.simulation.attitude(explanation.observer, explanation.target)),
      explanation.state_of(explanation.target).spec.team, explanation.archetype().name,
      join_words(explanation.archetype().detects),
      noticed.empty() ? "" : ", and notices [" + join_words(noticed) + "] only while disabled");
}

// Follows one question's pair up to its tick, and then until its next change of state.
class Answer final : public PairListener {
 public:
  Answer(const Question& question, const Scenario& scenario, Replay& replay)
      : explanation_{question, scenario, replay.simulation()},
        behavior_system_(replay.behavior_system()) {
    if (has_target()) replay.simulation().watch(question.observer, question.target, this);
  }

  void on_tick(const TickContext& context) override {
    if (context.now > explanation_.tick) return;
    explanation_.note_parts();
    meter_before_ = explanation_.pair().meter;
    sight_.on_tick(explanation_, context);
    contact_.on_tick(explanation_, context);
    alerts_.on_tick(explanation_, context);
  }

  void on_sample(std::size_t, const SightQuery& query, const TickContext& context) override {
    if (context.now <= explanation_.tick) sight_.on_sample(explanation_, query, context);
  }

  void after_tick(Ticks now) {
    if (has_target() && now <= explanation_.tick) {
      contact_.after_tick(explanation_);
      alerts_.after_tick(explanation_, now);
    }
    if (behavior_system_ != nullptr && now <= explanation_.tick)
      behavior_.after_tick(explanation_, *behavior_system_, now);
    if (has_target()) note_changes();
    if (now != explanation_.tick) return;
    if (!has_target()) explanation_.note_parts();
    write();
  }

  bool is_complete() const { return !lines_.empty() && (!has_target() || facts_.next_change); }

  Explanation result() const {
    Explanation whole{lines_};
    if (has_target()) {
      whole.pair = facts_;
      const auto& next = facts_.next_change;
      whole.lines.push_back(next ? fmt::format("  later: it becomes {} at {}", word(next->second),
                                               explanation_.time(next->first))
                                 : "  later: the state stays so to the end");
    }
    append(whole.lines, behavior_lines_, "  ");
    return whole;
  }

 private:
  bool has_target() const { return explanation_.target != nobody; }

  void note_changes() {
    for (const Event& event : explanation_.simulation.events()) {
      const auto* change = std::get_if<StateChanged>(&event.what);
      if (change == nullptr || !explanation_.concerns(event)) continue;
      if (event.tick <= explanation_.tick) {
        since_ =
            fmt::format(" since {} (was {})", explanation_.time(event.tick), word(change->from));
        facts_.since = event.tick;
      } else if (!facts_.next_change) {
        facts_.next_change = {event.tick, change->to};
      }
    }
  }

  std::string lone_answer() const {
    const ActorId actor = explanation_.observer;
    std::string text = fmt::format("{} at {} is at {}", explanation_.name(actor),
                                   explanation_.time(explanation_.tick),
                                   explanation_.position(explanation_.pose(actor).feet));
    if (behavior_system_ != nullptr && explanation_.observes(actor) &&
        explanation_.archetype().behavior) {
      const std::string mode = behavior_system_->mode(actor).text();
      if (mode != "none") text += ", in the mode " + mode;
      const std::string_view action = behavior_system_->action(actor);
      if (!action.empty()) text += fmt::format(", doing {}", action);
    }
    if (!explanation_.observes(actor)) return text;
    const ActorId primary = explanation_.memory_of(actor).primary;
    return text + (primary == nobody
                       ? ", with no primary target"
                       : ", with " + explanation_.name(primary) + " as primary target");
  }

  void write() {
    const std::string when = tick_text(explanation_.tick, explanation_.scenario.tick_rate());
    const std::string& observer = explanation_.name(explanation_.observer);
    Lines body{actor_line(explanation_, explanation_.observer)};
    if (has_target()) {
      const Pair pair = explanation_.pair();
      facts_ = {.state = pair.state,
                .since = facts_.since,
                .seen = pair.seen,
                .meter = explanation_.compiled().rules.rounded_down(pair.meter),
                .sights = sight_.facts(explanation_),
                .last_known = pair.last_known()};
      lines_ = {
          answer_line(explanation_, facts_),
          fmt::format("{} and {} at {}: {}{}, {}", observer, explanation_.name(explanation_.target),
                      when, word(pair.state), since_, pair.seen ? "seen" : "not seen")};
      body.push_back(actor_line(explanation_, explanation_.target));
      if (!explanation_.simulation.forms_pair(explanation_.observer, explanation_.target)) {
        body.push_back(attitude_line(explanation_));
      }
      append(body, sight_.lines(explanation_));
      append(body, contact_.lines(explanation_));
      append(body, alerts_.lines(explanation_));
      append(body, account_for_awareness(explanation_, meter_before_));
    } else {
      lines_ = {lone_answer(), fmt::format("{} at {}", observer, when)};
    }
    if (explanation_.observes(explanation_.observer))
      append(body, account_for_primary(explanation_));
    if (behavior_system_ != nullptr)
      behavior_lines_ = behavior_.lines(explanation_, *behavior_system_);
    append(lines_, body, "  ");
  }

  ExplainContext explanation_;
  const BehaviorSystem* behavior_system_;
  SightAccount sight_;
  ContactAccount contact_;
  AlertAccount alerts_;
  BehaviorAccount behavior_;
  MeterUnits meter_before_;
  std::string since_;
  PairFacts facts_;
  Lines lines_;
  Lines behavior_lines_;
};

}  // namespace

std::vector<Explanation> explanations(const Scenario& scenario, std::span<const Question> questions,
                                      const ReplayOptions& options) {
  Replay replay(scenario, options);
  std::deque<Answer> answers;  // The simulation keeps their addresses.
  for (const Question& question : questions) answers.emplace_back(question, scenario, replay);
  const auto is_complete = [](const Answer& answer) { return answer.is_complete(); };
  while (!std::all_of(answers.begin(), answers.end(), is_complete) && replay.next_tick()) {
    for (Answer& answer : answers) answer.after_tick(replay.tick());
  }
  std::vector<Explanation> all(answers.size());
  std::ranges::transform(answers, all.begin(), &Answer::result);
  return all;
}

std::vector<Lines> explain(const Scenario& scenario, std::span<const Question> questions,
                           const ReplayOptions& options) {
  std::vector<Lines> all(questions.size());
  std::ranges::transform(explanations(scenario, questions, options), all.begin(),
                         &Explanation::lines);
  return all;
}

}  // namespace sightline::inline cmd_explain
