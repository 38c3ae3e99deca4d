#pragma once

#include <optional>

#include "bot/store/sqlite/database.hpp"
#include "bot/store/sqlite/open_file.hpp"

namespace bot24::store::sqlite {

/// The database file, its `-wal` and its `-shm`, as `bot24 serve` holds them. It keeps a second
/// service out, and notices when one is deleted, moved or replaced, which SQLite does not.
/// It must outlive the process's connections, or they would lose their locks.
class ServedFiles {
 public:
  /// Throws Failure if another service has the file.
  explicit ServedFiles(const std::string& path);

  /// Called once, when the writer has opened the log.
  void watch_log();
  /// Throws Failure unless the next start would find all that `writer` has committed.
  void check(Database& writer);
  /// The same from any thread, before a new connection opens the files by name.
  void check_names() const;

 private:
  const OpenFile* find_moved() const;

  OpenFile database_;
  std::optional<OpenFile> log_;
  std::optional<OpenFile> index_;
  const OpenFile* moved_ = nullptr;
};

}  // namespace bot24::store::sqlite
