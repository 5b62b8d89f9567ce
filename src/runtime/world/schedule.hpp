// A vector kept as a heap, with the item that is due first on top.
#pragma once

#include <algorithm>
#include <vector>

namespace sightline::inline world {

template <class Item, class Time>
auto later_by(Time Item::* due) {
  return [due](const Item& a, const Item& b) { return a.*due > b.*due; };
}

template <class Item, class Time>
void schedule(std::vector<Item>& schedule, Time Item::* due, const Item& item) {
  schedule.push_back(item);
  std::push_heap(schedule.begin(), schedule.end(), later_by(due));
}

// Items of equal time come in no fixed order, so `use` must not depend on it. It may schedule more.
template <class Item, class Time, class Use>
void take_due(std::vector<Item>& schedule, Time Item::* due, Time now, const Use& use) {
  while (!schedule.empty() && schedule.front().*due <= now) {
    std::pop_heap(schedule.begin(), schedule.end(), later_by(due));
    const Item item = schedule.back();
    schedule.pop_back();
    use(item);
  }
}

// The same for a crowd of items, of which many come due together. `use` must not schedule more.
template <class Item, class Time, class Use>
void take_all_due(std::vector<Item>& schedule, Time Item::* due, Time now, const Use& use) {
  if (schedule.empty() || schedule.front().*due > now) return;
  std::erase_if(schedule, [&](const Item& item) {
    if (item.*due <= now) use(item);
    return item.*due <= now;
  });
  std::make_heap(schedule.begin(), schedule.end(), later_by(due));
}

}  // namespace sightline::inline world
