// What each sight found on the sample whose verdict it holds.
#pragma once

#include <map>

#include "harness/commands/explain/explain_context.hpp"

namespace sightline::inline cmd_explain {

class SightAccount {
 public:
  void on_tick(const ExplainContext& explanation, const TickContext& context);
  void on_sample(const ExplainContext& explanation, const SightQuery& query,
                 const TickContext& context);
  Lines lines(const ExplainContext& explanation) const;
  std::vector<SightFacts> facts(const ExplainContext& explanation) const;

 private:
  struct Sample {
    Ticks tick;
    Lines lines;
    SightFacts facts;
  };

  // Null if the sight holds no verdict.
  const Sample* held_sample(const ExplainContext& explanation, const Sight& sight) const;

  std::map<std::string, Sample> samples_;  // By name, which outlasts a change of archetype.
  NavScratch scratch_;
};

}  // namespace sightline::inline cmd_explain
