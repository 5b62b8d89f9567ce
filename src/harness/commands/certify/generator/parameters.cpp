#include "harness/commands/certify/generator/parameters.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "loader/yaml/key_reader.hpp"
#include "runtime/core/text.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline cmd_certify {
namespace {

template <class Value>
concept Number = std::same_as<Value, std::int64_t> || requires(Value value) { value.count; };

template <Number Value>
std::int64_t& count_of(Value& value) {
  if constexpr (std::is_class_v<Value>) {
    return value.count;
  } else {
    return value;
  }
}

// Apart from the template that asks, where GCC 12 crashes on it.
bool is_default_listening(const std::vector<std::string>& channels) {
  return channels.size() == 1 && channels.front() == default_channel;
}

class Collector {
 public:
  Collector(const Archetype& archetype, TickRate rate) : archetype_(archetype), rate_(rate) {}

  // `usual` holds the defaults.
  template <Described Value>
  void collect(const KeyPath& path, Value& value, Value usual = {}) {
    std::vector<std::int64_t> defaults;
    visit_keys(usual, [&]<class Member>(const Key&, Member& member, auto&...) {
      if constexpr (Number<Member>) defaults.push_back(count_of(member));
    });
    auto next_default = defaults.begin();
    visit_keys(value, [&]<class Member>(const Key& key, Member& member, auto&... same_as) {
      if constexpr (Number<Member>) {
        std::int64_t standard = *next_default++;
        ((standard = count_of(same_as)), ...);
        add(below(path, key.name), key, member, !key.required && standard == count_of(member));
      } else if constexpr (Described<Member>) {
        collect(below(path, key.name), member, same_as...);
      } else {
        collect_within(below(path, key.name), member);
      }
    });
  }

  std::vector<Parameter> take() { return std::move(parameters_); }

 private:
  template <class Member>
  void collect_within(const KeyPath& path, Member& member) {
    if constexpr (requires { *member; }) {
      if (member) collect(path, *member);
    } else if constexpr (std::same_as<Member, std::vector<Sense>>) {
      add_swaps(path, member);
    } else if constexpr (std::same_as<Member, std::vector<State>>) {
      add_omissions(path, member, holds_always(member));
    } else if constexpr (std::same_as<Member, std::vector<std::string>>) {
      add_omissions(path, member, path.back() == "listens" && is_default_listening(member));
    } else if constexpr (std::same_as<Member, std::vector<Attitude>>) {
      if (path.back() != "detects") add_omissions(path, member, false);
    } else if constexpr (std::same_as<Member, AlertFrom>) {
      add_other(path, member, AlertFrom::detected, member == AlertFrom::detected);
    } else if constexpr (std::same_as<Member, std::string>) {
      if (path.back() == "channel")
        add_other(path, member, member + '_', member == default_channel);
    } else if constexpr (requires { member.front().name; }) {
      for (auto& item : member) collect(below(path, item.name), item);
    } else if constexpr (requires { requires Described<typename Member::value_type>; }) {
      for (auto& item : member) {
        collect(below(path, std::to_string(&item - member.data() + 1)), item);
      }
    }
  }

  template <class Value>
  void add_other(const KeyPath& path, Value& member, const Value& other, bool is_default) {
    parameters_.push_back({path, is_default, [&member, other, before = member](int direction) {
                             member = direction == -1 ? other : before;
                             return member != before;
                           }});
  }

  template <class Item>
  void add_omissions(const KeyPath& path, std::vector<Item>& items, bool is_default) {
    for (const Item& item : std::set(items.begin(), items.end())) {
      std::vector<Item> fewer = items;
      std::erase(fewer, item);
      add_other(below(path, join_words(std::array{item})), items, fewer, is_default);
    }
  }

  void add_swaps(const KeyPath& path, std::vector<Sense>& senses) {
    for (std::size_t index = 1; index < senses.size(); ++index) {
      const auto swap = [&senses, index, before = senses](int direction) {
        senses = before;
        if (direction == 1) std::swap(senses[index - 1], senses[index]);
        return direction == 1;
      };
      parameters_.push_back(
          {below(path, std::to_string(index)), senses == PrimaryPolicy{}.priority, swap});
    }
  }

