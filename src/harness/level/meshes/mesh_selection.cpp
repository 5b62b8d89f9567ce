#include "harness/level/meshes/mesh_selection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/platform/glob.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/core/error.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline level {
namespace {

using PartFlags = std::vector<bool>;

void keep_matching(PartFlags& parts, const MeshFile& file, const NamePattern& pattern) {
  std::vector<bool> fits;
  fits.reserve(file.labels.size());
  const auto label_fits = [&](std::uint32_t label) { return label != no_label && fits[label]; };
  for (const MeshLabel& label : file.labels) {
    fits.push_back(label_fits(label.parent) || (pattern.kind.value_or(label.kind) == label.kind &&
                                                matches_glob(label.name, pattern.text)));
  }
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const auto& labels = file.parts[part].labels;
    if (std::none_of(labels.begin(), labels.end(), label_fits)) parts[part] = false;
  }
}

[[noreturn]] void refuse_idle_patterns(const MeshFile& file, std::span<const NamePattern> patterns,
                                       std::string_view key) {
  const NamePattern& first = patterns.front();
  std::set<std::string_view> names;
  for (const MeshLabel& label : file.labels) {
    if (first.kind.value_or(label.kind) == label.kind) names.insert(label.name);
  }
  const std::string advice = patterns.size() > 1 || names.contains(first.text)
                                 ? "`sightline inspect` lists the names"
                                 : unknown_name(first.kind ? word(*first.kind) : "name", first.text,
                                                std::vector(names.begin(), names.end()));
  throw InputError(
      fmt::format("{}: {} matches no triangle: {}", key, patterns_yaml(patterns), advice));
}

PartFlags matching_parts(const MeshFile& file, std::span<const NamePattern> patterns,
                         std::string_view key) {
  PartFlags parts(file.parts.size(), true);
  for (const NamePattern& pattern : patterns) keep_matching(parts, file, pattern);
  if (!patterns.empty() && std::find(parts.begin(), parts.end(), true) == parts.end())
    refuse_idle_patterns(file, patterns, key);
  return parts;
}

enum class PartFate : std::uint8_t { left_out, passed_over, kept };

std::vector<PartFate> fates_of_parts(const MeshFile& file, const MeshRecipe& recipe) {
  PartFlags unwanted(file.parts.size());
  for (const auto& patterns : recipe.leave_out) {
    const PartFlags parts = matching_parts(file, patterns, "leave_out");
    for (std::size_t part = 0; part < parts.size(); ++part)
      unwanted[part] = unwanted[part] || parts[part];
  }
  std::vector<PartFate> fates(file.parts.size());
  // Each entry chooses by itself, so that a mesh can be named beside the colliders.
  for (const auto& patterns : recipe.only.empty() ? Selection(1) : recipe.only) {
    PartFlags parts = matching_parts(file, patterns, "only");
    PartRole best = PartRole::unused;
    for (std::size_t part = 0; part < parts.size(); ++part) {
      parts[part] = parts[part] && !unwanted[part];
      if (parts[part]) best = std::min(best, file.parts[part].role);
    }
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const PartFate fate = file.parts[part].role == best ? PartFate::kept : PartFate::passed_over;
      if (parts[part]) fates[part] = std::max(fates[part], fate);
    }
  }
  return fates;
}

const std::string& object_of_part(const MeshFile& file, std::size_t part) {
  return file.objects[file.faces[file.parts[part].first_face].object].name;
}

// A pane's collider would otherwise block as a wall does, because only its mesh has the material.
void check_layer_counts(const PartFlags& parts, const std::vector<PartFate>& fates,
                        std::span<const NamePattern> patterns, const std::string& layer) {
  PartFate best = PartFate::left_out;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (parts[part]) best = std::max(best, fates[part]);
  }
  if (best != PartFate::passed_over) return;
  throw InputError(fmt::format(
      "{0}: {1} matches only meshes that block nothing, being hidden or no colliders; name a "
      "collider or its body, or add {1} to 'only'",
      layer, patterns_yaml(patterns)));
}

}  // namespace

