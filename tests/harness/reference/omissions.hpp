// Shows that each optional key matters in some generated run: without it, the trace is
// another. Most of them leave no word of their own in a trace.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "harness/scenario/scenario.hpp"

namespace sightline::generated {

class Omissions {
 public:
  Omissions();

  // Tries the scenario without each key that has not mattered yet.
  void note(const Scenario& scenario, const std::string& trace);
  void check() const;

 private:
  using Omit = std::function<void(Scenario&, Policy&)>;

  // Puts that member of each `Part` back to its default.
  template <class Part, class Value>
  void add(const std::string& name, Value Part::* member);
  template <class Change>
  void add_cue(const std::string& name);

  std::map<std::string, Omit> idle_;
};

}  // namespace sightline::generated
