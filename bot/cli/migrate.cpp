#include <fmt/format.h>

#include "bot/cli/wiring.hpp"
#include "bot/store/transfer.hpp"

namespace bot24::cli {

int migrate(const ConfigFile& file, const std::string& url) {
  const auto path = require_wiring(load_config(file)).service.store.url;
  if (store::is_postgres(path)) {
    throw BadInput("database.url must still name the SQLite file that is to be moved");
  }
  if (!store::is_postgres(url)) throw BadInput("--to must start with postgresql://");
  if (const auto fault = store::find_url_fault(url)) throw BadInput("--to " + *fault);

  for (const auto& [table, rows] : store::transfer(path, url)) {
    fmt::print("{:>10} {}\n", rows, table);
  }
  fmt::print(
      "Every row of {} was copied, read back and found equal. The file is kept.\n"
      "Now set database.url to the PostgreSQL URL, and start the service.\n",
      path);
  return exit_ok;
}

}  // namespace bot24::cli
