#include "bot/store/sqlite/schema.hpp"

#include <fmt/format.h>

#include "bot/store/schema.hpp"

namespace bot24::store::sqlite {
namespace {

/// "bt24" in ASCII, in the file's header.
constexpr std::int64_t application_id = 0x62743234;

}  // namespace

std::size_t checked_version(Database& db) {
  const auto version = static_cast<std::size_t>(db.number("PRAGMA user_version"));
  refuse_newer_format(version, migrations.size());
  const bool empty = version == 0 && db.number("SELECT count(*) FROM sqlite_master") == 0;
  if (!empty && db.number("PRAGMA application_id") != application_id) {
    throw Failure("it is another program's database");
  }
  return version;
}

void migrate(Database& db) {
  for (auto version = checked_version(db); version < migrations.size(); ++version) {
    db.run_script(migrations[version].sql);
    migrations[version].convert(db);
  }
  db.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id,
                            migrations.size()));
}

}  // namespace bot24::store::sqlite
