// A simple TaskRunner over std::thread. It is not part of karst.hpp, so that the library itself needs no threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "karst/tasks.hpp"

namespace karst {

/// One thread at a time may use a pool.
class ThreadPool {
 public:
  /// `threads` counts the caller's own, and is kept within 1 to 64. If the system refuses a thread, the pool makes do
  /// with fewer; that needs exceptions, since std::thread has no other way to say so.
  explicit ThreadPool(int threads) {
#if defined(__cpp_exceptions)
    try {
      start(threads);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the threads that did start do the work.
    }
#else
    start(threads);
#endif
    runner_ = {static_cast<int>(threads_.size()) + 1, &ThreadPool::run, this};
  }
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() {
    publish(stop);
    for (std::thread& thread : threads_) thread.join();
  }

  /// For the calls that take a `const TaskRunner*`. Valid as long as the pool.
  [[nodiscard]] const TaskRunner* tasks() const { return &runner_; }

 private:
  static constexpr int stop = -1;
  /// A batch comes in waves microseconds apart, and waking a thread takes longer than that.
  static constexpr int polls_before_sleep = 2000;

  void start(int threads) {
    for (int i = 1; i < (std::min)(threads, 64); ++i) threads_.emplace_back([this] { serve(); });
  }

  void publish(int unclaimed) {
    {
      const std::lock_guard<std::mutex> lock(mutex_);
      unclaimed_ = unclaimed;
    }
    wake_.notify_all();
  }

  void work() {
    for (int left = unclaimed_; left > 0;) {
      if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
      task_(argument_, left - 1);
      --unfinished_;
      left = unclaimed_;
    }
  }

  void serve() {
    while (unclaimed_ != stop) {
      work();
      for (int i = 0; i < polls_before_sleep && unclaimed_ == 0; ++i) std::this_thread::yield();
      if (unclaimed_ != 0) continue;
      std::unique_lock<std::mutex> lock(mutex_);
      wake_.wait(lock, [this] { return unclaimed_ != 0; });
    }
  }

  static void run(void* context, int count, TaskRunner::Task task, void* argument) {
    if (count <= 0) return;
    ThreadPool& pool = *static_cast<ThreadPool*>(context);
    pool.task_ = task;
    pool.argument_ = argument;
    pool.unfinished_ = count;
    pool.publish(count - 1);
    task(argument, count - 1);
    --pool.unfinished_;
    pool.work();
    while (pool.unfinished_ != 0) std::this_thread::yield();
  }

  TaskRunner runner_;
  TaskRunner::Task task_ = nullptr;
  void* argument_ = nullptr;
  std::atomic<int> unclaimed_ = 0;
  std::atomic<int> unfinished_ = 0;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<std::thread> threads_;
};

}  // namespace karst
