#include "bot/store/sqlite/backup.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "bot/store/sqlite/schema.hpp"

namespace bot24::store::sqlite {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds patience{10};

void refuse_unless_replaceable(const fs::path& store, const fs::path& copy) {
  if (!fs::exists(copy)) return;
  if (fs::equivalent(store, copy)) throw Failure("that is the store itself");
  if (fs::exists(copy.string() + "-wal")) throw Failure("that is a store in use");
  try {
    Database existing(copy, Database::Access::read, patience);
    checked_version(existing);
  } catch (const Failure&) {
    throw Failure("it exists, and is not an earlier backup");
  }
}

void write_copy(const fs::path& store, const fs::path& copy) {
  Database source(store, Database::Access::read, patience);
  checked_version(source);
  create_private_file(copy);
  Database target(copy, Database::Access::write, patience);
  source.copy_to(target);
  // One file that stands alone, without a log beside it.
  target.run_script("PRAGMA journal_mode = DELETE");
}

}  // namespace

void back_up(const fs::path& store, const fs::path& copy) {
  const fs::path partial = fmt::format("{}.{}.partial", copy.string(), ::getpid());
  try {
    if (!fs::exists(store)) throw Failure("there is no such store (database.url)");
    refuse_unless_replaceable(store, copy);
    write_copy(fs::absolute(store), fs::absolute(partial));
    fs::rename(partial, copy);
  } catch (const std::runtime_error& failure) {
    std::error_code ignored;
    fs::remove(partial, ignored);
    throw Failure(
        fmt::format("cannot back up {} to {}: {}", store.string(), copy.string(), failure.what()));
  }
}

}  // namespace bot24::store::sqlite
