#pragma once

#include <optional>
#include <string>

namespace bot24::store::postgres {

/// As `store::find_url_fault`, for a URL of PostgreSQL's.
std::optional<std::string> find_url_fault(const std::string& url);

}  // namespace bot24::store::postgres
