#pragma once

#include <optional>
#include <string>

namespace bot24::store::postgres {

/// As those of `store`, for a URL of PostgreSQL's.
std::optional<std::string> find_url_fault(const std::string& url);
std::string name_of(const std::string& url);

}  // namespace bot24::store::postgres
