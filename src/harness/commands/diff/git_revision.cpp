#include "harness/commands/diff/git_revision.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "harness/platform/child_process.hpp"
#include "harness/platform/escaping.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/golden_path.hpp"
#include "harness/suite/file_search.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_diff {
namespace {

namespace fs = std::filesystem;

bool lies_in(const fs::path& file, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first ==
         folder.end();
}

}  // namespace

GitRevision::GitRevision(std::string revision, const fs::path& path, Workers& jobs)
    : revision_(std::move(revision)) {
  if (revision_.empty() || revision_.starts_with('-'))
    throw InputError("--rev: name a git revision, as in HEAD or origin/main");
  const fs::path today = fs::canonical(path);
  root_ = is_folder(today) ? today : today.parent_path();
  root_ = fs::canonical(path_from_utf8(git_text({"rev-parse", "--show-toplevel"})));
  try {
    commit_ = git_text({"rev-parse", "--verify", revision_ + "^{commit}"});
  } catch (const InputError&) {
    throw InputError(
        fmt::format("--rev: '{}' is no commit of {}; a shallow clone must fetch it first",
                    revision_, path_text(root_)));
  }
  list_files();
  old_path_ = copy_of(today);

  Paths taken;
  for (Paths wanted = first_files(today); !wanted.empty();) {
    const std::vector<fs::path> files(wanted.begin(), wanted.end());
    taken.merge(wanted);
    for (const fs::path& file : files) fs::create_directories(copy_of(file).parent_path());
    jobs.run(files.size(), [&](std::size_t index) { take(files[index]); });
    for (const fs::path& file : files) add_named_files(file, wanted);
    std::erase_if(wanted, [&](const fs::path& file) { return taken.contains(file); });
  }
}

// The whole path is kept, so that one which leaves the repository stays in the temporary folder.
fs::path GitRevision::copy_of(const fs::path& path) const {
  return temp_.path() / "tree" / path.relative_path();
}

void GitRevision::git(std::vector<std::string> words, const fs::path& output) const {
  words.insert(words.begin(), "git");
  const ChildResult result = run_child(
      words, {.timeout = std::chrono::minutes(30), .folder = root_, .output_file = output});
  if (result.fault.empty()) return;
  const std::string said = result.output.substr(0, result.output.find_last_not_of("\r\n") + 1);
  throw InputError("--rev: git " + (said.empty() ? result.fault : "says: " + said));
}

std::string GitRevision::git_text(std::vector<std::string> words) const {
  const fs::path output = temp_.path() / "output";
  git(std::move(words), output);
  const std::string text = read_file(output, 1024 * mebibyte, ReadAs::old_output);
  return text.substr(0, text.find_last_not_of("\r\n") + 1);
}

// Each entry is "MODE TYPE HASH\tPATH\0". Links and submodules have modes that do not begin
// with 10.
void GitRevision::list_files() {
  const std::string list = git_text({"ls-tree", "-r", "-z", "--full-tree", commit_});
  for (std::size_t start = 0; start < list.size();) {
    const std::size_t end = std::min(list.find('\0', start), list.size());
    const std::string_view entry = std::string_view(list).substr(start, end - start);
    start = end + 1;
    const fs::path file =
        (root_ / path_from_utf8(entry.substr(entry.find('\t') + 1))).lexically_normal();
    if (entry.starts_with("10") && lies_in(file, root_)) tracked_.insert(file);
  }
}

GitRevision::Paths GitRevision::first_files(const fs::path& path) const {
  const fs::path goldens = golden_folder(is_folder(path) ? path : path.parent_path());
  Paths files;
  for (const fs::path& file : tracked_) {
    const std::string name = path_text(file.filename());
    const bool is_kept = name.ends_with(kept_bake_ending) || name.ends_with(".game.jsonl");
    const bool is_compared = is_kept || is_yaml(file) || name.ends_with(".jsonl");
    if (file == path || (is_compared && lies_in(file, path)) || (is_kept && lies_in(file, goldens)))
      files.insert(file);
  }
  return files;
}

// The filters turn a pointer of Git LFS into its file.
void GitRevision::take(const fs::path& file) const {
  if (tracked_.contains(file)) {
    git({"cat-file", "--filters", commit_ + ':' + path_text(file.lexically_relative(root_))},
        copy_of(file));
  } else {
    fs::copy_file(file, copy_of(file));
  }
}

void GitRevision::add_named_files(const fs::path& file, Paths& named) {
  const std::string ending = lower_case(path_text(file.extension()));
  if (ending == ".gltf") {
    for (auto other = tracked_.lower_bound(file.parent_path());
         other != tracked_.end() && lies_in(*other, file.parent_path()); ++other) {
      if (lower_case(path_text(other->extension())) == ".bin") named.insert(*other);
    }
  }
  if (!is_yaml(file)) return;
  try {
    add_named_in(load_plain_yaml(copy_of(file))->root(), file.parent_path(), named);
  } catch (const InputError&) {
    return;  // Whatever reads it tells of that.
  }
}

// Any text may be a path, also in a case's variable, so each is tried as one.
void GitRevision::add_named_in(const YamlNode& node, const fs::path& folder, Paths& named) {
  for (const YamlNode* child : node.children) add_named_in(*child, folder, named);
  if (node.kind != YamlNode::Kind::scalar || node.text.empty()) return;
  const fs::path stated = path_from_utf8(escaped(std::string(node.text), {{"\\", "/"}}));
  const fs::path file = (folder / stated).lexically_normal();
  if (stated.is_relative() && tracked_.contains(file)) {
    named.insert(file);
    return;
  }
  std::error_code absent;
  const bool is_word = node.text.find_first_of("./\\") == std::string_view::npos;
  const bool is_number = node.text.find_first_not_of("0123456789.-") == std::string_view::npos;
  if (is_word || is_number || !fs::is_regular_file(file, absent)) return;
  untracked_.insert(file);
  if (stated.is_relative()) named.insert(file);
}

std::string GitRevision::with_revision_names(std::string text) const {
  const std::string tree = path_text(temp_.path() / "tree");
  const std::string name = revision_ + ':';
  return escaped(std::move(text), {{path_text(copy_of(root_)) + '/', name}, {tree, ""}});
}

}  // namespace sightline::inline cmd_diff
