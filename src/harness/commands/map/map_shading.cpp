#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/map/map_report.hpp"
#include "harness/scenario/play/judge_behavior.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_map {
namespace {

constexpr std::int64_t time_bands = 4;

// The least round span of which four hold the latest detection.
Nanoseconds band_width(Nanoseconds latest) {
  for (Nanoseconds power = milliseconds(10);; power = power * 10) {
    for (const std::int64_t tenths : {10, 20, 25, 50}) {
      const Nanoseconds width{power.count * tenths / 10};
      if (width * time_bands >= latest) return width;
    }
  }
}

}  // namespace

Shading shade_by_time(const std::vector<Exposure>& exposures, TickRate rate) {
  Ticks latest;
  for (const Exposure& exposure : exposures) {
    if (exposure.detected != never_ticks) latest = std::max(latest, exposure.detected);
  }
  const Nanoseconds width = band_width(rate.time(latest));
  constexpr std::array<Rgb, time_bands> ramp{0x721f81, 0xb73779, 0xf1605d, 0xfeb078};
  Shading shading{{{"detected at once", {0x180a38}}}};
  for (std::int64_t band = 1; band <= time_bands; ++band) {
    shading.shades.push_back(
        {fmt::format("detected within {} s", decimal_text((width * band).count, 9)),
         {ramp[band - 1]}});
  }
  const std::size_t only_seen = shading.shades.size();
  shading.shades.push_back({"seen, not detected", {0xfdf0c0, Paint::Texture::stripes, 0xb98a2b}});
  shading.shades.push_back({"never seen", {paper}});
  for (const auto& [seen, detected] : exposures) {
    shading.of_spots.push_back(
        detected != never_ticks
            ? static_cast<std::size_t>(divide_up(rate.time(detected).count, width.count))
            : only_seen + (seen == never_ticks ? 1 : 0));
  }
  return shading;
}

Shading shade_by_change(const std::vector<Exposure>& before, TickRate old_rate,
                        const std::vector<Exposure>& after, TickRate rate) {
  constexpr auto stripes = Paint::Texture::stripes;
  Shading shading{{{"newly detected", {0x7f1d0b}},
                   {"detected sooner", {0xe0662b}},
                   {"newly seen, not detected", {0xf5a869}},
                   {"no longer detected", {0x12407c, stripes, paper}},
                   {"detected later", {0x5b9bd5, stripes, paper}},
                   {"no longer seen", {0xd6e8f7, stripes, 0x5b9bd5}},
                   {"no change", {0xd9d6cf}},
                   {"never seen under either", {paper}}}};
  constexpr std::size_t better_off = 3;
  const auto shade_of = [&](const Exposure& was, const Exposure& is) -> std::size_t {
    const bool is_detected = is.detected != never_ticks;
    if (is_detected != (was.detected != never_ticks)) return is_detected ? 0 : better_off;
    if (is_detected) {
      const Nanoseconds shift = rate.time(is.detected) - old_rate.time(was.detected);
      if (shift.count != 0) return 1 + (shift.count < 0 ? 0 : better_off);
      return 2 * better_off;
    }
    const bool is_seen = is.seen != never_ticks;
    if (is_seen != (was.seen != never_ticks)) return 2 + (is_seen ? 0 : better_off);
    return 2 * better_off + (is_seen ? 0 : 1);
  };
  for (std::size_t spot = 0; spot < after.size(); ++spot) {
    shading.of_spots.push_back(shade_of(before[spot], after[spot]));
  }
  return shading;
}

std::vector<std::string> legend_lines(const CoverageMap& map) {
  const std::vector<std::size_t>& shades = map.shading.of_spots;
  const double side = static_cast<double>(map.plan.cell.count) / million;
  std::vector<std::string> lines;
  for (const Shading::Shade& shade : map.shading.shades) {
    const auto cells = static_cast<double>(std::count(shades.begin(), shades.end(), lines.size()));
    lines.push_back(cells == 0
                        ? ""
                        : fmt::format("{}: {:.2f} m2 ({:.1f}%)", shade.meaning, cells * side * side,
                                      100 * cells / static_cast<double>(shades.size())));
  }
  return lines;
}

std::string storey_text(const CoverageMap& map, std::size_t storey) {
  const auto height = [&](Micrometres size) {
    constexpr std::int64_t tenth = million / 10;
    return margin_text({divide_nearest(size.count, tenth) * tenth}, map.scenario.space);
  };
  const std::string low = height(map.plan.storeys[storey].lowest);
  const std::string high = height(map.plan.storeys[storey].highest);
  return fmt::format("storey {}: {}{}", storey + 1,
                     low == high ? "" : low.substr(0, low.find(' ')) + " to ", high);
}

}  // namespace sightline::inline cmd_map
