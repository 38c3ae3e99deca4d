#pragma once

#include "bot/store/connection.hpp"

namespace bot24::store {

/// Keys that the service makes for itself, and that must outlast a restart.
struct Secrets {
  Connection& db;

  /// The secret of that name, which becomes `fresh` if there is none yet.
  std::string keep(const std::string& name, const std::string& fresh) {
    std::string kept;
    db.query(R"(
        INSERT INTO secrets (name, value) VALUES ($1, $2)
        ON CONFLICT (name) DO UPDATE SET value = secrets.value RETURNING value)",
             {name, fresh}, [&](const Row& row) { kept = row.text(0); });
    return kept;
  }
};

}  // namespace bot24::store
