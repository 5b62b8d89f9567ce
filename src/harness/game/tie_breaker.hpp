// The reference model, but for exact ties, which it lists and can decide the other way. A tie is a
// comparison whose sides are closer than the model's rounding and a float's error.
#pragma once

#include <compare>
#include <map>
#include <set>

#include "harness/reference/reference.hpp"

namespace sightline::inline game {

enum class TieKind : std::uint8_t { sight, hearing, touch, alert, speed, meter, primary };
constexpr auto words_of(TieKind) {
  return std::array<std::string_view, 7>{"sight", "hearing", "touch",  "alert",
                                         "speed", "meter",   "primary"};
}

// One way to decide the ties of one question. A game gives the same answer whenever it is asked the
// same, so the question is known by its positions and view.
struct Tie {
  ActorId observer = nobody;
  ActorId target = nobody;  // Nobody for the choice of a primary.
  TieKind kind = TieKind::sight;
  Point from;
  Point to;
  Millidegrees facing;
  Millidegrees pitch;
  std::int64_t other = 0;  // Whatever else tells questions apart.
  bool passes = false;

  friend auto operator<=>(const Tie&, const Tie&) = default;
};

class TieBreaker : public Reference {
 public:
  TieBreaker(const Scenario& scenario, const std::set<Tie>& broken)
      : Reference(scenario), broken_(broken) {}

  // The decisions that would differ from the model's, and the first tick on which each came up.
  const std::map<Tie, Ticks>& ties() const { return ties_; }

 private:
  // These say which question is being asked.
  PointTest test_point(const Pair& pair, const Sight& sight, Point point) override;
  std::optional<Heard> hear(const Pair& pair, const RepeatedNoise& noise) override;
  bool in_contact(const Pair& pair) override;
  bool reaches(const Pair& sender, const Pair& receiver, const Alert& alert) override;
  ActorId choose_primary(Observer& observer) override;

  // These may meet a tie.
  bool is_within(Use use, Millimetres length, Micrometres limit) override;
  bool in_cone(Millidegrees angle, Nanodegrees fov) override;
  bool blocked(Use use, Point from, Point to, const Layers& ignores) override;
  bool body_blocks(ActorId actor, Point from, Point to) override;
  bool touches(const Volume& volume, Point from, Point to) override;
  void update_gate(const Pair& pair, Sight& sight) override;
  void fill_meter(Pair& pair) override;
  void drain_meter(Pair& pair) override;

  bool is_on_a_zero_knot(const Pair& pair, const Sight& sight, PointTest test);
  void ask(const Pair& pair, TieKind kind, Point from, Point to, std::int64_t other = 0);
  Micrometres error() const;
  // Notes a tie in the present question, and gives its verdict.
  bool decide(bool model_passes);

  const std::set<Tie>& broken_;
  std::map<Tie, Ticks> ties_;
  Tie question_;
  // Of the point being tested.
  const SightPolicy* sight_ = nullptr;
  Point point_;
  int angles_tested_ = 0;
};

}  // namespace sightline::inline game
