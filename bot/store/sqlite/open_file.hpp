#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include "bot/store/connection.hpp"

namespace bot24::store::sqlite {

/// A file that is held open for reading, to see what others do to it. Closing it drops all the
/// POSIX locks that the process has on that file, SQLite's among them.
class OpenFile {
 public:
  /// Throws Failure.
  explicit OpenFile(std::string path)
      : path_(std::move(path)), descriptor_(::open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail_with_errno();
    // Only the inode: asking for a file's times makes its next sync slower.
    ::statx(descriptor_, "", AT_EMPTY_PATH, STATX_INO, &opened_);
  }

  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { ::close(descriptor_); }

  const std::string& path() const { return path_; }
  bool is_at_its_path() const {
    struct statx found{};
    return ::statx(AT_FDCWD, path_.c_str(), 0, STATX_INO, &found) == 0 &&
           found.stx_ino == opened_.stx_ino && found.stx_dev_major == opened_.stx_dev_major &&
           found.stx_dev_minor == opened_.stx_dev_minor;
  }

  /// False if another process has it. SQLite's locks are of another kind, and do not meet it.
  bool try_lock() const {
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
    if (errno != EWOULDBLOCK) fail_with_errno();
    return false;
  }

 private:
  [[noreturn]] static void fail_with_errno() {
    throw Failure(std::generic_category().message(errno));
  }

  const std::string path_;
  const int descriptor_;
  struct statx opened_{};
};

}  // namespace bot24::store::sqlite
