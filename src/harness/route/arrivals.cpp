#include "harness/route/arrivals.hpp"

#include <algorithm>

namespace sightline::inline route {
namespace {

constexpr std::int32_t percent = Danger::full_meter_share / 100;

}  // namespace

Arrivals::Arrivals(Micrometres cell)
    : thrift_(cell >= metres(1)              ? Thrift{4 * percent, 30 * percent, 3}
              : cell >= Micrometres{500'000} ? Thrift{percent, 5 * percent, 6}
                                             : Thrift{percent / 4, percent, 12}) {}

bool Arrivals::beats(std::int64_t step, const Danger& danger) const {
  if (step != step_) return step < step_;
  return std::ranges::any_of(dangers_, [&](const Danger& known) {
    // Beyond a few that each suit another observer, only a lower total counts.
    if (dangers_.size() >= 3 && known.total() <= danger.total() + thrift_.tolerance) return true;
    return known.is_no_worse_than(danger, thrift_.tolerance);
  });
}

bool Arrivals::is_worth_trying(std::int64_t step, const Danger& least) const {
  if (beats(step, least)) return false;
  if (step != try_step_) return true;
  int alike = 0;
  return std::ranges::none_of(tries_, [&](const Try& one) {
    return one.least.is_no_worse_than(least, thrift_.tolerance) &&
           (one.was_cheap || ++alike >= thrift_.most_tries);
  });
}

void Arrivals::add(std::int64_t step, const Danger& danger) {
  if (step != step_) dangers_.clear();
  step_ = step;
  dangers_.push_back(danger);
}

void Arrivals::add_try(std::int64_t step, const Danger& least, const Danger* danger) {
  if (step != try_step_) tries_.clear();
  try_step_ = step;
  tries_.push_back(
      {least, danger != nullptr && danger->total() <= least.total() + thrift_.small_rise});
}

}  // namespace sightline::inline route
