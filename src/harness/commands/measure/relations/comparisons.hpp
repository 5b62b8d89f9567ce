// Each relation's probes.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/commands/measure/relations/tours.hpp"

namespace sightline::inline cmd_measure {

struct ComparisonPlan {
  const Outline& outline;
  const Landmarks& marks;
  Tours tours;
  std::vector<Comparison> comparisons;
  std::map<Relation, std::string> why_not_tried;

  // The caller makes the change in what is returned, before it adds another.
  Comparison& add(Relation relation, std::string change, const Tour& usual, Judging judging = {});
  // A probe in which the guard's eyes must tell him nothing.
  Comparison& add_hidden(Relation relation, std::string change, Probe probe);

  // Adds every tour, and the hidden target, each with this edit.
  template <class Edit>
  void add_to_all(Relation relation, const std::string& change, const Edit& edit,
                  const Judging& judging = {}) {
    for (const Tour& tour : tours.all) edit(add(relation, change, tour, judging).changed);
    if (tours.hidden.stays.empty()) return;
    edit(add_hidden(relation, change + ", and a wall before the target", tours.hidden).changed);
  }
};

void add_wall_comparisons(ComparisonPlan& plan);
void add_door_comparisons(ComparisonPlan& plan);
void add_place_comparisons(ComparisonPlan& plan);
void add_time_comparisons(ComparisonPlan& plan, const std::vector<FrameRate>& rates);
void add_interruption_comparisons(ComparisonPlan& plan);

}  // namespace sightline::inline cmd_measure
