// A vector kept as a heap, with the item that is due first on top.
#pragma once

#include <algorithm>
#include <vector>

namespace sightline {

template <class Item, class Time>
auto later_by(Time Item::*due) {
  return [due](const Item& a, const Item& b) { return a.*due > b.*due; };
}

template <class Item, class Time>
void schedule(std::vector<Item>& agenda, Time Item::*due, const Item& item) {
  agenda.push_back(item);
  std::push_heap(agenda.begin(), agenda.end(), later_by(due));
}

// Items of equal time come in no fixed order, so `use` must not depend on it. It may schedule more.
template <class Item, class Time, class Use>
void take_due(std::vector<Item>& agenda, Time Item::*due, Time now, const Use& use) {
  while (!agenda.empty() && agenda.front().*due <= now) {
    std::pop_heap(agenda.begin(), agenda.end(), later_by(due));
    const Item item = agenda.back();
    agenda.pop_back();
    use(item);
  }
}

}  // namespace sightline
