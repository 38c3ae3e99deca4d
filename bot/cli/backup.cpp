#include "bot/store/sqlite/backup.hpp"

#include <fmt/format.h>

#include "bot/cli/wiring.hpp"

namespace bot24::cli {

int back_up(const ConfigFile& file, const std::string& copy) {
  const auto store = require_wiring(load_config(file)).service.store.url;
  if (store::is_postgres(store)) {
    throw BadInput("database.url names a PostgreSQL, so back it up with pg_dump");
  }
  store::sqlite::back_up(store, copy);
  fmt::print("Copied {} to {}.\n", store, copy);
  return exit_ok;
}

}  // namespace bot24::cli
