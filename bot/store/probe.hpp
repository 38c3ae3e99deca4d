#pragma once

#include "bot/store/connection.hpp"

namespace bot24::store {

/// One row whose only use is to show that the store can still be written.
struct Probe {
  Connection& db;

  void write() {
    db.run(R"(
        INSERT INTO probe (id, writes) VALUES (1, 1)
        ON CONFLICT (id) DO UPDATE SET writes = probe.writes + 1)");
  }
};

}  // namespace bot24::store
