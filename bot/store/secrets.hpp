#pragma once

#include "bot/store/connection.hpp"

namespace bot24::store {

/// Keys that the service makes for itself, and that must outlast a restart.
class Secrets {
 public:
  explicit Secrets(Connection& db) : db_(db) {}

  /// The secret of that name, which becomes `fresh` if there is none yet.
  std::string keep(const std::string& name, const std::string& fresh);

 private:
  Connection& db_;
};

}  // namespace bot24::store
