#include "bot/store/secrets.hpp"

namespace bot24::store {

std::string Secrets::keep(const std::string& name, const std::string& fresh) {
  db_.run("INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING",
          {name, fresh});
  std::string kept;
  db_.query("SELECT value FROM secrets WHERE name = $1", {name},
            [&](const Row& row) { kept = row.text(0); });
  return kept;
}

}  // namespace bot24::store
