// The frame loop, the primary target and the trace.
#include "game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "runtime/core/decimal.hpp"

namespace sightline::faulty {

Game::Game(const Job& job, Fault fault)
    : job_(job),
      fault_(fault),
      rate_(job.policy.tick_rate),
      speeds_(job.actors.size()),
      absent_(job.objects.size()),
      primaries_(job.actors.size()) {
  for (std::size_t observer = 0; observer < job.actors.size(); ++observer) {
    const Archetype* rules = job.actors[observer].archetype;
    for (const std::size_t target : job.actors[observer].targets) {
      pairs_.push_back({observer, target, rules, std::vector<View>(rules->sights.size())});
    }
  }
}

std::string Game::play() {
  trace_ = R"({"format":"sightline-game-trace","version":1,"reports":)"
           R"(["sight","state","last_known","heard","touch","damage","alert","primary"],)"
           R"("unsupported":)" +
           json_names(job_.unsupported) + "}\n";
  for (const Job::Moment& frame : job_.frames) {
    ++new_frames_;
    for (; now_ <= frame.last_tick; now_ += Ticks{1}) {
      const Job::Moment& tick = job_.ticks.at(static_cast<std::size_t>(now_.count));
      pass_time(tick.time);
      run_tick(job_.poses_by_frame ? frame : tick);
      new_frames_ = 0;
    }
    pass_time(frame.time);
  }
  return trace_ +
         fmt::format("{{\"event\":\"end\",\"t\":{}}}\n", time_json({std::ssize(job_.ticks) - 1}));
}

// Frames are cut at the ticks, so that the floats' rounding is all that is wrong with these sums.
void Game::pass_time(Nanoseconds time) {
  const auto step = static_cast<float>(static_cast<double>((time - clock_).count) / 1e9);
  clock_ = time;
  for (Pair& pair : pairs_) {
    for (Timer* timer : {&pair.in_state, &pair.acquiring, &pair.releasing}) timer->seconds += step;
  }
}

void Game::run_tick(const Job::Moment& moment) {
  measure_speeds(moment);
  poses_ = moment.poses;
  pose_time_ = moment.time;
  for (const Job::Door& door : job_.doors) {
    if (door.tick == now_) absent_[door.object] = !door.present;
  }
  sample_sights();
  for (Pair& pair : pairs_) think(pair, sense(pair));
  for (std::size_t actor = 0; actor < job_.actors.size(); ++actor) choose_primary(actor);
}

void Game::choose_primary(std::size_t observer) {
  struct Candidate {
    std::tuple<bool, std::ptrdiff_t, bool> rank;
    Millimetres apart;
    std::size_t target;
  };
  std::optional<Candidate> best;
  std::optional<Candidate> holder;
  for (const Pair& pair : pairs_) {
    if (pair.observer != observer || pair.state < State::suspicious) continue;
    const PrimaryPolicy& rules = pair.rules->primary;
    const auto is_current = [&](Sense sense) {
      if (sense == Sense::alert) return pair.alert.has_value();
      const auto offered = pair.last_offer.find(sense);
      return offered != pair.last_offer.end() &&
             now_ - offered->second <= rate_.ticks_up(rules.hold);
    };
    const auto sense = std::find_if(rules.priority.begin(), rules.priority.end(), is_current);
    const Candidate candidate{{pair.state != State::detected, sense - rules.priority.begin(),
                               pair.state == State::suspicious},
                              distance(feet(observer), last_known(pair).at),
                              pair.target};
    if (primaries_[observer] == pair.target) holder = candidate;
    if (!best || std::tie(candidate.rank, candidate.apart) < std::tie(best->rank, best->apart)) {
      best = candidate;
    }
  }
  if (holder && holder->rank == best->rank) {
    const Micrometres margin = fault_ == Fault::no_margin
                                   ? Micrometres{}
                                   : job_.actors[observer].archetype->primary.margin;
    if (to_micrometres(holder->apart - best->apart) <= margin) return;
  }
  const auto chosen = best ? std::optional(best->target) : std::nullopt;
  if (chosen != primaries_[observer]) log("primary", observer, chosen, "");
  primaries_[observer] = chosen;
}

void Game::log(std::string_view event, std::size_t observer, std::optional<std::size_t> target,
               const std::string& rest) {
  trace_ += fmt::format("{{\"t\":{},\"event\":\"{}\",\"observer\":{},\"target\":{}{}}}\n",
                        time_json(now_), event, name_json(observer),
                        target ? name_json(*target) : "null", rest);
}

std::string Game::time_json(Ticks tick) const {
  return decimal_text(rate_.time_up(tick).count, 9);
}

std::string Game::point_json(Point at) {
  return fmt::format("[{},{},{}]", decimal_text(at.x, 6), decimal_text(at.y, 6),
                     decimal_text(at.z, 6));
}

}  // namespace sightline::faulty
