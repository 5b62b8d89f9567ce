#include "harness/scenario/file/level_writer.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "harness/level/level_reader.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/door_writer.hpp"
#include "harness/scenario/file/value_writer.hpp"

namespace sightline::inline scenario {
namespace {

class LevelWriter {
 public:
  using Layout = YamlWriter::Layout;

  LevelWriter(YamlWriter& out, const Scenario& scenario, const LevelRecipe& recipe,
              const std::filesystem::path& folder)
      : out_(out), values_(out, scenario.space), recipe_(recipe), folder_(folder) {
    const std::shared_ptr<const Collision>& collision = scenario.level.collision;
    const std::size_t first_box =
        collision ? collision->mesh().objects.size() - recipe.boxes.size() : 0;
    for (const Box& box : recipe.boxes) boxes_.push_back({&box});
    for (const Door& door : scenario.doors) {
      if (door.object >= first_box) {
        boxes_.at(door.object - first_box).door = &door;
      } else {
        mesh_doors_.emplace(collision->mesh().objects[door.object].door_entry.value(), &door);
      }
    }
    for (const PlacedVolume& placed : scenario.volumes) {
      if (placed.object) {
        if (*placed.object >= first_box)
          boxes_.at(*placed.object - first_box).muffle = placed.volume.factor;
      } else if (!placed.present.empty()) {
        volumes_.push_back(&placed);
      }
    }
    std::erase_if(boxes_, [](const StatedBox& box) {
      return box.door != nullptr && box.door->present.empty();
    });
  }

  bool is_empty() const {
    return boxes_.empty() && volumes_.empty() && recipe_.meshes.empty() && recipe_.sheets.empty() &&
           std::holds_alternative<std::monostate>(recipe_.navmesh);
  }

  void write(const std::optional<Field>& source) const {
    if (!recipe_.meshes.empty()) {
      if (!source) throw std::logic_error("a level's meshes are written from their source");
      write_meshes(*source);
    }
    if (!boxes_.empty()) {
      out_.text("boxes").map(Layout::lines, [&] {
        for (const StatedBox& box : boxes_) write_box(box);
      });
    }
    if (!recipe_.sheets.empty()) {
      out_.text("sheets").map(Layout::lines, [&] {
        for (const Sheet& sheet : recipe_.sheets) write_sheet(sheet);
      });
    }
    if (!volumes_.empty()) {
      out_.text("volumes").map(Layout::lines, [&] {
        for (const PlacedVolume* volume : volumes_) write_volume(*volume);
      });
    }
    if (const auto* settings = std::get_if<BakeSettings>(&recipe_.navmesh)) {
      out_.text("navmesh");
      values_.differences(*settings, BakeSettings{});
    } else if (const auto* file = std::get_if<std::filesystem::path>(&recipe_.navmesh)) {
      out_.entry("navmesh", path_from_folder(*file, folder_));
      if (!recipe_.checks_navmesh) values_.entry("check_navmesh", false);
    }
    if (!recipe_.stored_links) values_.entry("stored_links", false);
    if (!recipe_.links.empty()) {
      out_.text("links").map(Layout::lines, [&] {
        for (const NavLink& link : recipe_.links) write_link(link);
      });
    }
  }

 private:
  struct StatedBox {
    const Box* box;
    const Door* door = nullptr;
    std::optional<Billionths> muffle;
  };

  void write_meshes(const Field& level) const {
    if (const auto mesh = level.find("mesh")) write_mesh(*mesh, "");
    const std::optional<Field> meshes = level.find("meshes");
    if (!meshes) return;
    out_.text("meshes").map(Layout::lines, [&] {
      for (const Field& mesh : meshes->entries()) write_mesh(mesh, mesh.key());
    });
  }

  void write_mesh(const Field& mesh, std::string_view name) const {
    const auto write_file_name = [&](const Field& file) {
      out_.entry(file.key(), path_from_folder(read_path(file), folder_));
    };
    if (!mesh.is_map()) return write_file_name(mesh);
    const MeshRecipe& recipe = *std::ranges::find(recipe_.meshes, name, &MeshRecipe::name);
    out_.text(mesh.key()).map(Layout::one_line, [&] {
      write_file_name(mesh.require("file"));
      write_mesh_entry(mesh, recipe.door_entry, {recipe.at, recipe.turn});
      const std::optional<Field> objects = mesh.find("objects");
      if (!objects) return;
      out_.text("objects").map(Layout::one_line, [&] {
        for (const NamedObject& object : recipe.objects) {
          out_.text(object.pattern).map(Layout::one_line, [&] {
            write_mesh_entry(objects->require(object.pattern), object.door_entry,
                             {.turn = object.turn});
          });
        }
      });
    });
  }

  // The door keys are copied only if the scenario has no door for them, which may have been edited.
  void write_mesh_entry(const Field& source, std::optional<std::uint32_t> door_entry,
                        const StatedRest& rest) const {
    const auto door = door_entry ? mesh_doors_.find(*door_entry) : mesh_doors_.end();
    const bool has_door = door != mesh_doors_.end();
    for (const Field& entry : source.entries()) {
      const std::string_view key = entry.key();
      if (key != "file" && key != "objects" &&
          !(has_door && std::ranges::count(door_keys, key) > 0))
        out_.text(key).copy(entry);
    }
    if (has_door) write_door(out_, *door->second, rest, values_.space());
  }