std::vector<const std::string*> layers_of_parts(const MeshFile& file, const MeshRecipe& recipe) {
  const std::vector<PartFate> fates = fates_of_parts(file, recipe);
  std::vector<const std::string*> layers(file.parts.size());
  bool keeps_some = layers.empty();
  for (std::size_t part = 0; part < layers.size(); ++part) {
    if (fates[part] != PartFate::kept) continue;
    if (const std::string& unread = file.parts[part].unread; !unread.empty()) {
      throw InputError(
          fmt::format("{}, which is not read and would block nothing; export it as triangles, or "
                      "do without all such with {{file: FILE, leave_out: {}}}",
                      unread, unread_group));
    }
    layers[part] = &recipe.layer;
    keeps_some = true;
  }
  if (!keeps_some) throw InputError("'only' and 'leave_out' leave no triangle of the mesh");
  for (const auto& [layer, selection] : recipe.layers) {
    for (const auto& patterns : selection) {
      const PartFlags chosen = matching_parts(file, patterns, layer);
      check_layer_counts(chosen, fates, patterns, layer);
      for (std::size_t part = 0; part < layers.size(); ++part) {
        if (!chosen[part] || layers[part] == nullptr) continue;
        if (layers[part] != &recipe.layer && layers[part] != &layer) {
          throw InputError(fmt::format(
              "triangles of '{}' match both the layers '{}' and '{}'; narrow a pattern, as in "
              "{{object: NAME, material: NAME}}",
              object_of_part(file, part), *layers[part], layer));
        }
        layers[part] = &layer;
      }
    }
  }
  return layers;
}

std::vector<const NamedObject*> names_of_parts(const MeshFile& file, const MeshRecipe& recipe,
                                               std::span<const std::string* const> layers) {
  std::vector<const NamedObject*> names(layers.size());
  for (const NamedObject& object : recipe.objects) {
    const std::array<NamePattern, 1> pattern{{{std::nullopt, object.pattern}}};
    const PartFlags chosen = matching_parts(file, pattern, "objects");
    bool counts = false;
    for (std::size_t part = 0; part < layers.size(); ++part) {
      if (!chosen[part] || layers[part] == nullptr) continue;
      if (names[part] != nullptr) {
        throw InputError(fmt::format("objects: triangles of '{}' match both '{}' and '{}'",
                                     object_of_part(file, part), names[part]->pattern,
                                     object.pattern));
      }
      names[part] = &object;
      counts = true;
    }
    if (counts) continue;
    throw InputError(fmt::format(
        "objects: {} matches only meshes that block nothing, being left out, hidden or no "
        "colliders; name a collider, its body or a node above it",
        patterns_yaml(pattern)));
  }
  return names;
}

std::string describe_choice(const MeshFile& file, const MeshRecipe& recipe) {
  constexpr std::size_t most_names = 5;
  const std::vector<PartFate> fates = fates_of_parts(file, recipe);
  std::set<std::string> colliders;
  std::set<std::string> passed_over;
  for (std::size_t part = 0; part < fates.size(); ++part) {
    if (!file.parts[part].unread.empty()) continue;
    if (fates[part] == PartFate::passed_over) passed_over.insert(object_of_part(file, part));
    if (fates[part] == PartFate::kept && file.parts[part].role == PartRole::collider)
      colliders.insert(object_of_part(file, part));
  }
  if (passed_over.empty()) return "";
  std::vector<std::string> names(passed_over.begin(), passed_over.end());
  if (names.size() > most_names) {
    names.resize(most_names);
    names.push_back(fmt::format("and {} more", passed_over.size() - most_names));
  }
  const std::string chosen =
      colliders.empty() ? "it has no colliders, so what is drawn blocks"
                        : "the colliders of " + counted(std::ssize(colliders), "object") + " block";
  return fmt::format("{}, and these meshes do not: {}", chosen, join_words(names));
}

}  // namespace sightline::inline level
