#include "harness/commands/report/recording/spool.hpp"

#include "harness/platform/files.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline cmd_report {

Spool::Spool()
    : file_(folder_.path() / "spool",
            std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary) {
  check();
}

std::size_t Spool::add(std::string_view text) {
  file_.seekp(static_cast<std::streamoff>(bytes())) << text;
  check();
  starts_.push_back(bytes() + text.size());
  return count() - 1;
}

std::string Spool::text(std::size_t index) {
  std::string text(starts_[index + 1] - starts_[index], '\0');
  file_.seekg(static_cast<std::streamoff>(starts_[index])).read(text.data(), std::ssize(text));
  check();
  return text;
}

void Spool::check() const {
  if (file_.fail())
    throw InputError({path_text(folder_.path())},
                     "cannot write the page's parts here; is the disk full?");
}

}  // namespace sightline::inline cmd_report
