// Noises, damage and the script of random play.
#include <algorithm>

#include "harness/commands/certify/random/play_generator.hpp"

namespace sightline::inline cmd_certify {

Nanoseconds PlayGenerator::time_after(const Meeting& meeting) {
  // Coarse times put several things on one tick.
  const Nanoseconds delay =
      dice_.one_in(3) ? milliseconds(500 * dice_.between(0, 1)) : span(time_to_detect_, 0, 250);
  return std::min(meeting.time + delay, scenario_.duration);
}

void PlayGenerator::add_noise(const Meeting& meeting) {
  RepeatedNoise noise{{time_after(meeting), dice_.one_in(8) ? any_of(observers_) : meeting.other}};
  if (dice_.one_in(2)) noise.first.loudness = {dice_.between(20, 250) * (billion / 100)};
  if (dice_.one_in(3)) noise.first.at = spot_near(meeting.observer, noise.first.time);
  const std::vector<std::string> kinds = scenario_.policy->noise_kinds();
  if (!kinds.empty() && dice_.one_in(2)) noise.kind = any_of(kinds);
  if (dice_.one_in(3)) {
    noise.every = span(seconds(1), 10, 90);
    noise.until =
        std::min(noise.first.time + noise.every * dice_.between(1, 7), scenario_.duration);
  }
  scenario_.noises.push_back(noise);
}

// A dozen noises or more on one tick.
void PlayGenerator::add_volley(const Meeting& meeting) {
  const Nanoseconds time = time_after(meeting);
  for (std::size_t index = 0; index < std::max<std::size_t>(12, targets_.size()); ++index) {
    const ActorId source = targets_[index % targets_.size()];
    scenario_.noises.push_back({{time, source, factor_one, spot_near(meeting.observer, time)}});
  }
}

void PlayGenerator::add_damage(const Meeting& meeting) {
  const Nanoseconds time = time_after(meeting);
  const ActorId victim = dice_.one_in(4) ? any_of(observers_) : meeting.observer;
  for (ActorId source = meeting.other; source != nobody;) {
    if (source != victim) scenario_.damage.push_back({time, source, victim, dice_.one_in(3)});
    source = dice_.one_in(3) ? any_of(dice_.one_in(3) ? observers_ : targets_) : nobody;
  }
}

void PlayGenerator::add_cue(const Meeting& meeting) {
  const Nanoseconds time = time_after(meeting);
  const ActorId actor = dice_.one_in(4) ? meeting.observer : meeting.other;
  const ActorSpec& spec = scenario_.actors[actor].spec;
  const auto add = [&](const Cue& cue) {
    const auto clashes = [&](const Cue& other) {
      return other.time == cue.time && setting_of(other) == setting_of(cue);
    };
    if (cue.time <= scenario_.duration && std::ranges::none_of(scenario_.cues, clashes)) {
      scenario_.cues.push_back(cue);
    }
  };
  const std::int64_t choice = dice_.between(1, 12);
  // What stops all sensing is undone, so that the rest of the run still shows something.
  const Nanoseconds undone = time + span(time_to_forget_, 10, 60);
  if (choice <= 5) {
    add({time, actor,
         SetStance{static_cast<StanceId>(dice_.between(0, std::ssize(spec.body.stances)))}});
  } else if (choice <= 8) {
    add({time, meeting.other, SetLight{{dice_.between(0, 100) * (billion / 100)}}});
    add({undone, meeting.other, SetLight{factor_one}});
  } else if (choice <= 10) {
    add({time, meeting.observer, Forget{choice == 9 ? nobody : meeting.other}});
  } else if (std::ssize(scenario_.actors) <= 12) {  // A change of sides pairs everybody.
    const std::vector<std::string> teams{scenario_.actors[meeting.observer].spec.team,
                                         scenario_.actors[meeting.other].spec.team};
    const Attitude usual = scenario_.policy->attitude(teams[0], teams[1]);
    const Attitude changed = any_of({Attitude::friendly, Attitude::neutral, Attitude::hostile});
    if (choice == 11) {
      add({time, actor, SetTeam{teams[actor == meeting.other ? 0 : 1]}});
      add({undone, actor, SetTeam{spec.team}});
    } else {
      add({time, nobody, AttitudeRule{teams, changed}});
      add({undone, nobody, AttitudeRule{teams, usual}});
    }
  }
}

// The observers split into teams, and any two teams keep changing how they stand.
void PlayGenerator::add_factions() {
  const std::vector<std::string> teams{archetype_.team, "east_faction", "west_faction",
                                       scenario_.actors[targets_.front()].spec.team};
  for (std::size_t index = 0; index < observers_.size(); ++index)
    scenario_.actors[observers_[index]].spec.team = teams[index % 3];
  for (Nanoseconds time; time < scenario_.duration; time += span(time_to_forget_, 40, 100)) {
    for (std::size_t one = 0; one < teams.size(); ++one) {
      for (std::size_t other = 0; other < one; ++other) {
        if (one == 3 && teams[one] == teams[0]) continue;  // It watches for its own team.
        // Most stay hostile to the targets, or nobody would have anything to tell.
        const bool is_hostile = one == 3 && !dice_.one_in(3);
        AttitudeRule rule{
            {teams[one], teams[other]},
            is_hostile ? Attitude::hostile : any_of({Attitude::friendly, Attitude::neutral})};
        if (dice_.one_in(2)) std::swap(rule.teams[0], rule.teams[1]);
        scenario_.cues.push_back({time, nobody, rule});
      }
    }
  }
}

void PlayGenerator::add_absence(const Meeting& meeting) {
  const Nanoseconds from = time_after(meeting) + milliseconds(1);
  const Nanoseconds to = from + span(time_to_forget_, 5, 50);
  const std::int64_t choice = dice_.between(1, 5);
  Actor& actor = scenario_.actors[choice <= 3 ? meeting.observer : meeting.other];
  if (choice <= 2) {
    if (actor.disabled.empty() || actor.disabled.back().to < from)
      actor.disabled.push_back({from, to});
  } else if (actor.present.back().from < from) {
    actor.present.back().to = from;
    actor.present.push_back({to, never});
  }
}

}  // namespace sightline::inline cmd_certify
