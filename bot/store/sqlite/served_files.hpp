#pragma once

#include <array>
#include <optional>

#include "bot/store/sqlite/database.hpp"
#include "bot/store/sqlite/open_file.hpp"

namespace bot24::store::sqlite {

/// The database file, its `-wal` and its `-shm`, as `bot24 serve` holds them. It keeps a second
/// service out, and notices when one is deleted, moved or overwritten, which SQLite does not.
/// It must outlive the process's connections, or they would lose their locks.
class ServedFiles {
 public:
  /// Throws Failure if another service has the file.
  explicit ServedFiles(const std::string& path);

  /// Called once, when `writer` has opened the log.
  void watch(Database& writer);
  /// Throws Failure unless the next start would find all that `writer` has committed.
  void check(Database& writer);

  /// Both throw Failure, and are called from any thread. A new connection opens the files by name.
  void check_names() const;
  /// SQLite maps the `-shm`, so reading one that was emptied would crash.
  void check_index() const;

 private:
  /// The start of the `-shm`, as https://www.sqlite.org/walformat.html lays it out.
  struct Index {
    std::array<std::uint16_t, 7> version_and_flags;
    std::uint16_t page_size;
    std::uint32_t frames;
    std::uint32_t pages;
    std::array<std::uint32_t, 2> frame_checksum;
    std::uint64_t salt;
    std::array<std::uint32_t, 14> copy;
    std::uint32_t frames_checkpointed;
    std::array<std::uint32_t, 7> readers;
    std::uint32_t frames_attempted;

    bool has_same_checkpoint(const Index& other) const;
  };

  const OpenFile* find_moved() const;
  const OpenFile* find_overwritten();
  bool log_holds(const Index& index) const;

  OpenFile database_;
  std::optional<OpenFile> log_;
  std::optional<OpenFile> index_;

  Index last_index_{};
  statx_timestamp last_written_{};
  const OpenFile* moved_ = nullptr;
  const OpenFile* overwritten_ = nullptr;
};

}  // namespace bot24::store::sqlite
