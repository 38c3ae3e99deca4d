#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace bot24::store {

/// Copies a SQLite store that is not in use into a PostgreSQL that nobody has played on, reads
/// every row back, and commits only if all match. Returns the rows of each table. Throws Failure.
std::map<std::string, std::int64_t> transfer(const std::string& path, const std::string& url);

}  // namespace bot24::store
