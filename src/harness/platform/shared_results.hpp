#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>

namespace sightline::inline platform {

// Keeps the results that were last asked for. Threads that ask for one key wait for one maker.
template <class Key, class Value>
class SharedResults {
 public:
  // `make` returns a shared pointer. If it throws nothing is kept, so each asker gets its own
  // error.
  template <class Make>
  std::shared_ptr<const Value> get(const Key& key, const Make& make) {
    const std::shared_ptr<Slot> slot = slot_for(key);
    const std::lock_guard lock(slot->making);
    if (!slot->value) slot->value = make();
    return slot->value;
  }

 private:
  static constexpr std::size_t most_kept = 32;

  struct Slot {
    Key key;
    std::mutex making;
    std::shared_ptr<const Value> value;
  };

  std::shared_ptr<Slot> slot_for(const Key& key) {
    const std::lock_guard lock(listing_);
    const auto found = std::find_if(slots_.begin(), slots_.end(),
                                    [&](const auto& slot) { return slot->key == key; });
    if (found != slots_.end()) {
      slots_.splice(slots_.begin(), slots_, found);
    } else {
      slots_.push_front(std::make_shared<Slot>());
      slots_.front()->key = key;
      if (slots_.size() > most_kept) slots_.pop_back();
    }
    return slots_.front();
  }

  std::mutex listing_;
  std::list<std::shared_ptr<Slot>> slots_;  // The latest used first.
};

}  // namespace sightline::inline platform
