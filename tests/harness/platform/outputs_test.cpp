#include "harness/platform/outputs.hpp"

#include <sys/resource.h>

#include <csignal>
#include <map>

#include "support/refusals.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

namespace fs = std::filesystem;

bool is_test_golden(const fs::path& path) {
  return path.extension() == ".golden";
}

// "name=bytes " for each file and "name/ " for each folder, hidden ones too, in order.
std::string contents() {
  std::map<std::string, std::string> entries;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(".")) {
    entries[path_text(entry.path().lexically_normal())] =
        entry.is_directory() ? "/" : '=' + read_file(entry, mebibyte, ReadAs::old_output);
  }
  std::string text;
  for (const auto& [name, rest] : entries) text.append(name).append(rest).append(" ");
  return text;
}

// Writes fail past this size, as on a full disk.
class SizeLimit {
 public:
  explicit SizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~SizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    static_cast<void>(std::signal(SIGXFSZ, handler_));
  }

 private:
  rlimit before_{};
  void (*handler_)(int);
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(outputs, TestFolder)

BOOST_AUTO_TEST_CASE(a_file_appears_on_commit_or_leaves_nothing) {
  write_file("old", "1");
  for (const char* name : {"old", "new/deep/file"}) AtomicFile(name).write("2");
  BOOST_TEST(contents() == "old=1 ");
  write_file("old", "2");
  write_file("new/deep/file", "3");
  BOOST_TEST(contents() == "new/ new/deep/ new/deep/file=3 old=2 ");
}

BOOST_AUTO_TEST_CASE(a_link_stays_a_link_and_permissions_are_kept) {
  write_file("file", "1");
  fs::permissions("file", fs::perms::owner_all);
  fs::create_symlink("file", "link");
  write_file("link", "2");
  BOOST_TEST(fs::is_symlink("link"));
  BOOST_CHECK(fs::status("file").permissions() == fs::perms::owner_all);
  fs::permissions("file", fs::perms::owner_read);
  check_refused([&] { write_file("link", "3"); }, "read-only");
  BOOST_TEST(contents() == "file=2 link=2 ");
}

BOOST_AUTO_TEST_CASE(an_input_is_not_replaced_under_any_name) {
  write_file("in/mesh", "1");
  write_file("twin", "1");
  fs::create_symlink("in/mesh", "link");
  fs::create_directory_symlink("in", "way");
  fs::create_hard_link("in/mesh", "hard");
  const std::string before = contents();
  for (const char* read_as : {"in/mesh", "link"}) {
    const OutputGuard guard(is_test_golden);
    read_file(read_as, mebibyte);
    for (const char* name : {"in/mesh", "./in//mesh", "link", "way/mesh", "hard",
                             "absent/../in/mesh", "absent/../link", "way/../way/mesh"}) {
      check_refused([&] { write_file(name, "2"); }, "this is the input too");
    }
    write_file("twin", "1");
    BOOST_TEST(contents() == before);
  }
}

BOOST_AUTO_TEST_CASE(what_is_read_after_the_draft_is_begun_is_kept_too) {
  write_file("a", "1");
  const OutputGuard guard(is_test_golden);
  {
    AtomicFile file("a");
    OutputSet set;
    set.write("b", "2");
    set.remove("a");
    read_file("a", mebibyte);
    check_refused([&] { file.commit(); }, "this is the input too");
    check_refused([&] { set.commit(); }, "this is the input too");
  }
  BOOST_TEST(contents() == "a=1 ");
}

BOOST_AUTO_TEST_CASE(one_output_does_not_replace_another) {
  const OutputGuard guard(is_test_golden);
  write_file("a", "1");
  check_refused([&] { write_file("a", "2"); }, "another output");
}

BOOST_AUTO_TEST_CASE(only_an_update_replaces_a_golden) {
  write_file("a.golden", "1");
  fs::create_symlink("a.golden", "link");
  const OutputGuard guard(is_test_golden);
  for (const char* name : {"a.golden", "link"}) {
    check_refused([&] { write_file(name, "2"); }, "this is a golden");
  }
  read_file("a.golden", mebibyte, ReadAs::old_output);
  OutputSet update(Goldens::updated);
  update.write("a.golden", "3");
  update.commit();
  BOOST_TEST(contents() == "a.golden=3 link=3 ");
}

BOOST_AUTO_TEST_CASE(a_set_changes_together_or_not_at_all) {
  write_file("old", "1");
  write_file("stale", "1");
  const auto fill = [&](OutputSet& set) {
    set.remove("stale");
    for (const char* name : {"old", "new/a", "new/b", "z"}) set.write(name, "2");
  };
  {
    OutputSet set;
    fill(set);
    fs::create_directory("z");  // So the last step fails, after all the others.
    check_refused([&] { set.commit(); }, "nothing was written");
    fs::remove("z");
  }
  BOOST_TEST(contents() == "old=1 stale=1 ");
  OutputSet set;
  fill(set);
  set.commit();
  BOOST_TEST(contents() == "new/ new/a=2 new/b=2 old=2 z=2 ");
}

BOOST_AUTO_TEST_CASE(a_full_disk_leaves_all_as_it_was) {
  write_file("a", "1");
  // A short write fails only when the file is closed.
  for (const std::size_t size : {101, 100'000}) {
    const auto write_one = [&] {
      const SizeLimit limit(100);
      write_file("a", std::string(size, 'x'));
    };
    const auto write_set = [&] {
      const SizeLimit limit(100);
      OutputSet set;
      set.write("a", "2");
      set.write("new/b", std::string(size, 'x'));
      set.commit();
    };
    check_refused(write_one, "cannot write the file");
    check_refused(write_set, "cannot write the file");
    BOOST_TEST(contents() == "a=1 ");
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
