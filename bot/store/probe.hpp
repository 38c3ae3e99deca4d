#pragma once

#include "bot/store/connection.hpp"

namespace bot24::store {

/// One row whose only use is to show that the store can still be written.
class Probe {
 public:
  explicit Probe(Connection& db) : db_(db) {}

  void write() {
    db_.run(R"(
        INSERT INTO probe (id, writes) VALUES (1, 1)
        ON CONFLICT (id) DO UPDATE SET writes = probe.writes + 1)");
  }

 private:
  Connection& db_;
};

}  // namespace bot24::store
