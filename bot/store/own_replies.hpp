#pragma once

#include "bot/store/connection.hpp"

namespace bot24::store {

/// The owner's replies and welcome, as one JSON record.
struct OwnReplies {
  Connection& db;

  void lock() { db.lock("own_replies", {}, {}); }

  std::string load() {
    const auto records = db.texts("SELECT record FROM own_replies");
    return records.empty() ? "{}" : records.front();
  }

  void save(const std::string& record) {
    db.run(R"(
        INSERT INTO own_replies (id, record) VALUES (1, $1)
        ON CONFLICT (id) DO UPDATE SET record = $1)",
           {record});
  }
};

}  // namespace bot24::store
