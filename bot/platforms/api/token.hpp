#pragma once

#include <optional>

#include "bot/net/http.hpp"

namespace bot24::platforms::api {

/// A 401, unless the request bears `api.token`.
std::optional<net::Response> refuse_without(std::string_view token, const net::Request& request);

}  // namespace bot24::platforms::api
