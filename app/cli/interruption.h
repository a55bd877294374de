#pragma once

#include <stop_token>
#include <thread>

namespace framepeak::cli {

/// Turns Ctrl+C and SIGTERM into a request to stop, so that the work unwinds and removes its unfinished files.
/// If that gets stuck, in a driver or on a pipe, they are removed from here and the process ends a second later.
class Interruption {
 public:
  Interruption();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
  /// Says, once, that the work was cancelled. Returns what shells report for a program that the signal ended.
  static int reportCancelled();

 private:
  void watch(const std::stop_token& finished);

  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace framepeak::cli