  // Both with a height, and each coordinate in order once it is in the file's space.
  void write_corners(Point min, Point max) const {
    const Space space = values_.space();
    const Point one = to_space(min, space);
    const Point other = to_space(max, space);
    out_.text("min");
    values_.position(
        from_space({std::min(one.x, other.x), std::min(one.y, other.y), std::min(one.z, other.z)},
                   space),
        true);
    out_.text("max");
    values_.position(
        from_space({std::max(one.x, other.x), std::max(one.y, other.y), std::max(one.z, other.z)},
                   space),
        true);
  }

  void write_box(const StatedBox& stated) const {
    const Box& box = *stated.box;
    out_.text(box.name).map(Layout::one_line, [&] {
      write_corners(box.min, box.max);
      if (box.layer != Box{}.layer) out_.entry("layer", box.layer);
      values_.entry("muffle", stated.muffle);
      if (box.turn.count != 0) values_.entry("turn", convert_turn(box.turn, values_.space()));
      const bool swings = stated.door != nullptr && !stated.door->path.turn.empty();
      const Point hinge = swings ? stated.door->path.hinge : box.hinge;
      if ((swings || box.turn.count != 0) && hinge != box.centre()) values_.entry("hinge", hinge);
      if (stated.door != nullptr)
        write_door(out_, *stated.door, {.turn = box.turn}, values_.space());
    });
  }

  void write_sheet(const Sheet& sheet) const {
    out_.text(sheet.name).map(Layout::one_line, [&] {
      out_.text("corners").list(Layout::one_line, [&] {
        for (const Point corner : sheet.corners) values_.position(corner, true);
      });
      if (sheet.layer != Sheet{}.layer) out_.entry("layer", sheet.layer);
    });
  }

  void write_link(const NavLink& link) const {
    out_.text(link.name).map(Layout::one_line, [&] {
      values_.entry("from", link.from);
      values_.entry("to", link.to);
      if (link.one_way) values_.entry("one_way", true);
      if (!link.carries_sound) values_.entry("sound", false);
    });
  }

  void write_volume(const PlacedVolume& placed) const {
    const Volume& volume = placed.volume;
    out_.text(volume.name).map(Layout::one_line, [&] {
      values_.entry("kind", volume.kind);
      write_corners(volume.min, volume.max);
      if (volume.kind == VolumeKind::light) {
        values_.entry("light", volume.factor);
      } else {
        if (volume.reveal.count != 0) values_.entry("reveal", volume.reveal);
        values_.entry("density", volume.density);
        if (volume.see_out) values_.entry("see_out", true);
        if (volume.stops_touch) values_.entry("stops_touch", true);
        if (volume.layer != word(volume.kind)) out_.entry("layer", volume.layer);
      }
      if (!is_always(placed.present)) values_.entry("present", placed.present);
    });
  }

  YamlWriter& out_;
  ValueWriter values_;
  const LevelRecipe& recipe_;
  const std::filesystem::path& folder_;
  std::vector<StatedBox> boxes_;
  std::map<std::uint32_t, const Door*> mesh_doors_;  // By MeshObject::door_entry.
  std::vector<const PlacedVolume*> volumes_;
};

}  // namespace

void write_level(YamlWriter& out, const Scenario& scenario, const std::optional<Field>& source,
                 const std::filesystem::path& folder) {
  const LevelRecipe none;
  if (scenario.level.collision && !scenario.recipe &&
      !scenario.level.collision->mesh().faces.empty()) {
    throw std::logic_error("a level is written from its recipe, and this one has none");
  }
  const LevelWriter writer(out, scenario, scenario.recipe ? *scenario.recipe : none, folder);
  if (writer.is_empty() && scenario.scene.empty()) return;
  out.text("level").map(YamlWriter::Layout::lines, [&] {
    if (!scenario.scene.empty()) out.entry("scene", scenario.scene);
    writer.write(source);
  });
}

NameSet written_layers(const Scenario& scenario) {
  std::set<std::uint32_t> left_out;
  for (const Door& door : scenario.doors) {
    if (door.present.empty()) left_out.insert(door.object);
  }
  NameSet layers;
  const auto add = [&](const auto& objects) {
    for (std::uint32_t index = 0; index < objects.size(); ++index) {
      if (!left_out.contains(index)) layers.insert(objects[index].layer);
    }
  };
  if (scenario.level.collision) {
    add(scenario.level.collision->mesh().objects);
  } else if (scenario.recipe) {
    add(scenario.recipe->boxes);
  }
  for (const PlacedVolume& placed : scenario.volumes) {
    if (!placed.object && !placed.present.empty() && placed.volume.kind != VolumeKind::light)
      layers.insert(placed.volume.layer);
  }
  return layers;
}

std::string path_from_folder(const std::filesystem::path& file,
                             const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  return path_text(fs::proximate(fs::absolute(file), fs::absolute(folder)));
}

}  // namespace sightline::inline scenario
