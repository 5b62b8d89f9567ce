#include "harness/platform/extended_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "harness/platform/file_merge.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline platform {
namespace {

constexpr std::size_t most_extended_files = 64;

std::vector<Field> bases_named(const Field& map) {
  const std::optional<Field> extends = map.is_map() ? map.find("extends") : std::nullopt;
  if (!extends) return {};
  if (!extends->is_list()) return {*extends};
  if (extends->items().empty()) extends->fail("name at least one file");
  return extends->items(most_extended_files);
}

std::optional<Field> inner_policy(const Field& top) {
  const std::optional<Field> policy = top.is_map() ? top.find("policy") : std::nullopt;
  return policy && policy->is_map() && policy->find("extends") ? policy : std::nullopt;
}

// Numbers are read in one space, whichever file they come from.
std::string space_of(const Field& top, const std::string& otherwise) {
  const std::optional<Field> stated = top.find("space");
  if (!stated) return otherwise;
  const std::optional<Space> space = space_from_word(stated->text("a name"));
  return space ? word(*space) : std::string(stated->text());
}

void check_kind(const Field& name, const Field& base, bool wants_policy, bool wants_scenario) {
  if (!base.is_map()) name.fail("this file holds no keys of a scenario or a policy");
  if (wants_scenario && base.find("archetypes")) name.fail("this is a policy; name it in 'policy'");
  if (wants_policy && (base.find("actors") || base.find("level") || base.find("policy")))
    name.fail("this is a scenario, and a policy can extend only a policy");
}

class FileChain {
 public:
  explicit FileChain(const FileSwap& swap) : swap_(swap) {}

  // New maps go into the tree, which keeps the files that it extends.
  void extend(YamlTree& tree) {
    open_.push_back(tree.file());
    const Field top(tree);
    const bool is_map = top.is_map();
    const std::optional<Field> base =
        bases_of(top, is_map && top.find("archetypes"), std::nullopt, tree);
    if (base) tree.set_root(merge_files(*base, top, tree));
    const Field whole(tree);
    if (const std::optional<Field> policy = inner_policy(whole)) {
      const std::string space = space_of(whole, "sightline");
      YamlNode root = whole.node();
      std::vector<const YamlNode*> entries(root.children.begin(), root.children.end());
      for (std::size_t key = 0; key < entries.size(); key += 2) {
        if (entries[key]->text == "policy")
          entries[key + 1] = &merge_files(*bases_of(*policy, true, space, tree), *policy, tree);
      }
      root.children = entries;
      tree.set_root(tree.add(root));
    }
    open_.pop_back();
  }

 private:
  // All in one map, in which a later file wins. `around` is the space of a child that states none.
  std::optional<Field> bases_of(const Field& child, bool is_policy,
                                const std::optional<std::string>& around, YamlTree& tree) {
    std::optional<Field> merged;
    std::string space;
    for (const Field& name : bases_named(child)) {
      const Field base(tree.keep(load(name)));
      check_kind(name, base, is_policy,
                 !is_policy && (child.find("actors") || child.find("duration")));
      const std::string own = space_of(base, "sightline");
      if (!merged) space = space_of(child, around.value_or(own));
      if (own != space) {
        name.fail(
            fmt::format("its numbers are in the space '{}', and not in '{}'; state the same "
                        "'space' in both",
                        own, space));
      }
      merged = merged ? Field(tree, merge_files(*merged, base, tree)) : base;
    }
    return merged;
  }

  std::unique_ptr<YamlTree> load(const Field& name) {
    if (name.node().is_variable()) name.fail("a case cannot choose what a file extends");
    std::error_code absent;
    std::filesystem::path path = read_path(name);
    if (std::filesystem::equivalent(path, swap_.named, absent)) path = swap_.read;
    for (auto file = open_.begin(); file != open_.end(); ++file) {
      if (!std::filesystem::equivalent(path, path_from_utf8(*file), absent)) continue;
      name.fail(fmt::format("files extend each other in a circle: {} extends {}",
                            join_words(std::vector(file, open_.end()), " extends "), *file));
    }
    if (++loaded_ > most_extended_files)
      name.fail(fmt::format("more than the limit of {} files are extended", most_extended_files));
    // The short way to the file, unless a link makes that another file.
    const bool is_same = std::filesystem::equivalent(path, path.lexically_normal(), absent);
    std::unique_ptr<YamlTree> tree = blaming(name.place(), "extends", [&] {
      return load_plain_yaml(is_same ? path.lexically_normal() : path);
    });
    extend(*tree);
    return tree;
  }

  const FileSwap& swap_;
  std::vector<std::string> open_;
  std::size_t loaded_ = 0;
};

}  // namespace

std::unique_ptr<YamlTree> with_inherited(std::unique_ptr<YamlTree> tree, const FileSwap& swap) {
  FileChain(swap).extend(*tree);
  return tree;
}

std::vector<std::filesystem::path> extended_files(const std::filesystem::path& path) {
  std::vector<std::filesystem::path> files{path};
  for (std::size_t next = 0; next < files.size() && next <= most_extended_files; ++next) {
    try {
      const std::unique_ptr<YamlTree> tree = load_plain_yaml(files[next]);
      for (const Field& map : {Field(*tree), inner_policy(Field(*tree)).value_or(Field(*tree))}) {
        for (const Field& name : bases_named(map)) {
          const std::filesystem::path base = read_path(name);
          if (std::ranges::count(files, base) == 0) files.push_back(base);
        }
      }
    } catch (const InputError&) {
      continue;  // Whoever reads it tells of that.
    }
  }
  files.erase(files.begin());
  return files;
}

bool is_shared(const YamlTree& tree) {
  const Field top(tree);
  const std::optional<Field> shared = top.is_map() ? top.find("shared") : std::nullopt;
  return shared && shared->boolean();
}

}  // namespace sightline::inline platform