  template <class Value>
  std::int64_t stepped(const KeyPath& path, Value value, int direction) const {
    // One step of the measurement moves a curve too little to show, so a knot takes a hundredth.
    if (path.size() == 5 && path.back() != "factor" && path[2] != "by_stance") {
      const std::int64_t least = std::same_as<Value, Nanodegrees> ? billion / 10 : 10 * thousand;
      return count_of(value) +
             direction * std::max(count_of(value) / 100,
                                  std::same_as<Value, Billionths> ? 10 * million : least);
    }
    if constexpr (std::same_as<Value, Nanoseconds>) {
      const bool takes_a_tick = path.back() == "interval" || path == KeyPath{"alerts", "delay"};
      const Ticks ticks = std::max(rate_.ticks_up(value), Ticks{takes_a_tick ? 1 : 0});
      return rate_.time(ticks + Ticks{direction}).count;
    } else if constexpr (std::same_as<Value, Millipoints>) {
      const bool is_threshold = path.back() == "threshold" || path.back() == "suspicious";
      return value.count + direction * (is_threshold ? meter_stride(archetype_, path, rate_).count
                                                     : rate_.per_second);
    } else if constexpr (std::same_as<Value, Nanodegrees>) {
      return value.count + 2 * million * direction;  // Half of a cone is what is measured.
    } else if constexpr (std::same_as<Value, Billionths>) {
      return value.count + direction * billion / 100;
    } else if constexpr (std::same_as<Value, std::int64_t>) {
      return value + direction;
    } else {
      return value.count + direction * thousand;
    }
  }

  template <class Value>
  void add(const KeyPath& path, const Key& key, Value& member, bool is_default) {
    std::int64_t& count = count_of(member);
    if (count == never.count) return;
    // Times and counts are coarse as they are.
    const bool is_fine = !std::same_as<Value, Nanoseconds> && !std::same_as<Value, std::int64_t>;
    const std::int64_t tenth = is_fine ? std::abs(count) / 10 : 0;
    std::array values{count - tenth, stepped(path, member, -1), count, stepped(path, member, 1),
                      count + tenth};
    for (std::int64_t& value : values) value = std::clamp(value, key.limits.min, key.limits.max);
    // A span above 0 lasts a tick, however short.
    if (std::same_as<Value, Nanoseconds> && values[1] == 1) values[1] = count;
    parameters_.push_back({path, is_default, [&count, values](int direction) {
                             count = values[direction + 2];
                             return count != values[2];
                           }});
  }

  const Archetype& archetype_;
  TickRate rate_;
  std::vector<Parameter> parameters_;
};

}  // namespace

std::string key_text(const KeyPath& path) {
  std::string text;
  for (const std::string& name : path) text.append(text.empty() ? "" : ".").append(name);
  return text;
}

std::vector<Parameter> parameters_of(Archetype& archetype, TickRate rate) {
  Collector collector(archetype, rate);
  collector.collect({}, archetype);
  return collector.take();
}

Millipoints meter_stride(const Archetype& archetype, const KeyPath& key, TickRate rate) {
  Millipoints speed = archetype.meter.decay;
  if (key.front() != "release") {
    speed = instant;
    for (const SightPolicy& sight : archetype.sights) {
      if (sight.gain.count > 0) speed = std::min(speed, sight.gain);
    }
  }
  Millipoints stride =
      speed == instant ? instant : Millipoints{divide_up(speed.count, rate.per_second)};
  if (key.front() == "meter" && archetype.hearing) {
    for (const Ring& ring : archetype.hearing->rings) {
      if (!ring.acquires && ring.amount.count > 0) stride = std::min(stride, ring.amount);
    }
  }
  return stride >= full_meter ? points(1) : std::max(stride, points(1));
}

}  // namespace sightline::inline cmd_certify
