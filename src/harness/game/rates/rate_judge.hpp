// The verdict `rates`: a game against itself at the other frame rates.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "harness/game/rates/played_rate.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline game {

enum class RateAgreement : std::uint8_t { agrees, close, differs };

struct RateJudgement {
  std::vector<RateAgreement> by_play;  // With the plays whose frames are shorter.
  std::optional<Failure> failure;
};

// `delayed` gives more plays at the rate of `usual`, from which the game's own sampling period is
// measured. It is called at most once, and only if frames alone do not account for a difference.
RateJudgement judge_rates(const Scenario& scenario, std::span<const PlayedRate> plays,
                          const PlayedRate& usual,
                          const std::function<std::vector<PlayedRate>()>& delayed);

}  // namespace sightline::inline game
