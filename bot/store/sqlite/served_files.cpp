#include "bot/store/sqlite/served_files.hpp"

#include <boost/endian/buffers.hpp>
#include <filesystem>

#include "bot/async/log.hpp"

namespace bot24::store::sqlite {
namespace {

// From https://www.sqlite.org/fileformat2.html.
constexpr int log_salt_offset = 16;
constexpr int log_header_bytes = 32;

struct FrameHeader {
  std::uint64_t page_and_size;
  std::uint64_t salt;
  std::array<boost::endian::big_uint32_buf_t, 2> checksum;
};

constexpr auto files_lost = "its files are no longer those that it opened";

}  // namespace

bool ServedFiles::Index::has_same_checkpoint(const Index& other) const {
  return salt == other.salt && frames_checkpointed == other.frames_checkpointed &&
         frames_attempted == other.frames_attempted;
}

ServedFiles::ServedFiles(const std::string& path) : database_(path) {
  if (database_.try_lock()) return;
  throw Failure("another `bot24 serve` is using it; stop that one, or move to PostgreSQL");
}

void ServedFiles::watch(Database& writer) {
  // After a crash, the index looks as if a checkpoint were under way until one has run.
  writer.run("PRAGMA wal_checkpoint(TRUNCATE)");
  const std::string target = std::filesystem::canonical(database_.path());
  log_.emplace(target + "-wal");
  index_.emplace(target + "-shm");
  database_.watch_for_emptying();
  index_->watch_for_emptying();
  last_index_ = index_->read<Index>(0);
  last_written_ = database_.status(STATX_MTIME).stx_mtime;
}

void ServedFiles::check(Database& writer) {
  if (overwritten_) throw Failure(files_lost);
  overwritten_ = find_overwritten();
  if (overwritten_) {
    writer.skip_checkpoint_on_close();
    log::error(
        "store: {} was overwritten or touched, so nothing more is saved; if only touched, restart "
        "the "
        "service; else stop it, delete the -wal and -shm files, restore a backup, and start it",
        overwritten_->path());
    throw Failure(files_lost);
  }
  const bool was_in_place = std::exchange(moved_, find_moved()) == nullptr;
  if (!moved_) return;
  if (was_in_place) {
    log::error(
        "store: {} was deleted, moved or replaced, so nothing is saved; move it back, or restart "
        "the service, from a backup if the database itself is gone",
        moved_->path());
    // All three are still open, so the database file can be made whole without its log.
    writer.run("PRAGMA wal_checkpoint(TRUNCATE)");
  }
  throw Failure(files_lost);
}

void ServedFiles::check_names() const {
  if (find_moved()) throw Failure(files_lost);
}

void ServedFiles::check_index() const {
  if (index_->was_emptied()) throw Failure(files_lost);
}

const OpenFile* ServedFiles::find_moved() const {
  for (const OpenFile* file : {&database_, &*log_, &*index_}) {
    if (!file->is_at_its_path()) return file;
  }
  return nullptr;
}

/// SQLite never empties the database or the index, and notes in the index all that it writes.
const OpenFile* ServedFiles::find_overwritten() {
  for (;;) {
    const auto index = index_->read<Index>(0);
    const auto written = database_.status(STATX_MTIME).stx_mtime;
    const bool checkpoint_ran = !index.has_same_checkpoint(last_index_) ||
                                index.frames_attempted != index.frames_checkpointed;
    const bool database_fits = checkpoint_ran || (written.tv_sec == last_written_.tv_sec &&
                                                  written.tv_nsec == last_written_.tv_nsec);
    // The earlier commit too, since the latest may have been written over a copy.
    const bool log_fits =
        log_holds(index) && (index.salt != last_index_.salt || log_holds(last_index_));

    if (database_.was_emptied()) return &database_;
    if (index_->was_emptied()) return &*index_;
    if (database_fits && log_fits) {
      last_index_ = index;
      last_written_ = written;
      return nullptr;
    }
    // Otherwise another connection made a checkpoint meanwhile, and this look proves nothing.
    if (index_->read<Index>(0).has_same_checkpoint(index)) return log_fits ? &database_ : &*log_;
  }
}

bool ServedFiles::log_holds(const Index& index) const {
  if (index.frames == 0) return true;
  const std::int64_t page_bytes = index.page_size == 1 ? 65'536 : index.page_size;
  const auto frame_bytes = std::int64_t{sizeof(FrameHeader)} + page_bytes;
  const auto frame = log_->read<FrameHeader>(log_header_bytes + (index.frames - 1) * frame_bytes);
  return log_->read<std::uint64_t>(log_salt_offset) == index.salt && frame.salt == index.salt &&
         std::array{frame.checksum[0].value(), frame.checksum[1].value()} == index.frame_checksum;
}

}  // namespace bot24::store::sqlite
