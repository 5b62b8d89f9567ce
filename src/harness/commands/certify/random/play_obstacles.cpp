// Walls, doors, sheets and volumes, put where actors meet.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/random/play_generator.hpp"
#include "harness/commands/explore/ground.hpp"

namespace sightline::inline cmd_certify {

// On the line between their feet, or a little past either end.
Point PlayGenerator::spot_between(const Meeting& meeting) {
  const Nanoseconds time = time_after(meeting);
  const Point from = pose_at(meeting.observer, time).feet;
  const Point way = pose_at(dice_.one_in(5) ? any_of(observers_) : meeting.other, time).feet - from;
  const std::int64_t part = dice_.between(-5, 115);
  return to_whole_millimetres(from +
                              Point{way.x * part / 100, way.y * part / 100, way.z * part / 100});
}

std::string PlayGenerator::random_layer() {
  std::vector<std::string> layers{Box{}.layer, "not_ignored"};
  const auto add = [&](const std::vector<std::string>& more) {
    layers.insert(layers.end(), more.begin(), more.end());
  };
  for (const SightPolicy& sight : archetype_.sights) add(sight.ignores);
  if (archetype_.hearing) add(archetype_.hearing->ignores);
  if (archetype_.alerts) add(archetype_.alerts->ignores);
  return any_of(layers);
}

TimeSpans PlayGenerator::random_spans() {
  TimeSpans spans;
  Nanoseconds now = dice_.one_in(2) ? Nanoseconds{} : span(time_to_detect_, 50, 300);
  do {
    spans.push_back({now, now + span(time_to_detect_, 30, 400)});
    now = spans.back().to + span(time_to_detect_, 30, 400);
  } while (now < scenario_.duration);
  return spans;
}

// Two triangles that lean, and have no back.
void PlayGenerator::add_sheet(Mesh& mesh) {
  const Point foot = spot_between(any_of(meetings_));
  const Point side = any_offset(share(metres(1), 80, 300));
  const Point up = raised(any_offset(share(metres(1), 0, 150)), metres(3));
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  const auto object = static_cast<std::uint32_t>(mesh.objects.size());
  mesh.objects.push_back({fmt::format("sheet{:02}", object + 1)});
  mesh.vertices.insert(mesh.vertices.end(),
                       {foot - side, foot + side, foot + side + up, foot - side + up});
  mesh.faces.push_back({{first, first + 1, first + 2}, object});
  mesh.faces.push_back({{first, first + 2, first + 3}, object});
}

void PlayGenerator::add_wall(LevelRecipe& recipe, std::size_t first_box) {
  const auto length = [&](std::int64_t low, std::int64_t high) {
    return dice_.between(low, high) * thousand;
  };
  const Point foot = spot_between(any_of(meetings_));
  Point half{length(10, 200), 0, length(300, 3000)};
  if (dice_.one_in(2)) std::swap(half.x, half.z);
  // No face is level with anybody's feet.
  std::int64_t bottom = -length(200, 900);
  std::int64_t top = length(2500, 4000);
  const std::int64_t shape = dice_.between(1, 8);
  if (shape <= 2) top = length(600, 1600);                            // Low cover.
  if (shape == 3) bottom = length(1000, 1700);                        // A beam.
  if (shape == 4 || shape == 5) half.x = half.z = length(800, 2500);  // A room,
  if (shape == 5) bottom = top - length(20, 300);                     // or its ceiling alone.
  Box box{fmt::format("box{:02}", recipe.boxes.size() + 1), random_layer(),
          raised(foot - half, {bottom}), raised(foot + half, {top}), dice_.between(1, 5) <= 2};
  const auto object = static_cast<std::uint32_t>(first_box + recipe.boxes.size());
  if (box.is_door) scenario_.doors.push_back({object, random_spans()});
  if (box.is_door && dice_.one_in(2)) {
    const Billionths muffle{dice_.between(10, 80) * (billion / 100)};
    scenario_.volumes.push_back(
        {{VolumeKind::door, box.min, box.max, box.layer, muffle, {}, box.name}, {always}, object});
  }
  recipe.boxes.push_back(std::move(box));
}

void PlayGenerator::add_volume() {
  const Meeting meeting = any_of(meetings_);
  const VolumeKind kind =
      any_of({VolumeKind::light, VolumeKind::light, VolumeKind::smoke, VolumeKind::hiding});
  const Point foot =
      kind == VolumeKind::smoke ? spot_between(meeting) : pose_at(meeting.other, meeting.time).feet;
  // Lights come in overlapping twos.
  for (int left = kind == VolumeKind::light ? 2 : 1; left > 0; --left) {
    const auto corner = [&](std::int64_t height) {
      return Point{dice_.between(500, 4000) * thousand, height * thousand,
                   dice_.between(500, 4000) * thousand};
    };
    PlacedVolume placed{{kind, foot - corner(dice_.between(200, 900)),
                         foot + corner(dice_.between(900, 3500)), std::string(word(kind))}};
    placed.volume.name = fmt::format("volume{:02}", scenario_.volumes.size() + 1);
    if (kind == VolumeKind::light) {
      placed.volume.factor = {dice_.between(0, 100) * (billion / 100)};
    } else if (dice_.one_in(2)) {
      placed.volume.reveal = share(ranges_.back(), 10, 50);
    }
    if (dice_.one_in(3)) placed.present = random_spans();
    scenario_.volumes.push_back(std::move(placed));
  }
}

void PlayGenerator::add_cover(VolumeKind kind, Point foot, Feature feature) {
  const Point half{dice_.between(1000, 3000) * thousand, 0, dice_.between(1000, 3000) * thousand};
  PlacedVolume placed{{kind, raised(foot - half, metres(-1)), raised(foot + half, metres(3)),
                       std::string(word(kind))}};
  Volume& volume = placed.volume;
  volume.name = fmt::format("volume{:02}", scenario_.volumes.size() + 1);
  if (feature == Feature::thin_smoke) volume.density = {dice_.between(2, 40) * (billion / 100)};
  volume.see_out = feature == Feature::see_out;
  volume.stops_touch = feature == Feature::stops_touch;
  if (dice_.one_in(3)) placed.present = random_spans();
  scenario_.volumes.push_back(std::move(placed));
}

// Each has one option, and goes if the game lacks that. So that few runs must be played twice, only
// one has them.
void PlayGenerator::add_covers() {
  for (int left = 3; left > 0; --left) {
    add_cover(VolumeKind::smoke, spot_between(any_of(meetings_)), Feature::thin_smoke);
    const Meeting post = any_of(meetings_);
    add_cover(left == 1 ? VolumeKind::hiding : VolumeKind::smoke,
              pose_at(post.observer, post.time).feet, Feature::see_out);
  }
  for (const Meeting& meeting : meetings_) {
    const Point feet = pose_at(meeting.other, meeting.time).feet;
    const bool is_close = within(feet, pose_at(meeting.observer, meeting.time).feet, metres(2));
    if (archetype_.touch && is_close) add_cover(VolumeKind::hiding, feet, Feature::stops_touch);
  }
}

void PlayGenerator::add_obstacles() {
  const std::int64_t most =
      std::min<std::int64_t>(3 + std::ssize(scenario_.actors), plan_.observers > 10 ? 60 : 16);
  Mesh mesh;
  // A navmesh is baked from boxes alone.
  for (std::int64_t left = on_navmesh_ ? 0 : most / 3; left > 0; --left) add_sheet(mesh);
  for (std::int64_t left = most / 2; left > 0; --left) add_volume();
  LevelRecipe recipe;
  for (std::int64_t left = dice_.between(most / 2, most); left > 0; --left) {
    add_wall(recipe, mesh.objects.size());
  }
  if (on_navmesh_) {
    const std::int64_t half = (spacing_ * 2 + ranges_.back()).count / million * million;
    recipe.boxes.push_back({.name = "floor",
                            .min = centre_ - Point{half, million, half},
                            .max = centre_ + Point{half, -50'000, half}});
    recipe.navmesh =
        BakeSettings{.cell_size = {500'000}, .agent_radius = {}, .tile_size = metres(32)};
  }
  for (const Box& box : recipe.boxes) add_box(mesh, {box.name, box.layer}, box.min, box.max);
  Workers alone;
  scenario_.level.collision = std::make_shared<Collision>(std::move(mesh), alone);
  scenario_.recipe = std::make_shared<LevelRecipe>(std::move(recipe));
}

}  // namespace sightline::inline cmd_certify
