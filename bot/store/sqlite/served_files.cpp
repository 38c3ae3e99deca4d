#include "bot/store/sqlite/served_files.hpp"

#include <filesystem>
#include <utility>

#include "bot/async/log.hpp"

namespace bot24::store::sqlite {
namespace {

constexpr auto files_lost = "its files are no longer those that it opened";

}  // namespace

ServedFiles::ServedFiles(const std::string& path) : database_(path) {
  if (database_.try_lock()) return;
  throw Failure("another `bot24 serve` is using it; stop that one, or move to PostgreSQL");
}

void ServedFiles::watch_log() {
  const std::string target = std::filesystem::canonical(database_.path());
  log_.emplace(target + "-wal");
  index_.emplace(target + "-shm");
}

void ServedFiles::check(Database& writer) {
  const bool was_in_place = std::exchange(moved_, find_moved()) == nullptr;
  if (!moved_) return;
  if (was_in_place) {
    log::error(
        "store: {} was deleted, moved or replaced, so nothing is saved; move it back, or restart "
        "the service, from a backup if the database itself is gone",
        moved_->path());
    // All three are still open, so the database file can be made whole without its log.
    writer.checkpoint(std::chrono::seconds{1});
  }
  throw Failure(files_lost);
}

void ServedFiles::check_names() const {
  if (find_moved()) throw Failure(files_lost);
}

const OpenFile* ServedFiles::find_moved() const {
  for (const OpenFile* file : {&database_, &*log_, &*index_}) {
    if (!file->is_at_its_path()) return file;
  }
  return nullptr;
}

}  // namespace bot24::store::sqlite
