// A path as it was at a git revision, in a temporary folder. Git is only asked to read, so the work
// tree and the index stay as they are. A game's repository is large, so only what the scenarios
// name is taken from it.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/platform/temp_folder.hpp"
#include "loader/yaml/yaml_tree.hpp"
#include "runtime/core/workers.hpp"

namespace sightline::inline cmd_diff {

class GitRevision {
 public:
  // Throws an InputError if the path is in no repository, or the revision is not in that.
  GitRevision(std::string revision, const std::filesystem::path& path, Workers& jobs);

  // It does not exist if the revision lacks it.
  const std::filesystem::path& old_path() const { return old_path_; }
  // Files that the old scenarios name and the revision lacks. Today's stand in for them.
  const std::set<std::filesystem::path>& untracked() const { return untracked_; }
  // A message in which the temporary files are named as git names them: "main:scenarios/a.yaml".
  std::string with_revision_names(std::string text) const;

 private:
  // Paths are today's, absolute and normal, until `copy_of` is applied.
  using Paths = std::set<std::filesystem::path>;

  std::filesystem::path copy_of(const std::filesystem::path& path) const;
  void git(std::vector<std::string> words, const std::filesystem::path& output) const;
  std::string git_text(std::vector<std::string> words) const;
  void list_files();
  Paths first_files(const std::filesystem::path& path) const;
  void take(const std::filesystem::path& file) const;
  void add_named_files(const std::filesystem::path& file, Paths& named);
  void add_named_in(const YamlNode& node, const std::filesystem::path& folder, Paths& named);

  std::string revision_;
  std::string commit_;
  TempFolder temp_;
  std::filesystem::path root_;  // Of the repository.
  std::filesystem::path old_path_;
  Paths tracked_;
  Paths untracked_;
};

}  // namespace sightline::inline cmd_diff
