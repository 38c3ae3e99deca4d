#pragma once

#include "bot/store/postgres/session.hpp"

namespace bot24::store::postgres {

/// Runs the migrations that the database lacks, inside the caller's transaction. Throws Failure
/// for a store from a newer version.
void migrate(Session& db);

/// Ends the process, with a line in the log, if a newer version has taken the store over.
void stop_if_superseded(Session& db);

}  // namespace bot24::store::postgres
