#include "analysis/certify/dials.hpp"

#include <algorithm>

#include "formats/key_reader.hpp"
#include "policy/keys.hpp"

namespace sightline {
namespace {

template <class Value>
concept Number = std::same_as<Value, std::int64_t> || requires(Value value) {
  value.count;
};

template <Number Value>
std::int64_t& count_of(Value& value) {
  if constexpr (std::is_class_v<Value>) {
    return value.count;
  } else {
    return value;
  }
}

KeyPath below(KeyPath path, std::string_view name) {
  path.emplace_back(name);
  return path;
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

  std::vector<Dial> take() { return std::move(dials_); }

 private:
  template <class Member>
  void collect_within(const KeyPath& path, Member& member) {
    if constexpr (requires { *member; }) {
      if (member) collect(path, *member);
    } else if constexpr (std::same_as<Member, std::vector<SightPolicy>>) {
      for (SightPolicy& sight : member) collect(below(path, sight.name), sight);
    } else if constexpr (std::same_as<Member, std::vector<Ring>>) {
      for (Ring& ring : member)
        collect(below(path, std::to_string(&ring - member.data() + 1)), ring);
    } else if constexpr (std::same_as<Member, std::vector<Sense>>) {
      add_swaps(path, member);
    }
  }

  void add_swaps(const KeyPath& path, std::vector<Sense>& senses) {
    for (std::size_t index = 1; index < senses.size(); ++index) {
      const auto swap = [&senses, index, before = senses](int direction) {
        senses = before;
        if (direction > 0) std::swap(senses[index - 1], senses[index]);
        return direction >= 0;
      };
      dials_.push_back(
          {below(path, std::to_string(index)), senses == PrimaryPolicy{}.priority, swap});
    }
  }

  template <class Value>
  std::int64_t stepped(const KeyPath& path, Value value, int direction) const {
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
    std::array<std::int64_t, 3> values{stepped(path, member, -1), count, stepped(path, member, 1)};
    for (std::int64_t& value : values) value = std::clamp(value, key.limits.min, key.limits.max);
    // A span above 0 lasts a tick, however short.
    if (std::same_as<Value, Nanoseconds> && values[0] == 1) values[0] = count;
    dials_.push_back({path, is_default, [&count, values](int direction) {
                        count = values[direction + 1];
                        return count != values[1];
                      }});
  }

  const Archetype& archetype_;
  TickRate rate_;
  std::vector<Dial> dials_;
};

}  // namespace

std::string key_text(const KeyPath& path) {
  std::string text;
  for (const std::string& name : path) text.append(text.empty() ? "" : ".").append(name);
  return text;
}

std::vector<Dial> dials_of(Archetype& archetype, TickRate rate) {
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

}  // namespace sightline
