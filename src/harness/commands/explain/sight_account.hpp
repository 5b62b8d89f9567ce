// What each sight found on the sample whose verdict it holds.
#pragma once

#include <map>

#include "harness/commands/explain/inquiry.hpp"

namespace sightline::inline cmd_explain {

class SightAccount {
 public:
  void on_stage(const ExplainContext& inquiry, const TickContext& stage);
  void on_look(const ExplainContext& inquiry, const SightQuery& look, const TickContext& stage);
  Lines lines(const ExplainContext& inquiry) const;

 private:
  struct Sample {
    Ticks tick;
    Lines lines;
  };

  std::map<std::string, Sample> samples_;  // By name, which outlasts a change of archetype.
  NavScratch scratch_;
};

}  // namespace sightline::inline cmd_explain
