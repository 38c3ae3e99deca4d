#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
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
    opened_ = status(STATX_INO);
  }

  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() {
    if (mark_ != nullptr) ::munmap(mark_, sizeof *mark_);
    ::close(descriptor_);
  }

  const std::string& path() const { return path_; }
  bool is_at_its_path() const {
    struct statx found{};
    return ::statx(AT_FDCWD, path_.c_str(), 0, STATX_INO, &found) == 0 &&
           found.stx_ino == opened_.stx_ino && found.stx_dev_major == opened_.stx_dev_major &&
           found.stx_dev_minor == opened_.stx_dev_minor;
  }

  /// Only the `STATX_` fields that are wanted: asking for a file's times makes its next sync
  /// slower.
  struct statx status(unsigned fields) const {
    struct statx found{};
    ::statx(descriptor_, "", AT_EMPTY_PATH, fields, &found);
    return found;
  }

  /// False if another process has it. SQLite's locks are of another kind, and do not meet it.
  bool try_lock() const {
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
    if (errno != EWOULDBLOCK) fail_with_errno();
    return false;
  }

  /// The file must not be empty.
  void watch_for_emptying() {
    // Truncation discards the mapped pages past the new end, a private copy of one too. So a mark
    // in such a copy, which never reaches the file, lasts exactly until the file is emptied.
    void* page =
        ::mmap(nullptr, sizeof *mark_, PROT_READ | PROT_WRITE, MAP_PRIVATE, descriptor_, 0);
    if (page == MAP_FAILED) fail_with_errno();
    mark_ = static_cast<std::uint64_t*>(page);
    *mark_ = private_mark;
  }

  /// Whether it has been cut to nothing since then, as by `cp`, even if it was filled again.
  bool was_emptied() const { return status(STATX_SIZE).stx_size == 0 || *mark_ != private_mark; }

  /// Zeros for what lies past the end.
  template <class T>
  T read(std::int64_t offset) const {
    T value{};
    if (::pread(descriptor_, &value, sizeof value, offset) < 0) fail_with_errno();
    return value;
  }

 private:
  /// No file of SQLite's starts with it.
  static constexpr std::uint64_t private_mark = 0x2424'2424'2424'2424;

  [[noreturn]] static void fail_with_errno() {
    throw Failure(std::generic_category().message(errno));
  }

  const std::string path_;
  const int descriptor_;
  struct statx opened_{};
  std::uint64_t* mark_ = nullptr;
};

}  // namespace bot24::store::sqlite
