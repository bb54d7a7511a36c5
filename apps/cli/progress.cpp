#include "progress.hpp"

#include <chrono>
#include <cstdio>

#include "console.hpp"

namespace karst::cli {

using namespace std::chrono_literals;

Progress::Progress() {
  if (standard_error_is_terminal()) drawer_ = std::thread([this] { keep_drawing(); });
}

void Progress::set(std::string_view stage, std::int64_t done, std::int64_t total) {
  if (!drawer_.joinable()) return;
  const std::lock_guard lock(mutex_);
  stage_ = stage;
  done_ = done;
  total_ = total;
}

void Progress::finish() {
  if (!drawer_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    finished_ = true;
  }
  wake_.notify_one();
  drawer_.join();
}

void Progress::keep_drawing() {
  std::unique_lock lock(mutex_);
  std::string shown;
  for (auto pause = 300ms; !wake_.wait_for(lock, pause, [this] { return finished_; }); pause = 100ms) {
    const std::string next = line();
    if (next.size() < shown.size()) std::fprintf(stderr, "\r%*s", static_cast<int>(shown.size()), "");
    if (next != shown) std::fprintf(stderr, "\r%s", next.c_str());
    shown = next;
  }
  if (!shown.empty()) std::fprintf(stderr, "\r%*s\r", static_cast<int>(shown.size()), "");
}

std::string Progress::line() const {
  if (total_ == 0) return stage_ + "...";
  constexpr std::int64_t width = 30;
  std::string bar(width * done_ / total_, '#');
  bar.resize(width, '.');
  return stage_ + " [" + bar + "] " + std::to_string(done_) + " of " + std::to_string(total_);
}

}  // namespace karst::cli
