#pragma once

#include "bot/store/sqlite/database.hpp"

namespace bot24::store::sqlite {

/// How many migrations the file has had; 0 for an empty one. Throws Failure for another program's
/// database, or a store from a newer version.
std::size_t checked_version(Database& db);

/// Runs the migrations that the file lacks, inside the caller's transaction.
void migrate(Database& db);

}  // namespace bot24::store::sqlite
