#include "harness/suite/file_search.hpp"

#include <algorithm>

#include "harness/platform/files.hpp"
#include "harness/suite/golden.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline suite {
namespace {

namespace fs = std::filesystem;

// Hidden entries are other programs': editors' copies, version control, CI settings.
std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (!path_text(entry->path().filename()).starts_with('.')) entries.push_back(entry->path());
  }
  if (error) throw InputError({path_text(folder)}, "cannot list the folder: " + error.message());
  std::sort(entries.begin(), entries.end(),
            [](const fs::path& a, const fs::path& b) { return path_text(a) < path_text(b); });
  return entries;
}

void search(const fs::path& folder, FoundFiles& found) {
  if (!found.visited.insert(fs::canonical(folder)).second) return;  // Links may form a loop.
  found.golden_folders.emplace(absolute_name(golden_folder(folder)), golden_folder(folder));
  for (const fs::path& entry : visible_entries(folder)) {
    if (is_folder(entry)) {
      search(entry, found);
    } else if (is_yaml(entry)) {
      found.files.emplace(absolute_name(entry), FoundFile{entry});
    }
  }
  // The goldens of a folder that was deleted whole.
  if (!is_under_scenarios(folder) || !is_folder(golden_folder(folder))) return;
  std::vector<fs::path> left = visible_entries(golden_folder(folder));
  std::erase_if(left, [&](const fs::path& entry) { return is_folder(folder / entry.filename()); });
  while (!left.empty()) {
    const fs::path entry = left.back();
    left.pop_back();
    if (!is_folder(entry) || fs::is_symlink(entry)) continue;
    found.golden_folders.emplace(absolute_name(entry), entry);
    for (const fs::path& inner : visible_entries(entry)) left.push_back(inner);
  }
}

}  // namespace

std::string absolute_name(const fs::path& path) {
  return path_text(fs::absolute(path).lexically_normal());
}

bool is_folder(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_directory(path, unreadable);
}

FoundFiles search_paths(const std::vector<fs::path>& paths) {
  FoundFiles found;
  for (const fs::path& path : paths) {
    std::error_code unreadable;
    if (!fs::exists(path, unreadable))
      throw InputError({path_text(path)}, "there is no such file or folder");
    if (is_folder(path)) {
      search(path, found);
    } else {
      found.files.insert_or_assign(absolute_name(path), FoundFile{path, true});
    }
  }
  return found;
}

bool is_yaml(const fs::path& file) {
  std::string name = lower_case(path_text(file.filename()));
  if (name.ends_with(".txt"))
    name.resize(name.size() - 4);  // Notepad adds it, and Explorer hides it.
  return name.ends_with(".yaml") || name.ends_with(".yml");
}

std::vector<fs::path> yaml_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  try {
    for (const fs::path& entry : visible_entries(folder / ".")) {
      if (is_yaml(entry) && !is_folder(entry)) files.push_back(folder / entry.filename());
    }
  } catch (const InputError&) {
    return {};
  }
  return files;
}

std::vector<fs::path> find_yaml_files(const std::vector<fs::path>& paths) {
  std::vector<fs::path> files;
  for (const auto& [name, candidate] : search_paths(paths).files) files.push_back(candidate.path);
  return files;
}

std::vector<fs::path> find_orphans(const FoundFiles& found, const std::vector<SuiteRun>& runs) {
  std::set<std::string> owned;
  std::vector<std::string> perhaps_owned;  // The starts of the names of unread files' goldens.
  const auto add_unread = [&](const fs::path& file) {
    perhaps_owned.push_back(absolute_name(golden_path(file, "").replace_extension()) + '.');
  };
  for (const SuiteRun& run : runs) {
    if (run.golden) owned.insert(absolute_name(*run.golden));
    if (run.game_golden) owned.insert(absolute_name(*run.game_golden));
    owned.insert(
        absolute_name(kept_bake_path(golden_path(path_from_utf8(run.file), run.case_name))));
    if (!run.source) add_unread(path_from_utf8(run.file));
  }
  std::vector<fs::path> orphans;
  for (const auto& [name, folder] : found.golden_folders) {
    if (!is_folder(folder)) continue;
    // A scenario beside the folder `scenarios` shares its goldens' folder.
    for (const fs::path& file : yaml_files_in(folder.parent_path())) {
      if (!found.files.contains(absolute_name(file))) add_unread(file);
    }
    for (const fs::path& entry : visible_entries(folder)) {
      const std::string whole = absolute_name(entry);
      const auto starts_it = [&](const std::string& start) { return whole.starts_with(start); };
      if ((entry.extension() == ".jsonl" || whole.ends_with(kept_bake_ending)) &&
          !owned.contains(whole) &&
          std::none_of(perhaps_owned.begin(), perhaps_owned.end(), starts_it)) {
        orphans.push_back(entry);
      }
    }
  }
  return orphans;
}

}  // namespace sightline::inline suite
