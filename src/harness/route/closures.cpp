#include "harness/route/closures.hpp"

#include <algorithm>

namespace sightline::inline route {
namespace {

constexpr Micrometres about_as_near{1'500'000};

}  // namespace

void Closures::note(const Stop& stop, const HopPtr& before, Micrometres to_goal) {
  NearStop& known = by_cause_[{stop.cause, stop.by}];
  if (to_goal + about_as_near < known.to_goal) known.seconds.clear();
  if (!known.before || to_goal < known.to_goal)
    known = {stop, before, to_goal, std::move(known.seconds)};
  if (to_goal <= known.to_goal + about_as_near) known.seconds.insert(before->time.count / billion);
}

std::vector<NearStop> Closures::nearest() const {
  std::vector<NearStop> all;
  all.reserve(by_cause_.size());
  for (const auto& [cause, known] : by_cause_) all.push_back(known);
  std::stable_sort(all.begin(), all.end(),
                   [](const NearStop& a, const NearStop& b) { return a.to_goal < b.to_goal; });
  const auto further = std::ranges::find_if(
      all, [&](const NearStop& one) { return one.to_goal > all.front().to_goal + about_as_near; });
  std::stable_sort(all.begin(), further, [](const NearStop& a, const NearStop& b) {
    return a.seconds.size() > b.seconds.size();
  });
  return all;
}

}  // namespace sightline::inline route
