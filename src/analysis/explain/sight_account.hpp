// What each sight found on the sample whose verdict it holds.
#pragma once

#include <map>

#include "analysis/explain/inquiry.hpp"

namespace sightline {

class SightAccount {
 public:
  void on_stage(const Inquiry& inquiry, const Stage& stage);
  void on_look(const Inquiry& inquiry, const Look& look, const Stage& stage);
  Lines lines(const Inquiry& inquiry) const;

 private:
  struct Sample {
    Ticks tick;
    Lines lines;
  };

  std::map<std::string, Sample> samples_;  // By name, which outlasts a change of archetype.
  NavScratch scratch_;
};

}  // namespace sightline
