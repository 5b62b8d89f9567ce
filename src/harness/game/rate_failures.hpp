// The failures of one verdict. Rates that fail alike are told together.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "harness/scenario/project.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline game {

class RateFailures {
 public:
  explicit RateFailures(GameVerdict verdict) : verdict_(verdict) {}

  // Keeps the details of the first rate. A promise is known by its place alone.
  void add(FrameRate rate, Failure failure) {
    const auto known = std::ranges::find_if(failures_, [&](const Failure& other) {
      return to_string(other.place) == to_string(failure.place) &&
             (verdict_ == GameVerdict::promises || other.summary == failure.summary);
    });
    if (known == failures_.end()) {
      failure.rates = {rate};
      failures_.push_back(std::move(failure));
      return;
    }
    known->rates.push_back(rate);
    const std::string note =
        "(as at fps " + to_string(known->rates.front()) + "; the others differ)";
    const bool is_alike = known->summary == failure.summary && known->details == failure.details;
    if (!is_alike && std::ranges::count(known->details, note) == 0) known->details.push_back(note);
  }

  std::vector<Failure> take() { return std::move(failures_); }

 private:
  GameVerdict verdict_;
  std::vector<Failure> failures_;
};

}  // namespace sightline::inline game
