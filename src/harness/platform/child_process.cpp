#include "harness/platform/child_process.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <stdexcept>

#include "harness/platform/child_process_group.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/interrupts.hpp"

static_assert(UV_VERSION_HEX >= 0x012900, "uv_pipe needs libuv 1.41");

namespace sightline::inline platform {
namespace {

constexpr std::size_t most_output_kept = 4096;
// How long to read on after the child's end, since a process that left its group may hold the pipe.
constexpr std::uint64_t drain_milliseconds = 250;
constexpr std::uint64_t poll_milliseconds = 200;

struct SpawnError : std::runtime_error {
  using runtime_error::runtime_error;
};

void require_uv(int status) {
  if (status < 0) throw SpawnError(uv_strerror(status));
}

// One loop for each child, so that threads share nothing. Each handle's loop leads back to this.
class Child {
 public:
  explicit Child(const ChildOptions& options) : options_(options) {
    require_uv(uv_loop_init(&loop_));
    loop_.data = this;
    uv_timer_init(&loop_, &timer_);
    uv_timer_init(&loop_, &poll_);
    uv_pipe_init(&loop_, &output_, 0);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    cleanup_.reset();
    uv_walk(&loop_, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }

  ChildResult run(const std::vector<std::string>& words) {
    spawn(ProcessGroup::prepare(words, options_.folder));
    require_uv(uv_read_start(reinterpret_cast<uv_stream_t*>(&output_), lend_block, on_output));
    uv_update_time(&loop_);
    start_timeout(options_.timeout);
    if (options_.renewed_timeout)
      uv_timer_start(&poll_, on_poll, poll_milliseconds, poll_milliseconds);
    for (uv_timer_t* timer : {&timer_, &poll_}) uv_unref(reinterpret_cast<uv_handle_t*>(timer));
    uv_run(&loop_, UV_RUN_DEFAULT);
    return result_;
  }

 private:
  void start_timeout(std::chrono::nanoseconds timeout) {
    const auto length = std::chrono::ceil<std::chrono::milliseconds>(timeout);
    uv_timer_start(&timer_, on_timeout, static_cast<std::uint64_t>(length.count()), 0);
  }

  void spawn(SpawnRequest request) {
    std::vector<char*> arguments;
    arguments.reserve(request.words.size() + 1);
    for (std::string& word : request.words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    const Stream file =
        options_.output_file.empty() ? nullptr : open_stream(options_.output_file, true);
    if (!options_.output_file.empty() && !file)
      throw SpawnError("cannot write " + path_text(options_.output_file));

    // It also keeps another thread's child from inheriting the pipe.
    const InterruptLock lock;
    cleanup_.emplace([this] { group_.kill(); });
    // libuv's default is a socket, which a child could not open as /dev/stdout.
    std::array<uv_file, 2> ends{};
    require_uv(uv_pipe(ends.data(), UV_NONBLOCK_PIPE, 0));
    std::array<uv_stdio_container_t, 3> streams{
        {{UV_IGNORE, {}}, {UV_INHERIT_FD, {.fd = ends[1]}}, {UV_INHERIT_FD, {.fd = ends[1]}}}};
    if (file) streams[1].data.fd = fileno(file.get());
    const std::string folder = path_text(options_.folder);
    const uv_process_options_t options{.exit_cb = on_end,
                                       .file = arguments[0],
                                       .args = arguments.data(),
                                       .cwd = folder.empty() ? nullptr : folder.c_str(),
                                       .flags = request.flags,
                                       .stdio_count = int{streams.size()},
                                       .stdio = streams.data()};
    int status = uv_pipe_open(&output_, ends[0]);
    if (status == 0) status = uv_spawn(&loop_, &process_, &options);
    if (status == 0) group_.adopt(process_.pid);
    uv_fs_t closing;
    uv_fs_close(&loop_, &closing, ends[1], nullptr);
    uv_fs_req_cleanup(&closing);
    require_uv(status);
  }

  static Child& of(const uv_loop_t* loop) { return *static_cast<Child*>(loop->data); }

  static void lend_block(uv_handle_t* pipe, std::size_t, uv_buf_t* buffer) {
    auto& block = of(pipe->loop).block_;
    *buffer = uv_buf_init(block.data(), static_cast<unsigned>(block.size()));
  }

  static void on_output(uv_stream_t* pipe, ssize_t size, const uv_buf_t* buffer) {
    if (size < 0) uv_read_stop(pipe);
    if (size <= 0) return;
    std::string& output = of(pipe->loop).result_.output;
    output.append(buffer->base, static_cast<std::size_t>(size));
    if (output.size() > most_output_kept) output.erase(0, output.size() - most_output_kept);
  }

  static void on_poll(uv_timer_t* timer) {
    Child& child = of(timer->loop);
    if (const auto timeout = child.options_.renewed_timeout()) child.start_timeout(*timeout);
  }

  static void on_timeout(uv_timer_t* timer) {
    Child& child = of(timer->loop);
    child.result_.fault = timeout_fault;
    child.cleanup_.reset();
  }

  static void on_end(uv_process_t* process, std::int64_t status, int signal) {
    Child& child = of(process->loop);
    child.cleanup_.reset();
    uv_timer_stop(&child.poll_);
    if (child.result_.fault.empty() && (signal != 0 || status != 0)) {
      child.result_.fault = signal != 0 ? fmt::format("crashed with signal {}", signal)
                                        : fmt::format("exited with status {}", status);
    }
    uv_update_time(&child.loop_);
    uv_timer_start(
        &child.timer_, [](uv_timer_t* timer) { uv_stop(timer->loop); }, drain_milliseconds, 0);
  }

  const ChildOptions& options_;
  uv_loop_t loop_{};
  uv_timer_t timer_{};
  uv_timer_t poll_{};
  uv_pipe_t output_{};
  uv_process_t process_{};
  std::array<char, 65536> block_{};
  ChildResult result_;
  ProcessGroup group_;
  std::optional<Cleanup> cleanup_;  // Kills the group.
};

}  // namespace

ChildResult run_child(const std::vector<std::string>& words, const ChildOptions& options) {
  try {
    return Child(options).run(words);
  } catch (const SpawnError& error) {
    return {.fault = fmt::format("could not be started: {}: {}", words[0], error.what())};
  }
}

}  // namespace sightline::inline platform
